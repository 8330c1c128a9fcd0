"""What moves cause, and who may know of it. A game adds events of its own beside its rules."""

from dataclasses import dataclass, field
from typing import ClassVar, Final

from engine.cards import Cards
from engine.moves import Move, Seat
from engine.sealed import Choices
from engine.tricks import Trick

Audience = frozenset[Seat] | None
EVERYONE: Final = None


def only(*seats: Seat) -> Audience:
    return frozenset(seats)


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened. The audience has no default: nothing is public by oversight."""

    audience: Audience = field(kw_only=True)
    ends_trick: ClassVar[bool] = False

    def is_seen_by(self, seat: Seat | None) -> bool:
        """Tell whether a seat, or a spectator for `None`, may know of this."""
        return self.audience is EVERYONE or seat in self.audience


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """A seat made a move: a call or a card for all to see, a discard or a choice for itself."""

    seat: Seat
    move: Move


@dataclass(frozen=True, slots=True)
class MovedUnseen(Event):
    """What the others learn of a face-down discard or a sealed choice: only who made it."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Revealed(Event):
    """The choices of a sealed step are shown together."""

    choices: Choices


@dataclass(frozen=True, slots=True)
class PickedUp(Event):
    seat: Seat
    cards: Cards


@dataclass(frozen=True, slots=True)
class TrickWon(Event):
    number: int
    trick: Trick
    ends_trick: ClassVar[bool] = True


Events = tuple[Event, ...]


def in_secret(seat: Seat, move: Move) -> Events:
    """Return the events of a legal move whose content only its maker may know."""
    return Moved(seat, move, audience=only(seat)), MovedUnseen(seat, audience=EVERYONE)
