"""Leagues and club nights, as entrants and organisers meet them."""

import sys
from collections import Counter

import pytest

from bot.demo.script import Scripted
from bot.features.leagues import privacy
from bot.features.leagues import sql as leagues
from bot.features.leagues.values import LEAGUE, SHEET, Stage
from bot.features.moderation.sql import audit
from bot.features.moderation.values import AuditAction
from bot.store import jobs, restrictions
from bot.store import tables as table_store
from bot.tables import endings
from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.jobs import Job
from bot.values.table import Status
from engine.games import GAMES
from sandbox import Permission

# Nobody's own clock runs out before the round's does.
UNHURRIED = {"pace": "50m"}


async def create(club, people, game="euchre", **options):
    """Bob, who is no moderator, organises."""
    created = await club.bob.command(club.channel, "league create", game=game, **options)
    sheet = await created.finished()
    assert sheet.buttons, sheet.content
    for member in people:
        await club.click(member, sheet, "Join")
    return sheet


async def manage(club, button, member=None):
    controls = await club.command(member or club.bob, "league manage")
    return await club.click(member or club.bob, controls, button)


async def call_time(club):
    await club.click(club.bob, await manage(club, "Call time"), "Yes, call time")


async def stored(club):
    return (await leagues.of_server(club.database, club.guild.id, most=1))[0]


async def tables(club):
    fixtures = (await stored(club)).rounds[-1].fixtures
    return [(await club.tables.get(fixture.table_id)).table for fixture in fixtures]


def posts(club, text):
    return [message for message in club.channel.messages if text in message.content]


async def play_round(club, people):
    players = list(map(Scripted, people))
    while asked := [(player, prompt) for player in players if (prompt := player.prompt())]:
        for player, prompt in asked:
            await (await player.answer(prompt)).finished()
        await club.settle()


async def shaken(club):
    """Restart, and have the league's jobs run once more than they need."""
    await club.restart()
    async with club.database.transaction() as tx:
        jobs.schedule(tx, Job(LEAGUE, 1), Job(SHEET, club.guild.id, 1))
    await club.settle()


async def test_a_club_night_of_thirteen_runs_to_its_end_through_restarts(club):
    people = [*club.members, *(club.sandbox.add_member(f"Guest{n}", club.guild) for n in range(6))]
    options = {"rounds": 3, "starts": "20:00", "leftovers": "byes", "name": "Spring"}
    await create(club, people, **options)
    await shaken(club)
    await club.skip(7.5 * HOUR)
    await shaken(club)
    (reminder,) = posts(club, "Check in to get a seat")
    assert all(f"<@{member.id}>" in reminder.content for member in people)
    for member in people:
        await club.click(member, reminder, "Check in")
    await club.skip(30 * MINUTE)
    for ending in ("after round 1", "after round 2", "Final standings"):
        await shaken(club)
        if ending == "after round 1":
            await call_time(club)
        await play_round(club, people)
        assert posts(club, ending)
        await shaken(club)
        await club.skip(MINUTE)

    league = await stored(club)
    assert league.stage is Stage.FINISHED
    for text in ("round 1 of 3", "round 2 of 3", "round 3 of 3", "after round 2", "Final stand"):
        assert len(posts(club, text)) == 1
    assert len({number for round in league.rounds for number in round.byes}) == 3
    fixtures = [fixture for round in league.rounds for fixture in round.fixtures]
    assert [fixture.table_id for fixture in fixtures] == list(range(1, 10))
    assert len({frozenset(f.seating[side::2]) for f in fixtures for side in (0, 1)}) == 18
    points = Counter(league.entrants[n].name for round in league.rounds for n in round.byes)
    for fixture in fixtures:
        state = await club.tables.get(fixture.table_id)
        expected = (Status.ENDED, 1) if fixture.table_id <= 3 else (Status.FINISHED, 4)
        assert (state.table.status, len(state.match.finished)) == expected
        for player in state.table.players:
            own, other = state.match.totals[player.seat], state.match.totals[player.seat - 1]
            points[player.name] += 2 * (own > other) + (own == other)
    final = posts(club, "Final standings")[0].content
    assert all(f"**{name}** {total} point" in final for name, total in points.items())
    crowned = [name for name in points if name in final.splitlines()[0]]
    assert {points[name] for name in crowned} == {max(points.values())}


