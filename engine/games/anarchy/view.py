"""What can be seen of a deal of Anarchy, and the events that are particular to it."""

from dataclasses import dataclass
from typing import ClassVar

from engine.cards import JOKER, Card, Cards
from engine.events import Event
from engine.games.anarchy.scoring import Bid
from engine.games.anarchy.tricks import SharedTrick
from engine.moves import Seat


@dataclass(frozen=True, slots=True)
class Detail:
    """The table. It is the same for everybody: only hands and sealed choices are private."""

    bids: tuple[Bid, ...]
    """By seat. Empty until they are shown, and in a deal that is not played."""
    quitters: tuple[Seat, ...]
    tricks: tuple[SharedTrick, ...]
    won: tuple[Cards, ...]
    """By seat. The Joker here is the bomb."""
    faced: Card | None
    """The card dealt face up, until somebody wins it."""
    turned: Card | None
    """The undealt card that is there to be won: the faced card, if it has replaced the Joker."""
    face_down: int
    """How many undealt cards have not been turned."""

    @property
    def is_joker_faced(self) -> bool:
        return self.faced is JOKER

    @property
    def is_joker_turned(self) -> bool:
        """Whether the Joker came up among the undealt cards and lies with the faced card."""
        return self.turned is not None and self.turned is self.faced


@dataclass(frozen=True, slots=True)
class TrickShared(Event):
    number: int
    trick: SharedTrick
    ends_trick: ClassVar[bool] = True


@dataclass(frozen=True, slots=True)
class TurnedUp(Event):
    """An undealt card was turned. If it is the Joker, the faced card is its `replacement`."""

    card: Card
    replacement: Card | None
