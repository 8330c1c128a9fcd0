"""Choosing a table's rules in its lobby."""

import pytest

from bot.store import servers
from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.table import DAILY, Status, Unrated
from engine.games import GAMES
from sandbox import Callback
from tests.e2e.sights import labels, offered, ticked
from tests.sandbox.browser import chromium

EUCHRE = GAMES["euchre"]


async def plan_of(table):
    return (await table.state()).table.plan


def notices(club):
    return [message for message in club.channel.messages if "have changed" in message.content]


async def test_one_form_sets_preset_house_rules_target_pace_and_players(club):
    table = await club.lobby(people=[club.ann])

    await club.choose_rules(
        club.ann,
        table.lobby,
        "No trump",
        "Going under",
        preset="American",
        target="First to 7",
        pace="Relaxed: 8 hours a turn",
        players="3 players",
    )

    plan = await plan_of(table)
    given = {"no_trump": True, "going_under": True, "target": 7}
    assert plan.rules == dict(EUCHRE.rules(given, "american"))
    assert (plan.seats, plan.length, plan.turn_seconds) == (3, None, 8 * HOUR)
    assert "Euchre for 3 · table 1" in table.lobby.content
    assert "American · No trump · Going under · first to 7" in table.lobby.content
    assert not notices(club)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        *((game, {"pace": pace}) for game in GAMES for pace in ("live", "daily")),
        ("euchre", {"pack": 32, "defend_alone": "against_loner", "target": 13, "pace": "90s"}),
        ("euchre", {"pace": "daily", "format": "fixed", "length": 12, "play_out": False}),
        ("euchre", {"pace": "daily", "format": "classic", "preset": "british"}),
        ("euchre", {"format": "side_by_side", "players": 2}),
        ("anarchy", {"pace": "daily", "format": "classic", "deals": 3}),
    ],
)
async def test_a_form_that_is_sent_as_it_came_changes_nothing(club, game, options):
    table = await club.lobby(game, [club.ann], **options)
    await club.click(club.bob, table.lobby, "Join")
    before = await table.state()

    await club.choose_rules(club.ann, table.lobby)

    assert (await table.state()).table == before.table


async def test_a_new_preset_keeps_what_was_added_and_takes_what_is_unticked(club):
    table = await club.lobby(people=[club.ann])
    await club.choose_rules(club.ann, table.lobby, "Win by two")
    await club.choose_rules(club.ann, table.lobby, preset="Canadian")
    form = await club.form(club.ann, table.lobby)
    assert ticked(form) == ["Stick the dealer", "Canadian loner", "Win by two"]

    await club.submit(club.ann, form, rules=["Canadian loner", "Win by two"])

    given = {"win_by_two": True, "stick_the_dealer": False}
    assert (await plan_of(table)).rules == dict(EUCHRE.rules(given, "canadian"))


async def test_a_slow_table_of_a_server_that_rates_a_target_stays_rated(club):
    await club.command(club.ann, "setup rated", game="Euchre", rules="american, target=7")
    table = await club.lobby(people=[club.ann, club.bob], pace="daily")
    before = await plan_of(table)

    await club.choose_rules(club.ann, table.lobby)
    assert await plan_of(table) == before
    await club.choose_rules(club.ann, table.lobby, "Win by two")

    assert (await table.state()).table.unrated is None
    assert not notices(club)


async def test_a_preset_keeps_its_name_when_its_boxes_are_changed(club):
    table = await club.lobby(people=[club.ann], preset="american")
    await club.submit(club.ann, await club.form(club.ann, table.lobby), rules=["Defend alone"])
    assert "American · " in table.lobby.content

    await club.choose_rules(club.ann, table.lobby, preset="Classic")

    assert (await plan_of(table)).rules == dict(EUCHRE.rules())


async def test_lobby_and_form_name_the_same_preset_at_a_table_for_three(club):
    table = await club.lobby(people=[club.ann], players=3)

    await club.choose_rules(club.ann, table.lobby, "Joker")

    assert "Classic · Joker" in table.lobby.content
    assert "Euchre for 3" in (await club.command(club.bob, "games")).content


async def test_house_rules_stay_ticked_from_saved_rules_to_a_preset(club):
    ours = {"name": "Ours", "rules": "american, bottoms", "default": True}
    await club.command(club.ann, "setup rules", game="Euchre", **ours)
    table = await club.lobby(people=[club.ann])

    await club.choose_rules(club.ann, table.lobby, preset="British")

    assert (await plan_of(table)).rules == dict(EUCHRE.rules({"going_under": True}, "british"))


