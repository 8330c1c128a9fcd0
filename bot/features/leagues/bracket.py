"""A cup's bracket, worked out afresh from its draw and its tables' results.

A *heat* is one table of one round, and each two heats feed one of the next round. The better half
of a table goes through: one side of two or three, two of four or five. Only one wins the final.
"""

from enum import Enum, auto
from typing import NamedTuple

from bot.features.leagues.values import Fixture, League, Position, Round, Unit


class Fate(Enum):
    THROUGH = auto()
    BYE = auto()
    """Through without playing, for want of opponents."""
    BEATEN = auto()
    RESIGNED = auto()
    ABSENT = auto()


class TieBreak(Enum):
    COUNT_BACK = auto()
    SEED = auto()


class Side(NamedTuple):
    """An entrant or a pair in one heat. Seeds count from 1. `fate` is `None` until known."""

    seed: int
    unit: Unit
    total: int | None = None
    fate: Fate | None = None

    @property
    def is_through(self) -> bool:
        return self.fate in (Fate.THROUGH, Fate.BYE)

    @property
    def is_out(self) -> bool:
        return self.fate is not None and not self.is_through

    def is_lost(self, position: Position) -> bool:
        """Tell whether it is out or, given how one of its players stands, is bound to be."""
        is_single = sum(number is not None for number in self.unit) == 1
        is_given_up = position is Position.RESIGNED or (
            is_single and position is Position.FORFEITED
        )
        return self.is_out or is_given_up


class Heat(NamedTuple):
    """`sides` are those known so far. It `is_drawn` once no more can come."""

    sides: tuple[Side, ...]
    is_drawn: bool = True
    table_id: int | None = None
    tie_break: TieBreak | None = None

    @property
    def is_decided(self) -> bool:
        return self.is_drawn and all(side.fate for side in self.sides)


Bracket = list[list[Heat]]
"""The heats of each round, from top to bottom."""


def sides_a_table(league: League) -> int:
    return len(league.game.sides(league.plan.seats))


def going_through(league: League, *, is_final: bool = False) -> int:
    return 1 if is_final else sides_a_table(league) // 2


def rounds_needed(league: League) -> int:
    tables = -(-len(league.draw) // sides_a_table(league))
    return (tables - 1).bit_length() + 1


def bracket_of(league: League, rounds: int | None = None) -> Bracket:
    """Return the whole bracket, with what is known of so many rounds: by default, of all."""
    played, heats, bracket = league.rounds[:rounds], _first_round(league), []
    for at in range(league.length):
        if at < len(played):
            through = going_through(league, is_final=len(heats) == 1)
            heats = [_played(heat, played[at], through) for heat in heats]
        bracket.append(heats)
        heats = [_fed_by(*pair) for pair in zip(heats[::2], heats[1::2], strict=False)]
    return bracket


def champion(bracket: Bracket) -> Side | None:
    return next((side for side in bracket[-1][0].sides if side.is_through), None)


def last_stand(bracket: Bracket, number: int) -> Side | None:
    """Return an entrant's side in the furthest heat that it has reached, if they were drawn."""
    sides = (side for heats in reversed(bracket) for heat in heats for side in heat.sides)
    return next((side for side in sides if number in side.unit), None)


def _first_round(league: League) -> list[Heat]:
    """Keep the best seeds apart for longest, and give them the byes and the weakest company."""
    count = 2 ** (league.length - 1)
    groups: list[list[Side]] = [[] for _ in range(count)]
    for at, unit in enumerate(league.draw):
        groups[at if at < count else -1 - at % count].append(Side(at + 1, unit))
    order = [0]
    while len(order) < count:
        order = [each for top in order for each in (top, 2 * len(order) - 1 - top)]
    return [Heat(tuple(groups[at])) for at in order]


def _fed_by(*feeders: Heat) -> Heat:
    sides = (Side(s.seed, s.unit) for heat in feeders for s in heat.sides if s.is_through)
    return Heat(tuple(sides), all(heat.is_decided for heat in feeders))


def _played(heat: Heat, round: Round, through: int) -> Heat:
    numbers = (number for side in heat.sides for number in side.unit if number is not None)
    fixture = next(filter(None, map(round.fixture_of, numbers)), None)
    if fixture is None:
        return Heat(
            tuple(
                side._replace(
                    fate=Fate.ABSENT if set(round.byes).isdisjoint(side.unit) else Fate.BYE
                )
                for side in heat.sides
            )
        )
    sides = [_at_table(side, fixture) for side in heat.sides]
    if fixture.totals is None:
        return Heat(tuple(sides), table_id=fixture.table_id)

    def merit(side: Side) -> tuple[int | None, list[int], int]:
        seat = _seats(side, fixture)[0]
        return side.total, [scores[seat] for scores in reversed(fixture.deals)], -side.seed

    left = sorted((side for side in sides if side.fate is None), key=merit, reverse=True)
    fates = {
        side.seed: Fate.THROUGH if at < through else Fate.BEATEN for at, side in enumerate(left)
    }
    tie_break = None
    if len(left) > through:
        last_in, first_out = map(merit, left[through - 1 : through + 1])
        if last_in[0] == first_out[0]:
            tie_break = TieBreak.SEED if last_in[1] == first_out[1] else TieBreak.COUNT_BACK
    decided = tuple(side._replace(fate=side.fate or fates[side.seed]) for side in sides)
    return Heat(decided, table_id=fixture.table_id, tie_break=tie_break)


def _at_table(side: Side, fixture: Fixture) -> Side:
    """Fill in a side's total, and its fate if that does not depend on the others."""
    seats = _seats(side, fixture)
    if not seats:
        return side._replace(fate=Fate.ABSENT)
    if fixture.totals is None:
        return side
    side = side._replace(total=fixture.totals[seats[0]])
    if seats[0] in fixture.resigned:
        return side._replace(fate=Fate.RESIGNED)
    if all(fixture.seating[seat] in fixture.forfeits for seat in seats):
        return side._replace(fate=Fate.ABSENT)
    return side


def _seats(side: Side, fixture: Fixture) -> list[int]:
    return [seat for seat, n in enumerate(fixture.seating) if n is not None and n in side.unit]
