"""What the coach found in a player's finished deals."""

from typing import NamedTuple

from engine.players.coach import Mistake


class Review(NamedTuple):
    """Of so many `decisions`, the latest `judged` were looked at.

    `mistakes` are the few dearest, with any that are within the noise last.
    """

    decisions: int
    judged: int
    mistakes: tuple[Mistake, ...]
