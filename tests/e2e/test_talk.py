"""“Say”: fixed phrases, at the table and in the others' hands."""

import pytest

from bot.values.clock import DAY, HOUR
from tests.e2e.past import run
from tests.e2e.sights import from_eldest, labels, pings, private


def has_say(table, member):
    return any(b.custom_id == f"1:say:{table.id}" for b in table.hand(member).buttons)


async def phrases(table, member):
    return await table.club.click(member, table.hand(member), f"1:say:{table.id}")


async def say(table, member, phrase):
    """Say something, and return the refusal if there is one."""
    await (await member.click(await phrases(table, member), phrase)).finished()
    await table.club.settle()
    return "".join(message.content for message in private(member, member.dm)[-1:])


def heard(message):
    return [line for line in message.content.splitlines() if "💬" in line]


async def test_a_phrase_shows_at_the_table_and_in_each_hand_and_notifies_nobody(club):
    table = await club.table()
    before = [len(pings(club, member)) for member in club.four], len(table.room.messages)

    await say(table, club.ann, "Nice one")

    for message in (table.panel, *map(table.hand, club.four)):
        assert heard(message) == ["💬 Ann: Nice one"]
    assert ([len(pings(club, m)) for m in club.four], len(table.room.messages)) == before
    assert club.ann.sees(club.ann.dm) == [table.hand(club.ann)]


async def test_a_hand_shows_the_latest_remark_until_its_next_move(club):
    table = await club.table()
    eldest, second, third, _ = await from_eldest(table)
    await say(table, second, "Nice one")
    await say(table, third, "Back soon")
    await club.restart()

    await table.move("pass")

    assert heard(table.hand(eldest)) == []
    assert heard(table.hand(second)) == [f"💬 {third.name}: Back soon"]


async def test_the_panel_drops_a_remark_as_its_speaker_plays_on(club):
    table = await club.table(stick_the_dealer=True)
    await say(table, club.ann, "Back soon")
    await table.move_until("Deal 1 is over")
    assert heard(table.panel) == []


async def test_remarks_are_half_a_minute_apart_and_two_between_moves(club):
    table = await club.table(pace="20m")
    (eldest,) = await table.awaited()
    await say(table, eldest, "Nice one")
    assert "Wait half a minute" in await say(table, eldest, "Thanks")
    await club.skip(30)
    await say(table, eldest, "Back soon")
    await club.skip(30)
    assert "said all that you can" in await say(table, eldest, "Thanks")
    assert heard(table.panel) == [f"💬 {eldest.name}: Back soon"]

    await table.move("pass")
    await say(table, eldest, "Thanks")

    assert heard(table.panel) == [f"💬 {eldest.name}: Thanks"]


async def test_there_is_no_say_without_company_and_no_partner_where_there_are_none(club):
    assert not has_say(await club.table(people=[club.eve]), club.eve)
    table = await club.table("anarchy", [club.ann, club.bob])
    assert "Sorry, partner" not in labels(await phrases(table, club.ann))


async def test_nobody_hears_somebody_whom_they_avoid_who_notices_nothing(club):
    table = await club.table()
    await run(club, club.bob, "avoid", member=club.cat)

    await say(table, club.cat, "Nice one")
    assert [bool(heard(table.hand(m))) for m in club.four] == [True, False, True, True]
    await say(table, club.bob, "Thanks")
    assert heard(table.hand(club.cat)) == ["💬 Bob: Thanks"]


async def test_the_words_of_a_barred_member_go_with_them(club):
    table = await club.table()
    await say(table, club.bob, "Nice one")
    offer = await phrases(table, club.bob)

    await run(club, club.ann, "moderate bar", member=club.bob, reason="Rude")
    await club.click(club.bob, offer, "Thanks")

    assert heard(table.panel) == heard(table.hand(club.cat)) == []


async def test_at_a_slow_table_a_remark_reaches_an_old_hand_before_its_move(club):
    table = await club.table(pace="daily", format="classic")
    eldest, second, *_ = await from_eldest(table)
    await club.skip(2 * HOUR)

    await say(table, second, "Back soon")

    assert heard(table.hand(eldest))
    assert len(pings(club, eldest)) == 1


@pytest.mark.parametrize(("later", "is_heard"), [(0, True), (3 * DAY, False)])
async def test_good_game_can_be_said_for_a_while_after_the_end(club, later, is_heard):
    table = await club.table(target=1)
    await table.finish()
    await club.skip(later)

    await say(table, club.ann, "Good game")

    assert ("💬 Ann: Good game" in table.text) is is_heard
    assert bool(heard(table.hand(club.bob))) is is_heard