async def test_a_slow_lobby_does_not_turn_live_under_those_who_sat_down(club):
    table = await club.lobby(people=[club.ann, club.bob], pace="daily")

    refused = await club.choose_rules(club.ann, table.lobby, pace="60", players="2")

    assert "may be away" in refused.content
    assert (await plan_of(table)).is_slow


async def test_a_partner_cannot_be_chosen_once_the_table_is_for_three(club):
    table = await club.lobby(people=[club.ann, club.bob])
    old = table.lobby.snapshot()
    await club.choose_rules(club.ann, table.lobby, players="3")

    assert "for themselves" in (await club.select(club.bob, old, str(club.ann.id))).content


async def test_a_rematch_keeps_its_rules(club):
    done = await club.table(people=[club.ann, club.bob], players=2, target=1)
    await done.finish()
    await club.click(club.ann, done.result, "Rematch")
    (lobby,) = [m for m in done.room.messages if "Join" in labels(m)]

    assert "Rules: Classic" in (await club.click(club.ann, lobby, "Rules")).content


async def test_the_usual_length_follows_preset_and_pace(club):
    table = await club.lobby(people=[club.ann])
    await club.choose_rules(club.ann, table.lobby, preset="British")
    assert "British · first to 11" in table.lobby.content

    await club.choose_rules(club.ann, table.lobby, pace=str(DAILY), players="2")

    assert "4 deals side by side" in table.lobby.content
    assert "Starts when full" in table.lobby.content
    assert (await plan_of(table)).plays_out


async def test_others_read_the_rules_and_only_what_differs(club):
    table = await club.lobby(people=[club.ann, club.bob], preset="american")
    await club.choose_rules(club.ann, table.lobby, "Natural trump")

    read = (await club.click(club.bob, table.lobby, "Rules")).content

    assert "Rules: American\n- **Natural trump** · You may call only" in read
    assert "Farmer" not in read
    assert "**Stick the dealer**" not in read


async def test_those_seated_are_told_but_not_pinged_again_and_again(club):
    table = await club.lobby(people=[club.ann, club.bob])

    await club.choose_rules(club.ann, table.lobby, "Joker")
    await club.choose_rules(club.ann, table.lobby, target="First to 5")
    await club.skip(10 * MINUTE)
    await club.choose_rules(club.ann, table.lobby, players="3")

    assert [notice.notified for notice in notices(club)] == [{club.bob}, set(), {club.bob}]
    assert "Classic · Joker · first to 5" in notices(club)[1].content


async def test_a_sleeper_at_a_slow_table_is_not_woken(club):
    await club.command(club.bob, "settings", zone="Auckland")
    table = await club.lobby(people=[club.ann, club.bob, club.cat], pace="daily")

    await club.choose_rules(club.ann, table.lobby, "Joker")

    (notice,) = notices(club)
    assert notice.notified == {club.cat}


async def test_a_change_that_fills_a_slow_table_does_not_deal(club):
    table = await club.lobby(people=[club.ann, club.bob], pace="daily")

    await club.choose_rules(club.ann, table.lobby, players="2")

    assert "Start" in labels(table.lobby)
    assert "Starts when full" not in table.lobby.content


async def test_an_old_slow_lobby_that_turns_live_gets_its_half_hour(club):
    table = await club.lobby(people=[club.ann], pace="daily")
    await club.skip(2 * DAY)
    lobby = await club.command(club.ann, "table")

    await club.choose_rules(club.ann, lobby, pace="60")

    await club.skip(29 * MINUTE)
    assert (await table.state()).table.is_open
    await club.skip(2 * MINUTE)
    assert (await table.state()).table.status is Status.EXPIRED


async def test_what_cannot_be_is_refused_whole(club):
    table = await club.lobby(people=club.members[:3])
    anarchy = await club.lobby("anarchy", [club.ann])
    before = await plan_of(table)

    small = await club.choose_rules(club.ann, table.lobby, "Joker", players="2")
    long = await club.choose_rules(club.ann, anarchy.lobby, "Long deck")

    assert "3 people at the table already" in small.content
    assert "do not suit 4 players" in long.content
    assert await plan_of(table) == before


