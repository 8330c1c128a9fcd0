"""A lobby that does not fill offers other ways to a game, and its opener hears when it closes."""

import pytest

from bot.tables import preferences
from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.member import Person
from bot.values.table import Status
from tests.e2e.club import NOON
from tests.e2e.sights import labels, pings
from tests.e2e.test_company import forget
from tests.e2e.test_out_of_reach import heard

COMPUTERS, SLOW, CHALLENGE = "Start with computers", "Slow table", "Challenge instead"


def offers(club, member):
    return [m for m in pings(club, member) if any(":way:" in b.custom_id for b in m.buttons)]


async def offer_after(club, seconds, member):
    await club.skip(seconds)
    return offers(club, member)[-1]


async def table_of(club, id):
    return (await club.tables.get(id)).table


async def test_a_live_lobby_offers_its_people_other_ways_once_nobody_comes(club):
    table = await club.lobby(people=[club.ann])
    await club.skip(4 * MINUTE)
    await club.click(club.bob, table.lobby, "Join")
    await club.skip(4 * MINUTE)
    assert offers(club, club.ann) == []

    await club.skip(MINUTE)
    await club.restart()
    await club.skip(20 * MINUTE)

    (offer,) = offers(club, club.ann)
    assert (offer.channel, offer.notified) == (club.channel, {club.ann, club.bob})
    assert f"still needs 2 players, and closes <t:{NOON + 30 * MINUTE:.0f}:R>" in offer.content
    assert labels(offer) == [COMPUTERS, "Game for 2", SLOW, CHALLENGE]
    assert offer.buttons[-1].custom_id == "1:challenge instead:1"


@pytest.mark.parametrize(
    ("game", "people", "options", "expected"),
    [
        ("euchre", 1, {}, [COMPUTERS, SLOW, CHALLENGE]),
        ("euchre", 3, {"pace": "daily"}, [COMPUTERS, "Game for 3", CHALLENGE]),
        ("euchre", 4, {}, ["Start"]),
        ("squint", 2, {}, [COMPUTERS, SLOW, CHALLENGE]),
        ("anarchy", 4, {"players": 5}, [COMPUTERS, "Game for 4", SLOW, CHALLENGE]),
        ("anarchy", 4, {"players": 5, "long_pack": True}, [COMPUTERS, SLOW, CHALLENGE]),
    ],
)
async def test_only_what_would_work_is_offered(club, game, people, options, expected):
    await club.lobby(game, club.members[:people], **options)
    wait = DAY if "pace" in options else 5 * MINUTE
    assert labels(await offer_after(club, wait, club.ann)) == expected


async def test_anybody_seated_starts_with_computers_in_one_tap_and_nobody_else(club):
    table = await club.lobby(people=[club.ann, club.bob])
    offer = await offer_after(club, 5 * MINUTE, club.bob)
    assert "no seat" in (await club.click(club.cat, offer, COMPUTERS)).content

    await club.click(club.bob, offer, COMPUTERS)

    assert table.hands(club.ann)
    assert "started already" in (await club.click(club.ann, offer, "Game for 2")).content


async def test_the_smaller_game_is_dealt_unrated_from_a_dm(club):
    table = await club.lobby(people=[club.ann, club.bob], pace="daily")
    await club.click(club.ann, table.lobby, "Add computer")
    offer = await offer_after(club, DAY, club.bob)
    assert offer.channel is club.bob.dms[-1].channel

    await club.click(club.bob, offer, "Game for 2")

    found = await table_of(club, 1)
    assert (found.status, found.plan.seats, found.computers) == (Status.PLAYING, 2, set())
    assert found.unrated
    assert len(table.hands(club.bob)) == len(table.hands(club.ann)) == 1


async def test_an_offer_that_is_out_of_date_changes_nothing_and_gives_the_present_one(club):
    table = await club.lobby(people=[club.ann, club.bob])
    offer = await offer_after(club, 5 * MINUTE, club.bob)
    await club.click(club.cat, table.lobby, "Join")

    answer = await club.click(club.bob, offer, "Game for 2")

    assert "out of date" in answer.content
    await club.click(club.bob, answer, "Game for 3")
    assert (await table_of(club, 1)).plan.seats == 3


async def test_the_start_of_a_full_table_seats_no_computer_for_somebody_who_has_left(club):
    table = await club.lobby()
    offer = await offer_after(club, 5 * MINUTE, club.bob)
    await club.click(club.cat, table.lobby, "Leave")

    assert "out of date" in (await club.click(club.bob, offer, "Start")).content


