"""How much luck each game has, measured by playing it.

Each seat is either careful, and follows the game's rule of thumb, or moves at random. The gap
between the two is taken for eight standard deviations of skill, so that a club spans half of it.
"""

from math import sqrt
from random import Random
from statistics import fmean, linear_regression, pstdev
from typing import Any, NamedTuple

from engine.deal import Place, Scores
from engine.game import Game
from engine.match import Match, Terms

DEVIATIONS_APART = 8
_WHOLE_GAMES = 20


class Luck(NamedTuple):
    """`noise` is the deviation of a side's luck over a game, in deviations of a player's skill."""

    seats: int
    deals_a_game: float
    noise: float


def measure(game: Game[Any], seats: int, deals: int, rng: Random) -> Luck:
    sides = game.sides(seats)
    skills: list[float] = []
    scores: list[float] = []
    for _ in range(deals):
        is_careful = [rng.random() < 0.5 for _ in range(seats)]
        gained = _play_deal(game, is_careful, rng)
        skills += _centred([DEVIATIONS_APART * sum(is_careful[s] for s in side) for side in sides])
        scores += _centred([gained[side[0]] for side in sides])
    slope = linear_regression(skills, scores, proportional=True).slope
    unexplained = [score - slope * skill for skill, score in zip(skills, scores, strict=True)]
    # Taking off the table's mean has taken one side's share of the variance with it.
    noise = pstdev(unexplained) * sqrt(len(sides) / (len(sides) - 1)) / slope
    length = fmean(_deals_in_a_game(game, seats, rng) for _ in range(_WHOLE_GAMES))
    return Luck(seats, length, noise / sqrt(length))


def _play_deal(game: Game[Any], is_careful: list[bool], rng: Random) -> Scores:
    seats = len(is_careful)
    deal = game.start(game.shuffle(game.rules(), rng.randrange(seats), Place(1, (0,) * seats), rng))
    while (scores := deal.scores) is None:
        seat = min(deal.awaited)
        if is_careful[seat]:
            move = game.rule_of_thumb(deal.view(seat), rng)
        else:
            move = rng.choice(deal.legal(seat))
        deal, _ = deal.apply(seat, move)
    return scores


def _deals_in_a_game(game: Game[Any], seats: int, rng: Random) -> int:
    match = Match.begin(Terms(game, game.rules(), seats), rng).match
    while not match.is_over:
        number, seat = min(match.live), min(match.awaited)
        move = game.rule_of_thumb(match.view(number, seat), rng)
        match = match.apply(number, seat, move, rng).match
    return len(match.finished)


def _centred(values: list[int]) -> list[float]:
    mean = fmean(values)
    return [value - mean for value in values]
