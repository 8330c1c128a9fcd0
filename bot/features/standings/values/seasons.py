"""A server's seasons.

These are stored as JSON. A new field needs a default, and a released one keeps its name.
"""

from typing import NamedTuple

from msgspec import Struct

from bot.features.standings.values.contests import Contest

LONGEST_NAME = 60
LONGEST_PRIZES = 150
ALL_TIME = 0
"""The number under which the standings of all seasons together are kept."""


class Minimums(NamedTuple):
    """What it takes to qualify for a podium."""

    games: int
    opponents: int


class Terms(NamedTuple):
    """The board that decides a season's titles, what it takes to qualify, and what is won."""

    contest: Contest
    minimums: Minimums
    prizes: str | None


class Season(Struct, kw_only=True):
    number: int
    began_at: float
    ends_at: float | None = None
    name: str | None = None
    minimums: Minimums | None = None
    """Frozen when the season closes, like the next two. Until then the server's settings hold."""
    contest: Contest = Contest.RATINGS
    prizes: str | None = None
    is_closed: bool = False
    has_titles: bool = False
    was_announced: bool = False
    warned_of: float | None = None
    """The end of which members have been warned."""
