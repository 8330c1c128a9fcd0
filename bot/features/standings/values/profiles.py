"""What is shown of one member, and of past games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.features.standings.values.results import Entry, Result
from bot.features.standings.values.seasons import Season
from bot.features.standings.values.standings import Standing, Title
from bot.values.par import DealPar, Fortune
from bot.values.rating_change import RatingChange


class Career(NamedTuple):
    """A member at one game: their rated figures of all time, and their place in this season."""

    rated: Standing | None
    place: int | None
    practice: Standing | None
    challenges: Standing | None


class Companion(NamedTuple):
    """Games with a partner, won and lost; or against an opponent, ahead and behind."""

    name: str
    games: int
    wins: int
    losses: int


@dataclass(frozen=True, slots=True)
class Profile:
    """From `game` on, the fields are about that one game. Lists of games run from the oldest."""

    user_id: int
    name: str
    is_hidden: bool
    titles: list[tuple[Title, Season]]
    careers: dict[str, Career]
    game: str | None
    history: list[RatingChange]
    form: list[Entry]
    stats: Counter[str]
    fortune: Fortune
    partners: list[Companion]
    rivals: list[Companion]


@dataclass(frozen=True, slots=True)
class PastGames:
    """A page of results, counted from 1 and newest first. `changes` go by table, then member."""

    results: list[Result]
    names: dict[int, str]
    changes: dict[int, dict[int, RatingChange]]
    number: int = 1
    has_more: bool = False
    unseen: int = 0
    """How many games among these are left out, because the asker may not see them."""
    pars: Sequence[DealPar] = ()
    """Those of a single game's deals, once they are known."""
