"""What the daily deal and leagues announce. It is stored as facts, and worded when it is posted.

These are stored as JSON. A new field needs a default, and a released one keeps its name.
"""

from enum import StrEnum, auto

from msgspec import Struct

CLUB_POSTS = "club posts"
"""The kind of job that posts. Its subject is a server, and its part a league or `NO_LEAGUE`."""
NO_LEAGUE = 0


class DayOpened(Struct, frozen=True, tag="day_opened"):
    day_id: int


class DayScored(Struct, frozen=True, tag="day_scored"):
    day_id: int


class Milestone(StrEnum):
    CHECK_IN = auto()
    SEATED = auto()
    SCORED = auto()
    FINISHED = auto()
    CALLED_OFF = auto()
    TOO_FEW = auto()
    OUT_OF_PLACE = auto()


class LeagueNews(Struct, frozen=True, tag="league"):
    milestone: Milestone
    round: int = 0
    to_mention: tuple[int, ...] = ()
    """At a seating, the entrants whom no DM is known to reach, by their numbers."""


ClubNews = DayOpened | DayScored | LeagueNews
