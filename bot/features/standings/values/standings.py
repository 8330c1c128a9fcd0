"""Ratings, and the boards on which members stand."""

from dataclasses import dataclass
from math import floor
from typing import NamedTuple

from msgspec import Struct

from bot.features.standings.ratings import FIRST_RATING
from bot.features.standings.values.contests import EVERY_GAME, RATED_CONTESTS, Contest
from bot.features.standings.values.seasons import Minimums, Season, Terms

PROVISIONAL_GAMES = 10
SKILL_UNIT = 0.01
"""A skill board's figures count hundredths of a point a deal."""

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
    the wins in practice, skill, or a sum. `counted` is the games, each at its weight.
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
        return FIRST_RATING + whole(self.points)

    @property
    def full_games(self) -> int:
        # Rounded first, because three games at a third each must make a whole one.
        return floor(round(self.counted, 6))

    @property
    def is_provisional(self) -> bool:
        return self.full_games < PROVISIONAL_GAMES


def whole(points: float) -> int:
    """Round points as they are shown and ranked. A half goes up, as the boards' SQL assumes."""
    return floor(points + 0.5)


def figure_of(contest: Contest, points: float) -> int:
    """Return the number that a board shows for a standing's points."""
    return whole(points) + (FIRST_RATING if contest in RATED_CONTESTS else 0)


def shown_figure(contest: Contest, figure: int) -> float:
    return round(figure * SKILL_UNIT, 2) if contest is Contest.SKILL else figure


class Line(NamedTuple):
    """A line of a board: one member or a pair. Those who show the same figure share a place."""

    place: int
    user_ids: tuple[int, ...]
    standing: Standing


class Title(NamedTuple):
    """A place on the podium of a closed season, in one game or, as `EVERY_GAME`, overall."""

    season: int
    game: str
    user_id: int
    place: int
    figure: int


class Prospect(NamedTuple):
    """What keeps a member from a podium. `lacking` counts the games and opponents still needed."""

    lacking: Minimums
    is_barred: bool
    lacks_a_win: bool
    is_last: bool

    @property
    def is_qualified(self) -> bool:
        return not any((*self.lacking, self.is_barred, self.lacks_a_win, self.is_last))


@dataclass(frozen=True, slots=True)
class Page:
    """A page of a board, counted from 1, as one member sees it. Without a season, of all time.

    `own` is the asker's line, wherever it is. `prospect` is their way to the podium, if this
    board decides one that is still open, and `terms` are those of the season.
    """

    board: Board
    season: Season | None
    terms: Terms
    number: int
    pages: range
    lines: list[Line]
    has_gaps: bool
    names: dict[int, str]
    titles: list[Title]
    own: Line | None
    prospect: Prospect | None
    is_asker_hidden: bool
    is_being_recounted: bool
