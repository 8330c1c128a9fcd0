"""All that one seat knows of a deal: the only thing that a computer player is given."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from engine.deal import Scores, View
from engine.errors import BadInput
from engine.events import Event, Events, Moved, MovedUnseen, Revealed
from engine.game import Game
from engine.history import History
from engine.moves import Move, Seat


@dataclass(frozen=True, slots=True)
class Knowledge:
    """A seat's view of the deal before its first move and now, and the events seen in between.

    It can be pickled for a worker process, and holds nothing that the seat may not see.
    """

    game: Game[Any] = field(compare=False)
    seat: Seat
    opening: View[Any]
    events: Events
    view: View[Any]

    @staticmethod
    def of(history: History, seat: Seat, totals: Scores | None = None) -> "Knowledge":
        """Return what a seat knows of a deal.

        Pass the match's current `totals` when deals run side by side, as they may have changed
        since this one was dealt.
        """
        events = (event for step in history.steps() for event in step.events)
        knowledge = Knowledge.witnessed(history, seat, events)
        if totals is None:
            return knowledge
        place = replace(knowledge.view.place, totals=totals)
        return replace(knowledge, view=replace(knowledge.view, place=place))

    @staticmethod
    def witnessed(history: History, seat: Seat, events: Iterable[Event]) -> "Knowledge":
        """Like `of`, but take the deal's events so far instead of replaying it."""
        return Knowledge(
            game=history.game,
            seat=seat,
            opening=history.game.start(history.deal.setup).view(seat),
            events=tuple(event for event in events if event.is_seen_by(seat)),
            view=history.deal.view(seat),
        )

    def choices(self) -> tuple[Move, ...]:
        """Return the legal moves, or raise `BadInput` if there are none to choose from."""
        if not self.view.legal:
            raise BadInput(f"seat {self.seat} has no move to make")
        return self.view.legal

    def moves(self) -> list[tuple[Seat, Move | None]]:
        """List the moves made so far, with `None` for each that is still a secret."""
        moves: list[tuple[Seat, Move | None]] = []
        for event in self.events:
            if isinstance(event, Moved):
                moves.append((event.seat, event.move))
            elif isinstance(event, MovedUnseen) and event.seat != self.seat:
                moves.append((event.seat, None))
            elif isinstance(event, Revealed):
                choices = dict(event.choices)
                moves[-len(choices) :] = [(s, choices[s]) for s, _ in moves[-len(choices) :]]
        return moves

    def settled_moves(self) -> list[tuple[Seat, Move | None]]:
        """List the moves made before the sealed step that is open, if there is one."""
        moves = self.moves()
        return moves[: len(moves) - len(self.view.chosen)]
