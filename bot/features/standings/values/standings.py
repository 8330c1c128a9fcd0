"""Ratings, and the boards on which members stand."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from bot.features.standings.ratings import FIRST_RATING
from bot.features.standings.values.seasons import Minimums, Season
from engine.games import GAMES

PROVISIONAL_GAMES = 10
EVERY_GAME = "*"
PAIRED_GAMES = [key for key, game in GAMES.items() if any(map(game.has_partners, game.seat_counts))]

# The kinds of job that standings give rise to; the subject of each is a server. They sort before
# those of tables, because a table's last move schedules them first and rows are locked in order.
PINNED_BOARD = "board"
CALENDAR = "board calendar"
CHAMPION = "board champion"
BULLETINS = "board bulletins"
PAR = "board par"
RECOUNT = "board recount"
SKILL = "board skill"
"""Its part is a season."""


class Contest(StrEnum):
    RATINGS = auto()
    PAIRS = auto()
    PRACTICE = auto()
    CHALLENGES = auto()


RATED_CONTESTS = (Contest.RATINGS, Contest.CHALLENGES)


class Board(NamedTuple):
    contest: Contest
    game: str = EVERY_GAME

    @property
    def key(self) -> str:
        return f"{self.contest} {self.game}"

    @staticmethod
    def of(key: str) -> "Board":
        contest, game = key.split()
        return Board(Contest(contest), game)


# A recount holds these two by the hundred thousand. If the garbage collector tracked them, each of
# its full passes would stop every table for a good part of a second.
class StandingKey(Struct, frozen=True, gc=False):
    """Identifies a standing. For a pair, `user_id` is the lower id and `partner_id` the higher."""

    season: int
    board: str
    user_id: int
    partner_id: int = 0


class Standing(Struct, gc=False):
    """A member's or a pair's figures on one board in one season.

    `points` orders the board: a rating's distance from the first, a pair's wins less its losses,
    or the wins in practice. `counted` is the games, each at its weight.
    """

    points: float = 0.0
    skill: float = 0.0
    certainty: float = 0.0
    games: int = 0
    wins: int = 0
    counted: float = 0.0
    played_at: float = 0.0

    @property
    def rating(self) -> int:
        return FIRST_RATING + round(self.points)

    @property
    def is_provisional(self) -> bool:
        return self.counted < PROVISIONAL_GAMES


class Line(NamedTuple):
    """A line of a board: one member or a pair. Equal points share a place."""

    place: int
    user_ids: tuple[int, ...]
    standing: Standing


class Title(NamedTuple):
    """A place on the podium of a closed season, in one game or in all together."""

    season: int
    game: str
    user_id: int
    place: int
    rating: int


@dataclass(frozen=True, slots=True)
class Page:
    """A page of a board, counted from 1, as one member sees it. Without a season, of all time.

    `own` is the asker's line, wherever it is, and `lacking` what they still need to qualify.
    """

    board: Board
    season: Season | None
    number: int
    pages: range
    lines: list[Line]
    names: dict[int, str]
    titles: list[Title]
    own: Line | None
    lacking: Minimums | None
    is_asker_hidden: bool
    is_being_recounted: bool
