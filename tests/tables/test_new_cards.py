"""Plans, clocks and news when house rules give new cards, or leave a player no call."""

import pytest

from bot.tables import play, scenes
from bot.values.clock import HOUR
from bot.values.news import Happened
from bot.values.player_state import QueuedMove, TurnNotice
from bot.values.scene import Extra
from bot.values.taps import Stale
from engine.games.euchre.view import ThrewIn
from tests.engine.euchre_table import BURIED, HANDS, POOR_HANDS, euchre, poor, stack
from tests.engine.tabletop import cards
from tests.tables.parlour import PEOPLE

NINES = "discard 9C", "discard 9D", "discard 9S"


def poor_dealer(**rules):
    return euchre(POOR_HANDS[1], POOR_HANDS[0], upcard=BURIED, **rules)


@pytest.fixture
def dealing(parlour, monkeypatch):
    """Open a table that gets these deals. Return it, and its people from eldest on."""

    async def dealing(first, *later, **asked):
        stack(monkeypatch, first, *later)
        seats, rules = first.setup.seats, dict(first.setup.rules)
        table = await parlour.table(people=PEOPLE[:seats], players=seats, options=rules, **asked)
        return table, await table.from_eldest()

    return dealing


async def test_plans_for_the_old_cards_lapse_with_a_redeal(dealing):
    table, (eldest, second, _) = await dealing(poor(3, farmers_hand=True), euchre(*HANDS[:3]))
    await table.wish(second, "round one", "order")

    await table.move("redeal", eldest)
    await table.move("pass", eldest)

    assert await table.awaited() == [second]


async def test_a_plan_is_taken_only_for_the_cards_that_were_shown_with_it(dealing):
    table, (eldest, second, _) = await dealing(poor(3, farmers_hand=True), euchre(*HANDS[:3]))
    before = await table.hand(second)
    await table.move("redeal", eldest)
    order = QueuedMove(1, "round one", "order")

    with pytest.raises(Stale):
        await table.do(play.queue_move, second.id, order, before.redeals)
    await table.do(play.queue_move, second.id, order, (await table.hand(second)).redeals)

    assert (await table.hand(second)).player_state.queued_moves == [order]


async def test_going_under_ends_ones_own_plans_and_nobody_elses(dealing):
    table, (eldest, second) = await dealing(poor(2, going_under=True))
    for person in (eldest, second):
        await table.wish(person, "round two", "pass")

    for move in ("under", *NINES):
        await table.move(move, eldest)

    assert (await table.hand(eldest)).player_state.queued_moves == []
    assert len((await table.hand(second)).player_state.queued_moves) == 1


async def test_new_cards_get_a_new_clock(parlour, dealing):
    table, (eldest, _) = await dealing(poor(2, farmers_hand=True), pace="8h")
    await parlour.skip(7 * HOUR)

    await table.move("redeal", eldest)

    assert await table.deadline(eldest) == parlour.clock.now() + 8 * HOUR


async def test_so_do_they_after_a_redeal_that_was_decided_ahead(parlour, dealing):
    table, (eldest, dealer) = await dealing(poor_dealer(farmers_hand=True), pace="8h")
    await table.wish(dealer, "round one", "redeal")
    await parlour.skip(7 * HOUR)

    await table.move("pass", eldest)

    assert await table.moves() == []
    assert await table.deadline(eldest) == parlour.clock.now() + 8 * HOUR


async def test_a_computer_that_redeals_for_a_late_player_leaves_them_the_cards(parlour, dealing):
    table, (eldest, _) = await dealing(poor(2, farmers_hand=True), pace="8h")

    await parlour.skip(8 * HOUR)

    hand = await table.hand(eldest)
    assert (hand.redeals, await table.moves(), await table.awaited()) == (1, [], [eldest])
    assert hand.player_state.notice is TurnNotice.TURN


async def test_news_and_what_was_missed_reach_across_a_redeal_and_a_restart(parlour, dealing):
    table, (eldest, dealer) = await dealing(poor_dealer(farmers_hand=True), euchre(*HANDS[:2]))
    await table.move("pass", eldest)
    await table.move("redeal", dealer)
    await parlour.be_down_for(1)

    async def missed(person):
        extra = Extra(1, (await table.hand(person)).prompt, has_details=True)
        return [e for e, _ in scenes.hand(await table.state(), person.id, extra).details.missed]

    assert isinstance((await missed(eldest))[-1], ThrewIn)
    await table.move("pass", eldest)
    assert [str(event.move) for event in await missed(eldest)] == ["pass"]
    assert [news.move for news in await table.news() if isinstance(news, Happened)] == [0, 1, 2]


async def test_cards_put_under_leave_no_gaps_in_the_dealers_exchange(dealing):
    table, (eldest, dealer) = await dealing(poor_dealer(going_under=True))
    for move in ("pass", "under", *NINES[:2]):
        await table.move(move)
    assert set((await table.hand(dealer)).spent) == set(cards("9C 9D"))

    await table.move(NINES[2])
    await table.move("order")

    assert (await table.hand(dealer)).spent == ()


async def test_a_player_who_cannot_call_is_never_passed_for(parlour, dealing):
    await parlour.prefer(*PEOPLE[:2], plays_forced_moves=True)

    table, (eldest, _) = await dealing(poor(2, natural_trump=True))

    assert list(map(str, (await table.hand(eldest)).view.legal)) == ["pass"]
    assert await table.moves() == []


async def test_nor_is_a_stuck_dealers_only_suit_called_for_them(parlour, dealing):
    await parlour.prefer(*PEOPLE[:2], plays_forced_moves=True)
    rules = {"natural_trump": True, "stick_the_dealer": True}
    table, (_, dealer) = await dealing(euchre(*POOR_HANDS[:2], **rules))

    for _ in range(3):
        await table.move("pass")

    assert list(map(str, (await table.hand(dealer)).view.legal)) == ["name S"]
