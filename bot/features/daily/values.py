"""The daily deal: its setup, its days, and what a presenter is given of them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from msgspec import Struct

from bot.features.duplicate.values import Line
from bot.features.standings.values.seasons import Season
from engine.game import Game
from engine.games import GAMES

# The kinds of job. They are stored, so a released one keeps its name.
DAILY_TURN = "daily turn"
DAILY_SCORE = "daily score"
DAILY_EXPERT = "daily expert"
DAILY_REPLIES = "daily replies"


class DailySetup(Struct, kw_only=True):
    """Stored as JSON. A new field needs a default, and a released one keeps its name."""

    is_on: bool = False
    """Each day is dealt unasked, and posted."""
    is_on_request: bool = False
    """No moderator has turned it on or off: a day is dealt when a member asks, and not posted."""
    channel_id: int = 0
    games: list[str] = []
    """They take turns, a day each."""
    turns_at: int = 0
    """When one day gives way to the next, in minutes after the server's midnight."""


class DayOpened(Struct, frozen=True, tag="day_opened"):
    """News for the server's outbox, as is `DayScored`."""

    day_id: int


class DayScored(Struct, frozen=True, tag="day_scored"):
    day_id: int


@dataclass(slots=True)
class Day:
    id: int
    guild_id: int
    number: int
    season: int
    game_key: str
    seats: int
    closes_at: float
    is_scored: bool = False

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.game_key]


@dataclass(slots=True)
class Attempt:
    """`streak` is 0 until all deals are played. An erased attempt only prevents a second."""

    day_id: int
    user_id: int
    name: str
    streak: int = 0
    was_shared: bool = False
    is_erased: bool = False
    percent: float | None = None


class DayLine(NamedTuple):
    """`margins` holds the finished deals by number, and is empty where it would spoil them."""

    place: int
    user_id: int
    name: str
    percent: float
    streak: int
    margins: dict[int, float]


@dataclass(frozen=True, slots=True)
class DayBoard:
    """`own` and `expert` are the asker's comparison, and `previous` is the last day before."""

    day: Day
    lines: list[DayLine]
    own: DayLine | None
    expert: DayLine | None
    previous: Day | None


class SeasonLine(NamedTuple):
    place: int
    user_id: int
    name: str
    points: float
    days: int


@dataclass(frozen=True, slots=True)
class SeasonTable:
    day: Day
    season: Season
    lines: list[SeasonLine]
    previous: Day | None
    """The last day of the season before."""


@dataclass(frozen=True, slots=True)
class RevealedDeal:
    """A deal of a closed day: everybody's cards, and the play that did best."""

    day: Day
    best: Attempt
    margin: float
    line: Line
