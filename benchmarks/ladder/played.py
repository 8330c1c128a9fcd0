"""Whole games, really played by scripted members of graded skill, with the par of each deal."""

from random import Random
from typing import NamedTuple

from bot.values.variants import VARIANTS
from engine.deal import Scores
from engine.history import History
from engine.match import Match, Terms
from engine.moves import Move, Seat
from engine.players import Knowledge, choose
from engine.players.par import par_of


class Grade(NamedTuple):
    """The shares of a member's choices that are made at random, and by the `good` search.

    The rest follow the rule of thumb.
    """

    slips: float
    searches: float


GRADES = (Grade(0.3, 0), Grade(0.2, 0), Grade(0.1, 0), Grade(0, 0), Grade(0, 0.5), Grade(0, 1))
OF_EACH_GRADE = 2


class Played(NamedTuple):
    """`grades` holds each seat's index in `GRADES`. `scores` and `pars` go by deal."""

    grades: tuple[int, ...]
    scores: tuple[Scores, ...]
    pars: tuple[tuple[float, ...], ...]


def play(key: str, number: int) -> Played:
    """Play to the game's own end, by its default rules."""
    (game, seats), rng = VARIANTS[key], Random(f"{key} {number}")
    terms = Terms(game, game.rules(), seats or game.usual_seats)
    grades = tuple(rng.sample([*range(len(GRADES))] * OF_EACH_GRADE, terms.seats))
    match, pars = Match.begin(terms, rng).match, list[tuple[float, ...]]()
    while not match.is_over:
        ((deal, history),) = match.live.items()
        if len(pars) < deal:
            pars.append(par_of(history, rng.getrandbits(32)))
        seat = min(history.deal.awaited)
        match = match.apply(deal, seat, _move(history, seat, GRADES[grades[seat]], rng), rng).match
    return Played(grades, tuple(match.finished.values()), tuple(pars))


def _move(history: History, seat: Seat, grade: Grade, rng: Random) -> Move:
    view, lot = history.deal.view(seat), rng.random()
    if len(view.legal) == 1 or lot < grade.slips:
        # Nobody ends a match by a slip of the finger.
        return rng.choice([move for move in view.legal if move.verb != "quit"])
    if lot < grade.slips + grade.searches:
        return choose(Knowledge.of(history, seat), "good", rng.getrandbits(32))
    return history.game.rule_of_thumb(view, rng)
