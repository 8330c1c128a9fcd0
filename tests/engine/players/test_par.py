"""A deal's par."""

from random import Random
from statistics import fmean

import pytest

from bot.values.variants import VARIANTS
from engine.deal import Place
from engine.games import GAMES
from engine.games.euchre.bidding import ORDER, PASS, REDEAL
from engine.history import History
from engine.players import par
from engine.players.par import par_of, played_out
from tests.engine.euchre_table import euchre, poor

EUCHRE = GAMES["euchre"]
LAY_DOWN = ("JH JD AH KH QH", "AD KD QS TS KC", "QD TD KS TC 9D", "JS 9S AC QC 9C")


def history_of(deal):
    return History.of(EUCHRE, deal.setup)


def test_cards_that_cannot_lose_have_a_par_of_at_least_a_march():
    own, theirs, partners, _ = par_of(history_of(euchre(*LAY_DOWN)), 1)
    assert 2 <= own == partners <= 4
    assert theirs < 0.1


def test_par_depends_on_the_cards_and_on_no_move():
    start = history_of(euchre())
    pars = {par_of(each, 1) for each in (start, start.after(0, ORDER)[0], start.after(0, PASS)[0])}
    assert len(pars) == 1


def test_a_redeal_is_worth_nothing_on_average_so_par_stays_that_of_the_first_cards():
    first = history_of(poor(farmers_hand=True))
    thrown_in, _ = first.after(0, REDEAL)
    pars = [par_of(thrown_in.dealt_again(Random(seed)), seed) for seed in range(30)]
    margins, before = [own - other for own, other, *_ in pars], par_of(first, 0)
    assert max(margins) - min(margins) > 2
    assert fmean(margins) == pytest.approx(before[0] - before[1], abs=0.5)


@pytest.mark.parametrize("key", VARIANTS)
def test_par_foretells_the_scores_of_every_game(key):
    (game, seats), rng = VARIANTS[key], Random(key)
    seats, products = seats or game.usual_seats, []
    for _ in range(12):
        start = History.of(game, game.shuffle(game.rules(), 0, Place(1, (0,) * seats), rng))
        pars, scores = par_of(start, 0), played_out(start, rng)
        products += [
            (p - fmean(pars)) * (s - fmean(scores)) for p, s in zip(pars, scores, strict=True)
        ]
    assert sum(products) > 0


def test_a_game_without_a_sketch_has_a_par_too(monkeypatch):
    monkeypatch.setattr(par, "sketch_of", lambda game: None)
    assert par_of(history_of(euchre(*LAY_DOWN)), 1) == (4, 0, 4, 0)
