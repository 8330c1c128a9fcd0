"""A server's seasons.

These are stored as JSON. A new field needs a default, and a released one keeps its name.
"""

from typing import NamedTuple

from msgspec import Struct

LONGEST_NAME = 60
ALL_TIME = 0
"""The number under which the standings of all seasons together are kept."""


class Minimums(NamedTuple):
    """What it takes to qualify for a podium."""

    games: int
    opponents: int


class Season(Struct, kw_only=True):
    number: int
    began_at: float
    ends_at: float | None = None
    name: str | None = None
    minimums: Minimums | None = None
    """Frozen when the season closes. Until then the server's settings hold."""
    is_closed: bool = False
    has_titles: bool = False
    was_announced: bool = False
    warned_of: float | None = None
    """The end of which members have been warned."""
