"""What the coach found in a player's finished deals."""

from typing import NamedTuple

from engine.players.coach import Mistake


class Review(NamedTuple):
    """`decisions` counts all that were made, and `judged` the latest ones, which were looked at.

    `mistakes` are the few that cost most, with any that are within the noise last.
    """

    decisions: int
    judged: int
    mistakes: tuple[Mistake, ...]
