"""Whatever concerns a player reaches the place where they play."""

import pytest

from bot.values.clock import DAY, HOUR, MINUTE
from tests.e2e.club import NOON
from tests.e2e.sights import from_eldest, labels, moves_on, pings, press, private

SLOW = {"pace": "daily", "format": "classic"}


def dm_pings(club, member):
    return [message for message in pings(club, member) if message.channel is member.dm]


async def more(table, member, *buttons):
    message = await table.club.click(member, table.panel, f"1:more:{table.id}")
    for button in buttons:
        message = await table.club.click(member, message, button)
    return message


async def test_quick_moves_at_a_slow_table_notify_only_once_the_player_has_gone(club):
    table = await club.table(people=[club.ann], **SLOW)
    before = len(pings(club, club.ann))

    for _ in range(8):
        await table.move()
        await club.skip(20)
    assert len(pings(club, club.ann)) == before

    await club.skip(3 * MINUTE)
    assert len(pings(club, club.ann)) == before + 1


async def test_the_end_of_a_slow_game_is_told_once_by_dm_and_in_its_lobby(club):
    table = await club.table(people=[club.ann, club.bob, club.cat], **SLOW)
    await club.command(club.bob, "settings", zone="Auckland")
    await club.skip(2 * HOUR)
    people = club.ann, club.bob, club.cat
    for member in people:
        await more(table, member, f"1:abandon:{table.id}:1")
        await club.skip(5 * MINUTE)

    def told():
        return [sum("agreed to abandon" in m.content for m in dm_pings(club, p)) for p in people]

    # Bob is asleep, and Cat was there.
    assert told() == [1, 0, 0]
    assert "agreed to abandon" in table.lobby.content
    await club.restart(down_for=6 * HOUR)
    assert told() == [1, 1, 0]
    assert len(table.hands(club.bob)) == 1


async def test_a_player_who_loses_their_seat_is_told(club):
    table = await club.table("anarchy", [club.ann, club.bob], **SLOW)
    while not (await table.state()).table.player(club.bob.id).is_away:
        while club.ann in await table.awaited():
            await table.move(member=club.ann)
        await club.skip(13 * HOUR)

    assert "Take a seat" in labels(dm_pings(club, club.bob)[-1])


async def test_a_request_for_a_pause_comes_by_dm_once_and_can_be_answered_there(club):
    table = await club.table(people=[club.ann, club.bob], **SLOW)
    on, off = (f"1:pause:{table.id}:{agrees}" for agrees in (1, 0))

    await more(table, club.ann, on, off, on)

    (request,) = (m for m in dm_pings(club, club.bob) if "Ann asks for a pause" in m.content)
    await club.click(club.bob, request, "Agree to pause")
    assert (await table.state()).table.pause


async def test_a_request_that_is_withdrawn_overnight_is_not_told(club):
    await club.command(club.bob, "settings", zone="Auckland")
    table = await club.table(people=[club.ann, club.bob], **SLOW)
    await more(table, club.ann, f"1:pause:{table.id}:1", f"1:pause:{table.id}:0")
    await club.skip(8 * HOUR)
    assert not any("pause" in message.content for message in club.bob.dms)


async def test_a_request_that_is_withdrawn_does_not_hide_one_that_stands(club):
    await club.command(club.bob, "settings", zone="Auckland")
    table = await club.table(people=[club.ann, club.bob], **SLOW)
    await more(table, club.ann, f"1:pause:{table.id}:1")
    await more(table, club.ann, f"1:abandon:{table.id}:1", f"1:abandon:{table.id}:0")
    await club.skip(8 * HOUR)
    assert sum("pause" in message.content for message in dm_pings(club, club.bob)) == 1
    assert not any("abandon" in message.content for message in club.bob.dms)


async def test_a_rematch_is_asked_where_each_plays_and_notifies_once(club):
    club.cat.dms_open = False
    table = await club.table(target=1, pace="daily")
    await club.command(club.dan, "settings", zone="Auckland")
    for member in club.four:
        await more(table, member, f"1:abandon:{table.id}:1")
    before = {member: len(pings(club, member)) for member in club.four}

    await club.click(club.ann, table.result, "Rematch")

    (by_dm,), (at_table,), () = (pings(club, m)[before[m] :] for m in club.four[1:])
    assert "Ann asks for a rematch" in by_dm.content
    assert at_table.channel is table.room
    await club.click(club.bob, by_dm, "Accept")
    assert (await club.tables.get(table.id + 1)).table.player(club.bob.id)
    await club.skip(8 * HOUR)
    assert sum("rematch" in message.content for message in dm_pings(club, club.dan)) == 1


async def test_a_lost_seat_is_not_offered_once_it_is_taken_and_the_result_follows(club):
    table = await club.table(target=1)
    await more(table, club.bob, "Leave the table", "Yes, leave")
    assert "Take a seat" in labels(table.hand(club.bob))

    await club.click(club.eve, table.panel, "Take a seat")
    assert "Take a seat" not in labels(table.hand(club.bob))
    table.people[1] = club.eve
    await table.finish()

    assert "Look back" in labels(table.hand(club.bob))


async def test_the_table_says_that_it_waits_for_somebody_on_holiday_until_that_ends(club):
    table = await club.table(**SLOW)
    (eldest,) = await table.awaited()

    await club.command(eldest, "holiday", days=3)
    assert f"{eldest.name} is on holiday until <t:{int(NOON + 3 * DAY)}:f>" in table.panel.content

    await club.skip(3 * DAY)
    assert "holiday" not in table.panel.content


@pytest.fixture
async def in_thread(club):
    """A live table at which everybody plays by a private hand in the thread."""
    for member in club.four:
        member.dms_open = False
    table = await club.table(stick_the_dealer=True, pace="30m")
    for member in club.four:
        await club.click(member, table.panel, "My hand")
    return table


async def move_in_thread(table):
    member = (await table.awaited())[0]
    hand = private(member, table.room)[-1]
    safe = next(button for button in hand.buttons if ":move:" in button.custom_id)
    await table.club.click(member, hand, safe.custom_id)


def is_within_reach(table, member):
    """Their prompt is below the panel, or a mention with its button is just above that."""
    *above, last = member.sees(table.room)[-3:]
    return bool(moves_on(last)) or any(member in mention.notified for mention in above)


@pytest.mark.parametrize("follow_ups", [100, 1])
async def test_a_private_hand_is_within_reach_on_each_turn(
    club, in_thread, monkeypatch, follow_ups
):
    monkeypatch.setattr("bot.delivery.followups.MOST_A_WINDOW", follow_ups)
    monkeypatch.setattr(club.bot.services.panels.followups, "window", HOUR)
    for _ in range(20):
        await move_in_thread(in_thread)
        assert is_within_reach(in_thread, (await in_thread.awaited())[0])


async def test_a_private_hand_whose_token_has_expired_is_fetched_by_a_mention(club, in_thread):
    eldest, second, *_ = await from_eldest(in_thread)
    await club.skip(16 * MINUTE)

    await press(club, eldest, private(eldest, in_thread.room)[-1], "pass")

    assert is_within_reach(in_thread, second)
