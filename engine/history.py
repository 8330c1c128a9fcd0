"""A deal together with the moves that led to it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from engine.deal import Deal, Setup, ThrownIn
from engine.events import Events
from engine.game import Game
from engine.moves import Move, Seat

Moves = tuple[tuple[Seat, Move], ...]


class Step(NamedTuple):
    """One move, with the deal on either side of it."""

    before: Deal[Any]
    seat: Seat
    move: Move
    after: Deal[Any]
    events: Events


def replay(deal: Deal[Any], moves: Iterable[tuple[Seat, Move]]) -> Iterator[Step]:
    """Make the moves one after another. An illegal one raises `IllegalMove`."""
    for seat, move in moves:
        after, events = deal.apply(seat, move)
        yield Step(deal, seat, move, after, events)
        deal = after


@dataclass(frozen=True, slots=True)
class History:
    """A deal as it stands, and all that is needed to rebuild it."""

    game: Game[Any]
    moves: Moves
    deal: Deal[Any]

    @staticmethod
    def of(game: Game[Any], setup: Setup, moves: Moves = ()) -> "History":
        deal = game.start(setup)
        for seat, move in moves:
            deal, _ = deal.apply(seat, move)
        return History(game, moves, deal)

    @property
    def number(self) -> int:
        return self.deal.setup.place.number

    def steps(self) -> Iterator[Step]:
        return replay(self.game.start(self.deal.setup), self.moves)

    @property
    def earlier_moves(self) -> Moves:
        """The moves of the deals that were thrown in before this one."""
        return tuple(move for deal in self.deal.setup.thrown_in for move in deal.moves)

    @property
    def all_moves(self) -> Moves:
        """The moves of `all_steps`. A redeal only ever adds to them, so an index stays good."""
        return (*self.earlier_moves, *self.moves)

    @property
    def redeals(self) -> int:
        return len(self.deal.setup.thrown_in)

    def all_steps(self) -> Iterator[Step]:
        """Yield the steps of the deals that were thrown in, and then this one's."""
        setup = self.deal.setup
        for index, deal in enumerate(setup.thrown_in):
            yield from replay(self.game.start(setup.earlier(index)), deal.moves)
        yield from self.steps()

    def dealt_again(self, rng: Random) -> "History":
        """Return the deal that takes the place of this one, which was thrown in."""
        old = self.deal.setup
        new = self.game.shuffle(old.rules, old.dealer, old.place, rng)
        thrown_in = (*old.thrown_in, ThrownIn(old.hands, old.table, self.moves))
        return History.of(self.game, replace(new, revision=old.revision, thrown_in=thrown_in))

    def prompt(self, seat: Seat) -> int:
        """Count the decisions of a seat that are final.

        The number names the question that the seat faces now or will face next. It stands
        through a sealed step, whoever chooses or revises, and moves on with the reveal. It
        counts on over a redeal.
        """
        return sum(mover == seat for mover, _ in self.all_moves) - self._is_revising(seat)

    def after(self, seat: Seat, move: Move) -> tuple["History", Events]:
        """Make a move. A revised choice takes the place of the one before it."""
        deal, events = self.deal.apply(seat, move)
        if self._is_revising(seat):
            at = max(index for index, (mover, _) in enumerate(self.moves) if mover == seat)
            moves = (*self.moves[:at], (seat, move), *self.moves[at + 1 :])
        else:
            moves = (*self.moves, (seat, move))
        return History(self.game, moves, deal), events

    def _is_revising(self, seat: Seat) -> bool:
        return self.deal.sealed is not None and seat in self.deal.sealed.chosen