@pytest.mark.parametrize("game", GAMES)
async def test_a_late_table_has_its_deal_played_out_and_is_closed(club, game):
    await create(club, club.members[:2], game, rounds=1, **UNHURRIED)
    await manage(club, "Start now")
    assert "Hint" not in [button.label for m in club.ann.dms for button in m.buttons]
    await call_time(club)
    (table,) = await tables(club)
    assert (table.status, table.finished_deals) == (Status.ENDED, [1])
    assert "Time was called" in posts(club, "Final standings")[0].content


async def test_a_round_ends_by_the_clock_but_not_for_time_that_the_bot_was_down(club):
    await create(club, club.four, rounds=1, **UNHURRIED)
    await manage(club, "Start now")
    (table,) = await tables(club)
    await club.command(club.ann, "moderate pause", table=table.id)
    allowed = (await stored(club)).round_seconds
    await club.restart(down_for=2 * DAY)
    await club.skip(allowed - HOUR)
    assert (await stored(club)).under_way
    await club.skip(2 * HOUR)
    assert posts(club, "Final standings")


async def test_check_in_late_entry_and_dropping_out(club):
    sheet = await create(club, club.members[:5], rounds=3, starts="in 1 hour", **UNHURRIED)
    assert "DM" in sheet.content
    await club.restart(down_for=2 * HOUR)
    (reminder,) = posts(club, "Check in to get a seat")
    for member in club.four:
        await club.click(member, reminder, "Check in")
    await club.skip(5 * MINUTE)
    assert {p.name for table in await tables(club) for p in table.players} == {
        m.name for m in club.four
    }

    (seating,) = posts(club, "round 1 of 3")
    assert "round 2" in (await club.click(club.eve, reminder, "Check in")).content
    await club.click(club.fay, seating, "Join")
    await club.click(club.cat, await club.click(club.cat, seating, "Drop out"), "Yes, drop out")
    assert (await tables(club))[0].player(club.cat.id).is_away
    async with club.database.transaction() as tx:
        await restrictions.set_barred(tx, club.guild.id, club.dan.id, True)
    await call_time(club)
    assert "**Cat** 0 points" in posts(club, "after round 1")[0].content
    await club.skip(MINUTE)
    (table,) = await tables(club)
    assert {player.name for player in table.players} == {"Ann", "Bob", "Eve", "Fay"}


async def test_those_who_time_out_are_dropped_and_the_league_ends_without_them(club):
    await create(club, club.four, rounds=3)
    await manage(club, "Start now")
    for _ in range(20):
        await club.skip(2 * MINUTE)
    assert posts(club, "is over, with no winner")


async def test_fixed_pairs_are_chosen_by_both_and_the_rest_are_paired(club):
    sheet = await create(club, club.members, rounds=2, partners="fixed", **UNHURRIED)
    for member, wanted in ((club.ann, club.gus), (club.gus, club.ann), (club.bob, club.ann)):
        await club.select(member, await club.click(member, sheet, "Partner"), wanted)
    assert "Ann & Gus" in sheet.content
    await manage(club, "Start now")
    for _ in range(2):
        sides = {
            " ".join(sorted(p.name for p in table.players if p.seat % 2 == side))
            for table in await tables(club)
            for side in (0, 1)
        }
        assert sides == {"Ann Gus", "Bob Cat", "Dan Eve", "Fay"}
        await call_time(club)
        await club.skip(MINUTE)
    assert "**Ann & Gus**" in posts(club, "Final standings")[0].content


async def test_only_the_organiser_and_moderators_manage_and_it_is_logged(club):
    sheet = await create(club, [club.cat])
    assert "Only the league's organiser" in (await club.click(club.cat, sheet, "Manage")).content
    assert "at least 2" in (await manage(club, "Start now")).content
    asked = await club.select(club.bob, await club.command(club.bob, "league manage"), club.cat)
    await club.click(club.bob, asked, "Yes, remove")
    assert "cannot join it again" in (await club.click(club.cat, sheet, "Join")).content
    await club.click(club.ann, await manage(club, "Cancel league", club.ann), "Yes, cancel it")
    assert "called off" in sheet.content
    entries = await audit.latest(club.database, club.guild.id, most=5)
    assert [(entry.act, entry.actor_id) for entry in entries] == [
        (AuditAction.CANCELLED_LEAGUE, club.ann.id),
        (AuditAction.REMOVED_ENTRANT, club.bob.id),
    ]


