"""A deal's par: what each seat scores on average when computers play its cards from the start."""

from random import Random
from typing import Any

import numpy as np

from engine.deal import Scores, Setup
from engine.game import Game
from engine.history import History
from engine.players.arrays import Floats
from engine.players.bits import mask_of
from engine.players.instinct import Instinct
from engine.players.sketch import Sketch
from engine.players.sketched import sketch_of, tuning_name
from engine.players.tuning import tuning_of

_PLAY_OUTS = 256
_PLAY_OUTS_IN_THE_ENGINE = 8
_SLOPPINESS = 2.0
"""Par takes out luck only as far as it is played as people play, so its players vary and err."""


def par_of(history: History, seed: int) -> tuple[float, ...]:
    """Return each seat's par. It depends on the cards that were dealt, and on no move.

    Cards that were thrown in count too, or else a redeal would wipe out a hand's par.
    """
    game, setup = history.game, history.deal.setup
    if (kind := sketch_of(game)) is None:
        start, rng = History.of(game, setup), Random(seed)
        ends = [played_out(start, rng) for _ in range(_PLAY_OUTS_IN_THE_ENGINE)]
        return tuple(np.mean(ends, axis=0).tolist())
    dealt = [*map(setup.earlier, range(history.redeals)), setup]
    par = np.sum([_mean_scores(game, kind, each, seed) for each in dealt], axis=0)
    if history.redeals:
        tuning = tuning_of(tuning_name(game, setup.seats))
        par -= history.redeals * tuning.usual_scores(setup.seats, setup.dealer)
    return tuple(par.tolist())


def played_out(history: History, rng: Random) -> Scores:
    """Return a deal's scores, once the rule of thumb has made any moves that are left."""
    while (scores := history.deal.scores) is None or history.deal.is_thrown_in:
        if history.deal.is_thrown_in:
            history = history.dealt_again(rng)
        seat = min(history.deal.awaited)
        history, _ = history.after(seat, history.game.rule_of_thumb(history.deal.view(seat), rng))
    return scores


def _mean_scores(game: Game[Any], kind: type[Sketch], setup: Setup, seed: int) -> Floats:
    """In each play-out, each seat is as likely to be a beginner as a practised player."""
    rng, tuning = np.random.default_rng(seed), tuning_of(tuning_name(game, setup.seats))
    deals = _sketch(game, kind, setup).picked(np.zeros(_PLAY_OUTS, int))
    deals.beginners = deals.index % (1 << setup.seats)
    instinct, sloppy = Instinct(tuning), np.full(_PLAY_OUTS, _SLOPPINESS)
    while not deals.is_over:
        deals.make(instinct.pick(deals, rng, sloppy))
    means: Floats = tuning.final_scores(deals, deals.index, rng).mean(axis=1)
    return means


def _sketch(game: Game[Any], kind: type[Sketch], setup: Setup) -> Sketch:
    sketch = kind(game.start(setup).view(None), game.pack(setup.seats, setup.rules))
    left = sketch.face_down
    for seat, hand in enumerate(setup.hands):
        sketch.hands[seat] = mask = mask_of(hand, left)
        left ^= mask
    face_down = setup.table[len(setup.table) - left.bit_count() :]
    top = mask_of(face_down[: sketch.top_size], left)
    sketch.undealt = np.array([[top], [left ^ top]])
    return sketch
