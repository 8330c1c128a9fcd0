"""All that one seat knows of a deal: the only thing that a computer player is given."""

from dataclasses import dataclass, field, replace
from typing import Any

from engine.deal import Scores, View
from engine.events import Events
from engine.game import Game
from engine.history import History
from engine.moves import Seat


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
        """`totals` are the match's present ones, which move on when deals run side by side."""
        view = history.deal.view(seat)
        if totals is not None:
            view = replace(view, place=replace(view.place, totals=totals))
        events = (event for step in history.steps() for event in step.events)
        return Knowledge(
            game=history.game,
            seat=seat,
            opening=history.game.start(history.deal.setup).view(seat),
            events=tuple(event for event in events if event.is_seen_by(seat)),
            view=view,
        )