async def test_a_night_that_nobody_comes_to_is_called_off(club):
    await create(club, club.four, starts="in 1 hour")
    await club.skip(3 * HOUR)
    assert len(posts(club, "for want of players")) == 1


async def test_news_waits_for_a_channel_that_is_closed_and_follows_the_league_to_another(club):
    await create(club, club.four, rounds=2, **UNHURRIED)
    club.sandbox.revoke(club.channel, Permission.SEND_MESSAGES)
    await manage(club, "Start now")
    assert posts(club, "round 1 of 2") == []
    elsewhere = club.sandbox.add_channel(club.guild, "league")
    controls = await club.command(club.bob, "league manage", elsewhere)
    await club.click(club.bob, controls, "Move to this channel")
    mention, seating = elsewhere.messages
    assert "has begun" in mention.content
    assert "round 1 of 2" in seating.content


@pytest.mark.both_databases
async def test_hidden_and_forgotten_members_are_not_named_in_the_standings(club):
    await create(club, club.four, rounds=1, name="@everyone *Cup*", **UNHURRIED)
    await manage(club, "Start now")
    await call_time(club)
    assert (await privacy.export(club.database, club.bob.id))["leagues"][0]["is_organiser"]
    async with club.database.transaction() as tx:
        restrictions.set_hidden(tx, club.cat.id, True)
        await privacy.forget(tx, club.bob.id)
    shown = (await club.command(club.eve, "league show")).content
    assert ["Ann" in shown, "Bob" in shown, "Cat" in shown, "@everyone" in shown] == [1, 0, 0, 0]
    assert str(club.bob.id) not in leagues.encoded(await stored(club))
    assert (await privacy.export(club.database, club.bob.id))["leagues"] == []


async def test_terms_are_read_as_typed_or_refused_with_the_cause(club):
    for options, cause in (
        ({"game": "squint", "partners": "fixed"}, "not played in pairs"),
        ({"game": "euchre", "rules": "wild"}, "no preset"),
        ({"game": "euchre", "deals": 5}, "multiple of 4"),
        ({"game": "euchre", "starts": "soon"}, "not a time"),
    ):
        assert cause in (await club.command(club.bob, "league create", **options)).content
    assert "no league yet" in (await club.command(club.bob, "league show")).content
    await club.command(club.bob, "settings", zone="Tokyo")
    await create(club, [], rules="American, joker", starts="tomorrow 9pm")
    league = await stored(club)
    assert league.starts_at == club.clock.now() + DAY
    assert (league.plan.rules["joker"], league.plan.rules["stick_the_dealer"]) == (True, True)


async def test_a_league_shows_its_entrants_until_it_has_standings(club):
    await create(club, club.four)
    await manage(club, "Start now")

    assert "**4 entrants:** Ann" in (await club.command(club.eve, "league show")).content