@pytest.mark.parametrize(
    ("options", "goal"), [({}, "8 deals side by side"), ({"target": 5}, "to 5")]
)
async def test_a_live_lobby_turns_slow_in_one_tap_and_tells_the_others(club, options, goal):
    table = await club.lobby(people=[club.ann, club.bob], **options)
    offer = await offer_after(club, 5 * MINUTE, club.bob)

    assert "1 day a turn" in (await club.click(club.bob, offer, SLOW)).content

    assert goal in table.lobby.content
    assert "have changed" in pings(club, club.ann)[-1].content
    await club.skip(HOUR)
    for member in (club.cat, club.dan):
        await club.click(member, table.lobby, "Join")
    assert (await table_of(club, 1)).status is Status.PLAYING


async def test_a_slow_lobby_writes_after_a_day_on_its_last_day_and_when_it_has_closed(club):
    await club.lobby(people=[club.ann, club.bob], pace="daily")
    told = []
    for _ in range(9):
        await club.skip(DAY)
        told.append((len(offers(club, club.ann)), len(offers(club, club.bob))))

    assert told == [*[(1, 1)] * 5, (2, 2), *[(3, 2)] * 3]
    assert "has closed" in club.ann.dms[-1].content
    assert labels(club.ann.dms[-1]) == [COMPUTERS, "Open it again", CHALLENGE]


async def test_somebody_who_joins_on_the_last_day_is_told_too(club):
    await club.lobby(people=[club.ann], pace="daily")
    await club.skip(6 * DAY)
    await club.click(club.bob, club.channel.messages[-1], "Join")

    assert "Game for 2" in labels(await offer_after(club, 6 * HOUR, club.bob))


async def test_nobody_is_told_in_their_sleep_or_on_holiday(club):
    await club.command(club.bob, "settings", zone="Auckland")
    await club.lobby(people=[club.ann, club.bob], pace="daily")
    await club.command(club.ann, "holiday", days=10)

    await club.skip(DAY)
    assert offers(club, club.bob) == []
    await club.skip(7 * HOUR)
    assert len(offers(club, club.bob)) == 1
    await club.skip(8 * DAY)
    assert offers(club, club.ann) == []
    await club.skip(DAY)

    (notice,) = offers(club, club.ann)
    assert "has closed" in notice.content


async def test_whoever_takes_no_dms_is_mentioned_and_whoever_has_left_is_not(club):
    club.ann.dms_open = False
    await preferences.choose(club.tables, Person(club.bob.id, "Bob"), hands_by_dm=False)
    await club.lobby(people=[club.ann, club.bob, club.cat], pace="daily")
    club.sandbox.leave(club.guild, club.cat)

    await club.skip(DAY)
    assert [offers(club, m)[0].channel for m in (club.ann, club.bob)] == [club.channel] * 2
    assert not any(club.cat.mention in message.content for message in club.channel.messages)

    notice = await offer_after(club, 6 * DAY, club.ann)
    assert "has closed" in notice.content
    await club.click(club.ann, notice, "Open it again")
    assert "table 2" in club.channel.messages[-1].content


async def test_an_outage_leaves_time_to_take_an_offer(club):
    await club.lobby(people=[club.ann], pace="daily")
    await club.restart(down_for=8 * DAY)

    (offer,) = offers(club, club.ann)
    assert f"<t:{NOON + 15 * DAY:.0f}:R>" in offer.content


async def test_the_opener_of_a_closed_lobby_goes_on_from_their_dm_and_only_once(club):
    await club.lobby(people=[club.ann], preset="british")
    notice = await offer_after(club, 30 * MINUTE, club.ann)
    assert labels(notice) == [COMPUTERS, SLOW, CHALLENGE]

    for _ in range(2):
        assert "table 2" in (await club.click(club.ann, notice, SLOW)).content
    assert "British · 8 deals side by side" in club.channel.messages[-1].content
    for _ in range(2):
        assert "table 2" in (await club.click(club.ann, notice, COMPUTERS)).content

    assert (await table_of(club, 2)).status is Status.PLAYING
    assert len(club.channel.threads) == 1


async def test_a_table_for_guests_opens_again_for_those_who_are_not_forgotten(club):
    table = await club.lobby(people=[club.ann])
    setup = await club.click(club.ann, table.lobby, "Set up")
    await club.select(club.ann, setup, club.bob, club.cat, menu="Invite only these members")
    await club.click(club.cat, table.lobby, "Join")
    notice = await offer_after(club, 30 * MINUTE, club.ann)
    await forget(club, club.cat)

    await club.click(club.ann, notice, SLOW)

    assert set((await table_of(club, 2)).invited) == {club.ann.id, club.bob.id}
    assert "table 2" in pings(club, club.bob)[-1].content


