"""Moves that nobody waits for, and matches of a fixed number of deals."""

import pytest

from bot.store import deals
from bot.tables import play, preferences
from bot.tables.plans import Format
from bot.values.news import DealEnded
from bot.values.player_state import QueuedMove
from bot.values.table import Status
from bot.values.taps import Stale
from engine.early import LOWEST
from engine.games import GAMES
from engine.moves import play as play_card
from tests.tables.parlour import ANN, FOUR, all_at

NO_DEFENCE = {"defend_alone": "never"}


async def at_the_first_lead(parlour):
    """Return a Euchre table, and its people from the leader on."""
    table = await parlour.table(options=NO_DEFENCE)
    await table.move("order")
    await table.move()
    return table, await table.from_eldest()


async def lead_so_that(table, leader, follower, wanted):
    """Lead a card to which `wanted` likes the follower's cards of its suit. Return those cards."""
    ours, theirs = (await table.hand(leader)).view, (await table.hand(follower)).view
    for card in ours.hand:
        following = theirs.ranking.following(theirs.hand, theirs.ranking.suit_of(card))
        if wanted(following):
            return play_card(card), following
    raise AssertionError("These cards do not allow it; choose another seed.")


async def test_calls_made_ahead_are_made_when_their_turn_comes(parlour):
    table = await parlour.table()
    eldest, second, third, _ = await table.from_eldest()
    await table.wish(second, "round one", "pass")
    await table.wish(third, "round one", "order")
    assert await table.moves() == []

    await table.move("pass", eldest)

    assert await table.moves() == ["pass", "pass", "order"]


async def test_a_wish_shows_in_nothing_that_is_public(parlour):
    table = await parlour.table()
    before = await table.table(), await table.news()
    await table.wish((await table.from_eldest())[1], "round one", "order")
    assert (await table.table(), await table.news()) == before


async def test_a_wish_can_be_changed_or_withdrawn(parlour):
    table = await parlour.table()
    eldest, second, third, _ = await table.from_eldest()
    await table.wish(second, "round one", "order")
    await table.wish(second, "round one", "pass")
    await table.wish(third, "round one", "order")
    await table.do(play.withdraw_queued_moves, third.id, 1)

    await table.move("pass", eldest)

    assert await table.moves() == ["pass", "pass"]


async def test_a_wish_lapses_when_its_question_can_no_longer_come(parlour):
    table = await parlour.table()
    eldest, second, *_ = await table.from_eldest()
    await table.wish(second, "round two", "pass")

    await table.move("order", eldest)

    assert (await table.hand(second)).player_state.queued_moves == []
    with pytest.raises(Stale):
        await table.do(play.queue_move, second.id, QueuedMove(1, "round one", "pass"))


async def test_a_wish_that_crosses_with_its_turn_is_made_at_once(parlour):
    table = await parlour.table()
    await table.move("pass")
    await table.wish(await table.first(), "round one", "pass")
    assert await table.moves() == ["pass", "pass"]


async def test_a_queued_card_that_is_illegal_is_dropped(parlour):
    table, (leader, follower, *_) = await at_the_first_lead(parlour)
    lead, following = await lead_so_that(table, leader, follower, lambda cards: 0 < len(cards) < 5)
    other = next(card for card in (await table.hand(follower)).view.hand if card not in following)
    await table.wish(follower, "trick 1", play_card(other))

    await table.move(lead)

    assert await table.awaited() == [follower]
    assert (await table.hand(follower)).player_state.queued_moves == []


async def test_lowest_of_the_suit_led_follows_low(parlour):
    table, (leader, follower, *_) = await at_the_first_lead(parlour)
    lead, following = await lead_so_that(table, leader, follower, lambda cards: len(cards) > 1)
    lowest = min(following, key=(await table.hand(follower)).view.ranking.strength)
    await table.wish(follower, "trick 1", LOWEST)

    await table.move(lead)

    assert (await table.moves())[-1] == f"play {lowest}"


async def test_a_standing_answer_is_given_in_every_deal(parlour):
    (key,) = GAMES["euchre"].standing_answers
    for person in FOUR:
        await preferences.answer_always(parlour.tables, person, key, is_on=True)
    table = await parlour.table(options={"defend_alone": "always"})

    await table.move("order")
    await table.move()

    assert (await table.moves())[2:] == ["together", "together"]


async def test_a_sole_legal_card_waits_unless_its_holder_has_asked_otherwise(parlour):
    table, (leader, follower, *_) = await at_the_first_lead(parlour)
    lead, (only,) = await lead_so_that(table, leader, follower, lambda cards: len(cards) == 1)
    await table.move(lead)
    assert await table.awaited() == [follower]

    await parlour.prefer(follower, plays_forced_moves=True)

    assert (await table.moves())[-1] == f"play {only}"


async def test_to_the_others_a_forced_card_is_exactly_a_queued_one(parlour):
    seen = []
    for is_forced in (False, True):
        parlour.rng.seed(1)
        table, (leader, follower, *_) = await at_the_first_lead(parlour)
        lead, (only,) = await lead_so_that(table, leader, follower, lambda cards: len(cards) == 1)
        if is_forced:
            await parlour.prefer(follower, plays_forced_moves=True)
        else:
            await table.wish(follower, "trick 1", play_card(only))
        await table.move(lead)
        scene = (await table.hand(leader)).scene
        seen.append((scene.table.players, scene.views, await table.news()))

    assert seen[0] == seen[1]


@pytest.mark.parametrize("game", GAMES)
async def test_the_last_trick_plays_itself(parlour, game):
    table = await parlour.table(game, all_at(game))
    while not (await table.table()).finished_deals:
        person = await table.first()
        assert len((await table.hand(person)).view.hand) > 1
        await table.move(person=person)


@pytest.mark.parametrize("plays_out", [True, False])
async def test_a_settled_deal_plays_itself_out_only_if_the_table_says_so(parlour, plays_out):
    table = await parlour.table(people=[ANN], length=8, play_out=plays_out)

    await table.finish()

    ended = [news for news in await table.news() if isinstance(news, DealEnded)]
    assert any(news.was_played_out for news in ended) == plays_out
    for history in await deals.finished(parlour.database, table.id):
        assert history.deal.scores is not None


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("format", [Format.SIDE_BY_SIDE, Format.FIXED])
async def test_in_a_fixed_match_all_deal_once_and_the_total_decides(parlour, game, format):
    seats = GAMES[game].usual_seats
    table = await parlour.table(game, [ANN], pace="daily", format=format, length=seats)
    assert len((await table.state()).match.live) == (1 if format is Format.FIXED else seats)

    state = await table.finish()

    played = await deals.finished(parlour.database, table.id)
    assert state.table.status is Status.FINISHED
    assert sorted(history.deal.setup.dealer for history in played) == list(range(seats))
    scores = [history.deal.scores for history in played]
    assert state.match.totals == tuple(map(sum, zip(*scores, strict=True)))


async def test_passed_out_deals_count_and_equal_totals_share_a_place(parlour):
    table = await parlour.table(pace="daily", length=4, options={"stick_the_dealer": False})
    while await table.awaited():
        await table.move("pass")

    state = await table.state()
    assert (state.table.status, state.match.places) == (Status.FINISHED, (1, 1, 1, 1))


async def test_nobody_can_quit_a_fixed_match_of_anarchy(parlour):
    table = await parlour.table("anarchy", players=4, length=4)
    while not (await table.table()).finished_deals:
        await table.move()
    hand = await table.hand(await table.first())
    assert "quit" not in map(str, hand.view.legal)
