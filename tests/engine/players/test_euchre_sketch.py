"""Euchre's sketch keeps to every house rule at every table, and imagines only what they allow."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from engine.games import GAMES
from engine.games.euchre.bidding import goes_alone
from engine.games.euchre.player import four_points_help
from engine.players import Knowledge, choose
from engine.players.bits import NO_CARD, numbers_in
from engine.players.levels import model_of
from tests.engine.euchre_table import BURIED, POOR_HANDS
from tests.engine.players.positions import action_of, imagined_hands, laid_out, played, reshuffled
from tests.engine.random_deals import random_start

EUCHRE = GAMES["euchre"]
HOUSE_RULES = [option.key for option in EUCHRE.options if option.is_house_rule]
VERBS = {
    "no_trump": "notrump",
    "farmers_hand": "redeal",
    "ace_no_face": "redeal",
    "going_under": "under",
}
GONE_UNDER = ("under", "discard 9C", "discard 9D", "discard 9S")

every_seat_count = pytest.mark.parametrize("seats", EUCHRE.seat_counts)


def worth_considering(deal, seat):
    """Return the legal moves, less any needless going alone."""
    legal = deal.legal(seat)
    verbs_together = {move.verb for move in legal if not goes_alone(move)}
    if four_points_help(deal.view(seat), seat):
        return legal
    return [m for m in legal if not goes_alone(m) or m.verb not in {*verbs_together, "alone"}]


@every_seat_count
@pytest.mark.parametrize("house_rules", [*HOUSE_RULES, " ".join(HOUSE_RULES)])
def test_the_sketch_offers_the_engines_moves_and_ends_as_it_does(seats, house_rules):
    rules, made = {key: key in house_rules.split() for key in HOUSE_RULES}, Counter()
    for seed in range(5):
        rng = Random(seed)
        first = random_start(EUCHRE, seats, rng, **rules).deal.setup
        # Most of the deals kept have a hand with few high cards.
        setups = reshuffled(EUCHRE, first, rng, 200)
        setups.sort(key=lambda setup: min(sum(c.rank > 10 for c in hand) for hand in setup.hands))
        sketch, deals = laid_out(EUCHRE, setups[:30]), list(map(EUCHRE.start, setups[:30]))
        while not sketch.is_over:
            actions, options = np.full(len(deals), NO_CARD), sketch.options(sketch.hand).tolist()
            for at in np.flatnonzero(~sketch.idle):
                seat = int(sketch.turn[at])
                moves = worth_considering(deals[at], seat)
                assert set(numbers_in(options[at])) == {action_of(sketch, at, m) for m in moves}
                move = rng.choice((moves[0], moves[0], moves[-1], rng.choice(moves)))
                made[move.verb] += 1
                actions[at] = action_of(sketch, at, move)
                deals[at], _ = deals[at].apply(seat, move)
            sketch.make(actions)
        assert list(map(tuple, sketch.scores().T)) == [deal.scores for deal in deals]
        assert sketch.thrown_in.tolist() == [deal.is_thrown_in for deal in deals]
    assert all(made[verb] for rule, verb in VERBS.items() if rules[rule])


def going_under(seats, *moves, table=BURIED):
    hands = POOR_HANDS[:seats]
    return played("euchre", hands, *moves, dealer=seats - 1, table=table, going_under=True)


@every_seat_count
def test_cards_that_were_put_under_are_imagined_in_no_hand(seats):
    for hands in imagined_hands(going_under(seats, *GONE_UNDER, "pass"), 1):
        assert list(map(len, hands)) == [5] * seats
        assert {"9C", "9D", "9S"}.isdisjoint(set().union(*hands))


@every_seat_count
def test_three_unseen_cards_in_no_hand_are_imagined_to_lie_under_the_upcard(seats):
    deals = model_of(Knowledge.of(going_under(seats), 0), Random(0)).belief.draw(100)
    taken = deals.undealt[0]
    assert (np.bitwise_count(taken) == 3).all()
    assert not (taken & np.bitwise_or.reduce(deals.hands)).any()
    assert len(set(taken.tolist())) > 50


@pytest.mark.parametrize("level", ["good", "expert"])
@pytest.mark.parametrize(("moves", "seat"), [((), 0), ((*GONE_UNDER, "pass"), 1)])
def test_the_buried_cards_change_no_move_of_a_seat_that_has_not_taken_them(level, moves, seat):
    one, other = (
        Knowledge.of(going_under(2, *moves, table=table), seat) for table in (BURIED, "9H JD QH AD")
    )
    assert one == other
    assert choose(one, level, 0) == choose(other, level, 0)


@every_seat_count
@pytest.mark.parametrize("natural_trump", [False, True])
def test_a_maker_who_needed_a_natural_trump_is_always_imagined_with_one(seats, natural_trump):
    hands = ("QH JD AS AC AD", "JH AH KH TH 9C", "KD QS TS KC 9D", "JS 9S QC TC TD")[:seats]
    setting = {"dealer": seats - 1, "table": "9H", "defend_alone": "never"}
    history = played("euchre", hands, "order", "discard 9H", natural_trump=natural_trump, **setting)
    history, _ = history.after(0, next(m for m in history.deal.legal(0) if str(m) == "play AC"))
    always = all("QH" in imagined[0] for imagined in imagined_hands(history, 1))
    assert always == natural_trump