async def test_a_closed_lobby_is_no_way_round_a_bar_or_back_into_the_server(club):
    for member in (club.bob, club.cat):
        await club.lobby(people=[member])
    await club.skip(30 * MINUTE)
    await club.command(club.ann, "moderate bar", member=club.bob)
    club.sandbox.leave(club.guild, club.cat)

    for member, words in ((club.bob, "barred"), (club.cat, "no longer a member")):
        assert words in (await club.click(member, offers(club, member)[-1], COMPUTERS)).content


async def test_a_rematch_that_waits_keeps_its_rules(club):
    table = await club.table(people=[club.ann, club.bob], target=1)
    await club.click(club.ann, await table.finish(), "Rematch")

    offer = await offer_after(club, 5 * MINUTE, club.ann)

    assert (offer.channel, labels(offer)) == (table.room, [COMPUTERS, CHALLENGE])


async def test_a_lobby_that_was_started_or_cancelled_says_no_more(club):
    await club.command(club.ann, "settings", zone="Auckland")
    started, cancelled = [await club.lobby(people=[club.ann], pace="daily") for _ in range(2)]
    await club.skip(DAY)
    for table, verb in ((started, "start"), (cancelled, "cancel")):
        id = f"1:{verb}:{table.id}"
        (lobby,) = [m for m in club.channel.messages if id in (b.custom_id for b in m.buttons)]
        await club.click(club.ann, lobby, id)

    await club.skip(7 * HOUR)

    assert offers(club, club.ann) == []


async def test_the_dm_about_a_live_lobby_waits_for_the_morning_too(club):
    await club.command(club.ann, "settings", zone="Auckland")
    await club.lobby(people=[club.ann])

    await club.skip(30 * MINUTE)
    assert club.ann.dms == []
    await club.skip(7 * HOUR)
    assert "has closed" in club.ann.dms[-1].content


async def test_after_an_offer_the_lobbys_own_start_works_for_anybody_seated(club):
    table = await club.lobby(people=[club.ann, club.bob])
    await club.skip(5 * MINUTE)

    await club.click(club.bob, table.lobby, COMPUTERS)

    assert table.hands(club.bob)


@pytest.mark.parametrize("dms_open", [True, False])
async def test_the_opener_hears_that_a_moderator_has_cancelled_their_slow_lobby(club, dms_open):
    club.bob.dms_open = dms_open
    table = await club.lobby(people=[club.bob], pace="daily")

    await club.click(club.ann, table.lobby, "Cancel")

    (notice,) = pings(club, club.bob)
    assert "has closed" in notice.content
    assert labels(notice) == []


async def test_the_opener_hears_that_a_moderator_has_ended_their_slow_lobby(club):
    await club.lobby(people=[club.bob], pace="daily")

    await club.command(club.ann, "moderate end", table=1)

    assert "has closed" in club.bob.dms[-1].content


async def test_the_opener_hears_that_their_slow_lobby_has_gone_with_its_channel(club):
    await club.lobby(people=[club.bob], pace="daily")

    club.sandbox.delete_channel(club.channel)
    await heard(club)

    (notice,) = club.bob.dms
    assert "has closed" in notice.content


async def test_a_closed_lobby_does_not_open_again_in_a_channel_that_is_gone(club):
    await club.lobby(people=[club.ann])
    notice = await offer_after(club, 30 * MINUTE, club.ann)
    club.sandbox.delete_channel(club.channel)
    await heard(club)

    for way in (SLOW, COMPUTERS):
        assert "no longer post" in (await club.click(club.ann, notice, way)).content


async def test_an_opener_who_is_forgotten_before_the_morning_hears_nothing(club):
    await club.command(club.bob, "settings", zone="Auckland")
    await club.lobby(people=[club.bob])
    await club.skip(30 * MINUTE)
    await forget(club, club.bob)

    await club.skip(DAY)

    assert club.bob.dms == []


@pytest.mark.parametrize("button", ["Game for 3", SLOW, "Cancel"])
async def test_a_live_offer_follows_its_lobby_and_ends_with_it(club, button):
    table = await club.lobby(people=[club.ann, club.bob])
    await club.skip(5 * MINUTE)
    offer = club.channel.messages[-1]
    await club.restart()

    await club.click(club.cat, table.lobby, "Join")
    assert "still needs 1 player," in offer.content
    await club.click(club.ann, table.lobby if button == "Cancel" else offer, button)

    assert "no longer stands" in offer.content
    assert labels(offer) == []


async def test_a_second_live_offer_takes_the_place_of_the_first(club):
    table = await club.lobby(people=[club.ann])
    first = await offer_after(club, 5 * MINUTE, club.ann)
    await club.skip(MINUTE)
    await club.click(club.bob, table.lobby, "Join")

    second = await offer_after(club, 5 * MINUTE, club.bob)

    assert second.id != first.id
    assert [message.id for message in club.channel.messages] == [table.lobby.id, second.id]
