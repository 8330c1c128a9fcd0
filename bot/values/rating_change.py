"""What a game did to a rating, as its result shows it."""

from typing import NamedTuple


class RatingChange(NamedTuple):
    """`weight` is how much the game counted for this member, from 0 to 1."""

    before: int
    after: int
    is_provisional: bool
    weight: float = 1.0
