"""Unseen cards are laid out in every possible way equally often, and then as the clues suggest."""

from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from engine.games.euchre.search import SKETCH
from engine.players import Knowledge, belief
from engine.players.bits import NUMBERS
from engine.players.layouts import NOBODY, Pile, deal_out, shuffled, top_undealt
from engine.players.sketched import Sketched
from tests.engine.players.positions import AMERICAN, played

# Each of three hands lacks another suit, so dealing to one after another would favour the first.
PILES = (Pile(0, 2, 0b0011111), Pile(1, 2, 0b1111000), Pile(2, 2, 0b1100111), Pile(3, 1, 0b1111111))


def every_layout(piles):
    sized = (
        [m for m in range(128) if m.bit_count() == p.size and not m & ~p.allowed] for p in piles
    )
    return {masks for masks in product(*sized) if np.bitwise_or.reduce(masks) == 127}


def assert_even(shares, possible):
    assert {layout for layout, share in shares.items() if share} == possible
    for layout in possible:
        assert shares[layout] / shares.total() == pytest.approx(1 / len(possible), rel=0.2)


def test_every_possible_layout_weighs_the_same():
    layouts, weights = deal_out(PILES, 60_000, np.random.default_rng(0))
    shares = Counter()
    for layout, weight in zip(layouts.T.tolist(), weights, strict=True):
        shares[tuple(layout)] += weight
    assert_even(shares, every_layout(PILES))


def test_shuffling_piles_together_reaches_every_layout_evenly():
    possible, rng = every_layout(PILES), np.random.default_rng(0)
    layouts = np.array([min(possible)] * 30_000).T
    for one, other in [(0, 1), (2, 3), (1, 2), (0, 3), (0, 2), (1, 3)] * 25:
        layouts = shuffled(layouts, PILES, one, other, rng)
    assert_even(Counter(map(tuple, layouts.T.tolist())), possible)


def test_any_undealt_card_may_lie_on_top():
    tops = top_undealt(np.full((1, 3000), 0b10110), [Pile(NOBODY, 3, 0)], np.random.default_rng(0))
    assert_even(Counter(tops.tolist()), {0b10, 0b100, 0b10000})


def test_multiplying_the_likely_layouts_gives_the_odds_that_weighing_alone_gives(monkeypatch):
    hands = ("9C TC QS KS 9D", "JH JD AH AS AC", "QH TH TS QC AD", "JS 9S KC KD KH")
    moves = ("pass", "order", "discard 9S", "play KS", "play AS", "play TS", "play JS", "play JH")
    history = played("euchre", hands, *moves, "play TH", "play 9H", **AMERICAN)
    cards = np.array([NUMBERS[card] for card in history.game.pack(4, history.deal.setup.rules)])

    def odds():
        model = Sketched(Knowledge.of(history, 0), Random(0), SKETCH)
        return (model.belief.draw(30_000).hands >> cards[:, None, None] & 1).mean(axis=2)

    multiplied = odds()
    monkeypatch.setattr(belief, "_RESAMPLE_BELOW", 0)
    weighed = odds()
    assert (multiplied != weighed).any()
    assert multiplied == pytest.approx(weighed, abs=0.04)