@pytest.mark.parametrize(("players", "deals"), [(2, 4), (3, 6)])
async def test_a_league_of_euchre_for_two_or_three_is_rated_on_its_own_board(club, players, deals):
    people = club.members[:6]
    await create(club, people, players=players, rounds=1, rules="american, bottoms", **UNHURRIED)

    await manage(club, "Start now")
    await play_round(club, people)

    played = await tables(club)
    assert [table.plan.length for table in played] == [deals] * (6 // players)
    assert all(table.plan.rules["going_under"] for table in played)
    assert posts(club, "Final standings")
    board = await club.command(club.ann, "leaderboard", game=f"Euchre for {players}")
    assert all(member.name in board.content for member in people)


async def test_three_cannot_play_in_fixed_pairs(club):
    refused = await club.command(
        club.bob, "league create", game="euchre", players=3, partners="fixed"
    )

    assert "Euchre for 3 is not played in pairs" in refused.content


async def test_the_organiser_is_told_once_of_a_round_that_the_server_has_no_room_for(
    club, monkeypatch
):
    monkeypatch.setattr("bot.tables.service.MOST_TABLES_A_SERVER", 2)
    other = await club.table("euchre", [club.gus], pace="daily")
    sheet = await create(club, club.four, players=2)

    await manage(club, "Start now")
    await club.skip(10 * MINUTE)

    (notice,) = posts(club, f"<@{club.bob.id}>")
    assert "too many open tables" in notice.content
    assert "too many open tables" in sheet.content
    await club.tables.do(other.id, endings.close, Status.ENDED)
    await club.skip(5 * MINUTE)
    assert len(await tables(club)) == 2


async def test_collecting_a_round_loads_each_table_once(club, monkeypatch):
    people = [*club.members, *(club.sandbox.add_member(f"Guest{n}", club.guild) for n in range(5))]
    await create(club, people, rounds=1, players=2)
    await manage(club, "Start now")
    opened, loaded, load = await tables(club), [], table_store.load

    async def counted(source, table_id, *, lock=False):
        if "leagues" in sys._getframe(1).f_globals["__name__"]:
            loaded.append(table_id)
        return await load(source, table_id, lock=lock)

    monkeypatch.setattr(table_store, "load", counted)
    for table in opened:
        await club.tables.do(table.id, endings.close, Status.ENDED)
        await club.settle()

    assert loaded == [table.id for table in opened]
    assert posts(club, "Final standings")


async def test_the_sheet_names_the_servers_zone_as_it_is_written_elsewhere(club):
    await club.command(club.ann, "setup seasons", zone="New York")

    assert "New York." in (await create(club, [], starts="8pm")).content


async def test_a_void_says_that_the_league_keeps_the_game(club):
    await create(club, club.four, rounds=1, **UNHURRIED)
    await manage(club, "Start now")
    await play_round(club, club.four)
    (table,) = await tables(club)
    before = (await club.command(club.eve, "league show")).content

    answer = await club.command(club.ann, "moderate void", table=table.id)

    (told,) = (message for message in club.cat.dms if "voided" in message.content)
    assert all("still counts in its league" in message.content for message in (answer, told))
    assert "nobody" not in told.content
    assert (await club.command(club.eve, "league show")).content == before


async def test_cancelling_mentions_the_other_entrants_and_wakes_nobody(club):
    sheet = await create(club, club.four, starts="in 2 hours")
    await club.command(club.cat, "holiday", days=2)
    await club.click(club.dan, sheet, "Drop out")

    await club.click(club.bob, await manage(club, "Cancel league"), "Yes, cancel it")

    loud, silent = posts(club, "has been called off")
    assert loud.content.endswith(f".\n<@{club.ann.id}>")
    assert silent.content.endswith(f".\n<@{club.cat.id}>")
    assert (loud.notified, silent.notified) == ({club.ann}, set())


async def test_a_night_with_too_few_players_tells_whoever_signed_up(club):
    await create(club, [club.ann], starts="in 2 hours")

    await club.skip(3 * HOUR)

    assert f"<@{club.ann.id}>" in posts(club, "for want of players")[0].content


async def test_the_answer_to_join_promises_the_reminder_once(club):
    sheet = await create(club, [], starts="in 2 hours")

    assert (await club.click(club.ann, sheet, "Join")).content.count("remind") == 1


@pytest.mark.both_databases
async def test_a_void_of_a_member_says_that_leagues_keep_their_games(club):
    await create(club, club.four, rounds=1, **UNHURRIED)
    await manage(club, "Start now")
    await play_round(club, club.four)

    answer = await club.command(club.ann, "moderate void", member=club.dan)

    (told,) = (message for message in club.cat.dms if "voided" in message.content)
    assert all("still count in their league" in message.content for message in (answer, told))


async def test_a_hidden_member_finds_their_own_line_in_the_standings(club):
    await create(club, club.four, rounds=1, **UNHURRIED)
    await manage(club, "Start now")
    await call_time(club)
    async with club.database.transaction() as tx:
        restrictions.set_hidden(tx, club.cat.id, True)

    shown = await club.command(club.cat, "league show")

    assert shown.ephemeral
    assert "**Cat**" in shown.content
