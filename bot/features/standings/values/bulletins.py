"""What a server is told unasked: a season's podium, the warning before it, and the week's news."""

from collections import Counter
from dataclasses import dataclass

from bot.features.standings.values.seasons import Minimums, Season
from bot.features.standings.values.standings import Page, Title


@dataclass(frozen=True, slots=True)
class Podium:
    season: Season
    titles: list[Title]
    names: dict[int, str]


@dataclass(frozen=True, slots=True)
class LastCall:
    season: Season
    minimums: Minimums
    board: Page


@dataclass(frozen=True, slots=True)
class Digest:
    """A week's finished games by game, and by member the most played and the most gained."""

    until: float
    games: Counter[str]
    busiest: list[tuple[str, int]]
    climbers: list[tuple[str, int]]
    board: Page


Bulletin = Podium | LastCall | Digest
