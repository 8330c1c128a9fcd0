"""Who sits where: partners and opponents repeated as little as a bounded search can manage.

The best seating for one round can leave none without repeats for a later one. So a small league
has its remaining rounds arranged together, although only the first of them is used.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import exp
from random import Random

from bot.features.leagues.values import Seating, Unit
from engine.moves import Seat

_STEPS = 30_000
_MOST_PLACES_AHEAD = 120
_START_TEMPERATURE = 0.6
_SAME_PARTNER = 8
_SAME_OPPONENT = 1
_WITH_COMPUTERS = 40
_AVOIDED = 100_000

_Meeting = tuple[int, int, int]
"""Two entrants, or -1 for computers, and how much it weighs if they meet like this again."""


@dataclass(frozen=True, slots=True)
class SeatingProblem:
    """Who is to be seated, and who has met before. `sides` are a table's seats by partnership.

    `apart` holds the pairs of entrants who avoid each other, none of them within one unit.
    """

    units: tuple[Unit, ...]
    sides: tuple[tuple[Seat, ...], ...]
    has_byes: bool
    earlier: tuple[tuple[int | None, ...], ...]
    earlier_byes: tuple[int, ...]
    rounds_left: int
    apart: frozenset[tuple[int, int]] = frozenset()


@dataclass(frozen=True, slots=True)
class RoundSeating:
    seatings: list[Seating]
    byes: list[int]


def seat_round(problem: SeatingProblem, rng: Random) -> RoundSeating:
    """Seat the next round. Where nothing else keeps two members apart, a table is added."""
    extra_tables = 0
    while _breaks_avoidance(seated := _seat(problem, extra_tables, rng), problem.apart):
        extra_tables += 1
    return seated


def _breaks_avoidance(seated: RoundSeating, apart: frozenset[tuple[int, int]]) -> bool:
    pairs = (combinations(sorted(_people(seating)), 2) for seating in seated.seatings)
    return not all(map(apart.isdisjoint, pairs))


def _seat(problem: SeatingProblem, extra_tables: int, rng: Random) -> RoundSeating:
    search = _Search(problem)
    ahead = min(problem.rounds_left, max(1, _MOST_PLACES_AHEAD // len(problem.units)))
    rounds = list(_line_ups(problem, search.units_a_table, ahead, extra_tables, rng))
    line_up = search.improved([playing for playing, _ in rounds], rng)[0]
    seatings = [search.seating(line_up, at) for at in range(0, len(line_up), search.units_a_table)]
    return RoundSeating([seating for seating in seatings if _people(seating)], rounds[0][1])


def _line_ups(
    problem: SeatingProblem, size: int, rounds: int, extra_tables: int, rng: Random
) -> Iterator[tuple[list[Unit], list[int]]]:
    """Yield who plays each round, in a first order, and who has a bye.

    A bye goes to those who have had fewest, and among them to those who have played most. So does
    a seat with the computers, which all share the last table.
    """
    byes = Counter(problem.earlier_byes)
    games = Counter(number for seating in problem.earlier for number in _people(seating))
    with_computers = Counter(
        number for seating in problem.earlier if None in seating for number in _people(seating)
    )
    spare = len(problem.units) % size if problem.has_byes and len(problem.units) > size else 0
    empty = (spare - len(problem.units)) % size + extra_tables * size
    computers: list[Unit] = [(None,) * len(problem.units[0])] * empty
    for _ in range(rounds):
        units = rng.sample(problem.units, len(problem.units))
        units.sort(key=lambda unit: max((byes[n], -games[n]) for n in _people(unit)))
        resting = [number for unit in units[:spare] for number in _people(unit)]
        playing = rng.sample(units[spare:], len(units) - spare)
        playing.sort(key=lambda unit: -max(with_computers[n] for n in _people(unit)))
        full = len(playing) - len(playing) % size
        with_computers.update(number for unit in playing[full:] for number in _people(unit))
        playing = [*rng.sample(playing[:full], full), *playing[full:], *computers]
        byes.update(resting)
        games.update(number for unit in playing for number in _people(unit))
        yield playing, resting


class _Search:
    """Simulated annealing. Each repeat of a meeting costs more than the one before it."""

    def __init__(self, problem: SeatingProblem) -> None:
        self._apart = problem.apart
        self._order = [seat for side in problem.sides for seat in side]
        has_fixed_pairs = len(problem.units[0]) > 1
        self.units_a_table = len(self._order) // len(problem.units[0])
        partners = {pair for side in problem.sides for pair in combinations(sorted(side), 2)}
        self._pairs = [
            (*pair, _SAME_PARTNER if pair in partners else _SAME_OPPONENT)
            for pair in combinations(range(len(self._order)), 2)
            if not (has_fixed_pairs and pair in partners)
        ]
        self._met: dict[_Meeting, int] = {}
        for seating in problem.earlier:
            self._count(seating, 1)

    def seating(self, line_up: Sequence[Unit], at: int) -> Seating:
        """Return the table at which a place in a line-up is."""
        first = at - at % self.units_a_table
        listed = [number for unit in line_up[first : first + self.units_a_table] for number in unit]
        return [listed[self._order.index(seat)] for seat in range(len(listed))]

    def improved(self, line_ups: list[list[Unit]], rng: Random) -> list[list[Unit]]:
        size = self.units_a_table
        places = range(len(line_ups[0]))
        cost = sum(self._count(self.seating(up, at), 1) for up in line_ups for at in places[::size])
        best, least = [list(up) for up in line_ups], cost
        steps = min(_STEPS, 4 * (len(line_ups) * len(places)) ** 2)
        for step in range(steps):
            if not least:
                break
            line_up, one, other = rng.choice(line_ups), rng.choice(places), rng.choice(places)
            rise = self._swap(line_up, one, other)
            if rise > 0 and rng.random() >= exp(-rise / (_START_TEMPERATURE * (1 - step / steps))):
                self._swap(line_up, one, other)
            elif (cost := cost + rise) < least:
                best, least = [list(up) for up in line_ups], cost
        return best

    def _swap(self, line_up: list[Unit], one: int, other: int) -> int:
        """Exchange two places, and return by how much the cost rises."""
        tables = {at - at % self.units_a_table for at in (one, other)}
        rise = sum(self._count(self.seating(line_up, at), -1) for at in tables)
        line_up[one], line_up[other] = line_up[other], line_up[one]
        return rise + sum(self._count(self.seating(line_up, at), 1) for at in tables)

    def _count(self, seating: Sequence[int | None], sign: int) -> int:
        """Add a table's meetings or take them away, and return by how much the cost rises."""
        numbers = [-1 if number is None else number for number in seating]
        met, rise = self._met, 0
        for one, other, weight in self._pairs:
            low, high = numbers[one], numbers[other]
            if low > high:
                low, high = high, low
            if low < 0:
                continue
            before = met.get((low, high, weight), 0)
            met[low, high, weight] = before + sign
            rise += weight * (before if sign > 0 else 1 - before)
            if (low, high) in self._apart:
                rise += sign * _AVOIDED
        if None in seating:
            # Even a first time costs, since a table with a computer is not rated.
            for number in _people(seating):
                before = met.get((-1, number, _WITH_COMPUTERS), 0)
                met[-1, number, _WITH_COMPUTERS] = before + sign
                rise += _WITH_COMPUTERS * (before + 1 if sign > 0 else -before)
        return rise


def _people(numbers: Sequence[int | None]) -> list[int]:
    return [number for number in numbers if number is not None]