async def test_a_form_outlives_a_restart_but_not_the_lobby_or_its_opener(club):
    table = await club.lobby(people=[club.ann, club.bob])
    form = await club.form(club.ann, table.lobby)
    await club.restart()
    await club.submit(club.ann, form, preset="British")
    assert "British" in table.lobby.content

    await club.click(club.ann, table.lobby, "Leave")
    assert "Only Bob" in (await club.submit(club.ann, form, preset="Classic")).content

    form = await club.form(club.bob, table.lobby)
    await club.click(club.bob, table.lobby, "Start with computers")
    assert "started already" in (await club.submit(club.bob, form, preset="Classic")).content


async def test_a_form_that_comes_too_late_says_so(club, monkeypatch):
    table = await club.lobby(people=[club.ann])
    deferred = []

    async def slowly(user_id, game):
        await club.sandbox.until(lambda: deferred)

    monkeypatch.setattr("bot.delivery.reply._DEFER_AFTER", 0)
    monkeypatch.setattr(club.tables, "last_rules", slowly)
    club.sandbox.after_request.append(deferred.append)

    reply = await club.ann.click(table.lobby, "Rules")
    await club.settle()

    assert reply.callback is Callback.DEFERRED_UPDATE
    assert "try again" in reply.followups[0].content


async def test_a_members_last_choice_is_offered_again(club):
    first = await club.lobby(people=[club.ann])
    await club.choose_rules(club.ann, first.lobby, "Going under", preset="American")
    await club.click(club.ann, first.lobby, "Cancel")

    table = await club.lobby(people=[club.ann])

    assert "Classic" in table.lobby.content
    in_the_form = offered(await club.form(club.ann, table.lobby), "preset")
    assert in_the_form["Your last choice"]["description"] == "American · Going under"
    (offer,) = club.last_reply.followups
    assert "American · Going under" in offer.content
    await club.choose_rules(club.ann, table.lobby, players="2")
    await club.click(club.ann, offer, "Use these rules")
    assert "American · Going under" in table.lobby.content


async def test_a_last_choice_is_ones_own_and_lapses_with_a_game_by_the_usual_rules(club):
    async def is_offered(member):
        table = await club.lobby(people=[member])
        followups = club.last_reply.followups
        await club.click(member, table.lobby, "Cancel")
        return bool(followups)

    table = await club.lobby(people=[club.ann, club.bob], preset="british")
    await club.click(club.ann, table.lobby, "Leave")
    await club.click(club.bob, table.lobby, "Start with computers")
    assert await is_offered(club.ann)
    assert not await is_offered(club.bob)

    await club.table(people=[club.ann])

    assert not await is_offered(club.ann)


async def test_a_rematch_is_no_choice_of_rules(club):
    done = await club.table(people=[club.ann, club.bob], players=2, preset="british", target=1)
    await done.finish()
    for member in (club.bob, club.ann):
        await club.click(member, done.result, "Rematch")

    await club.lobby(people=[club.bob])

    assert (await club.tables.get(done.id + 1)).table.started_at
    assert not club.last_reply.followups


async def test_house_rules_are_no_options_of_play(club):
    options = {o["name"] for o in club.ann.find_command(club.channel, "play euchre").options}
    assert len(options) == 18
    assert {"players", "idle_dealer_discards"} <= options


async def test_a_preset_rated_by_an_earlier_release_has_no_house_rules(club):
    await club.command(club.ann, "setup rated", game="Euchre", rules="american")
    async with club.database.transaction() as tx:
        server = await servers.get(tx, club.guild.id)
        for option in EUCHRE.options:
            if option.is_house_rule:
                del server.settings.rated_rules["euchre"][option.key]
        servers.save_settings(tx, server)
    table = await club.lobby(people=[club.ann, club.bob])
    assert (await table.state()).table.unrated is None

    await club.choose_rules(club.ann, table.lobby, "No trump")

    assert (await table.state()).table.unrated is Unrated.RULES
    assert "does not rate these rules" in notices(club)[0].content


async def test_the_form_is_filled_in_on_a_phone(club):
    table = await club.lobby(people=[club.ann])

    async with (
        chromium() as browser,
        browser.open(club.sandbox, club.ann, club.channel, phone=True) as tab,
    ):
        await tab.page.get_by_role("button", name="Rules").click()
        await tab.page.get_by_label("Preset").select_option(label="American")
        await tab.page.get_by_label("Farmer's hand").check()
        await tab.page.get_by_label("Players").select_option(label="2 players")
        await tab.page.get_by_role("button", name="Submit").click()
        await tab.page.get_by_text("American · Farmer's hand").wait_for()

    assert (await plan_of(table)).seats == 2
