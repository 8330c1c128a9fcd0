"""A club whose members' true skills are known, and the results of their games."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from benchmarks.ladder.luck import Luck
from bot.features.standings.values.results import Entry, Kind, Result, Role
from bot.values.clock import DAY
from bot.values.variants import Variant
from engine.deal import Scores
from engine.game import Game

SEASON = 30 * DAY


class Community:
    def __init__(self, game: Game[Any], luck: Luck, rng: Random, size: int = 24) -> None:
        self.game, self.luck, self.rng = game, luck, rng
        self.key = Variant.of(game, luck.seats).key
        self.skills = {user_id: rng.gauss(0, 1) for user_id in range(1, size + 1)}
        self._ids = list(self.skills)

    def by_skill(self) -> list[int]:
        """Return the members, the strongest first."""
        return sorted(self.skills, key=lambda user_id: -self.skills[user_id])

    def games(self, each: int, *, over: float = SEASON) -> Iterator[Result]:
        """Seat members at random, until they have played so many games each on average."""
        seats = self.luck.seats
        count = each * len(self.skills) // seats
        for number in range(count):
            yield self.play(self.rng.sample(self._ids, seats), over * number / count)

    def play(self, seated: Sequence[int], at: float, *, is_thrown: bool = False) -> Result:
        """Decide a game by skill and luck. One that is thrown goes to the first seat's side."""
        sides = self.game.sides(len(seated))
        form = {
            side: sum(self.skills[seated[seat]] for seat in side)
            + self.rng.gauss(0, self.luck.noise)
            for side in sides
        }
        order = sorted(sides, key=lambda side: (not (is_thrown and 0 in side), -form[side]))
        entries = [
            Entry(seated[seat], seat, side[0], Role.PLAYED, place, has_won=place == 1)
            for place, side in enumerate(order, 1)
            for seat in side
        ]
        scores = tuple(len(sides) - e.place for e in sorted(entries, key=lambda e: e.seat))
        return result_of(self.key, at, scores, round(self.luck.deals_a_game), entries)


def result_of(key: str, at: float, scores: Scores, deals: int, entries: list[Entry]) -> Result:
    """Return the result of a rated game in the first season, which was played to its end."""
    return Result(
        table_id=0,
        guild_id=0,
        number=0,
        season=1,
        game=key,
        kind=Kind.RATED,
        ended_at=at,
        scores=scores,
        deals=deals,
        is_finished=True,
        is_arranged=False,
        is_void=False,
        entries=tuple(sorted(entries, key=lambda entry: entry.seat)),
    )
