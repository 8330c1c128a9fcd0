"""What a seat knows of a deal of Euchre, beyond what every game shows."""

from dataclasses import dataclass
from enum import Enum, auto

from engine.cards import Card
from engine.events import Event
from engine.games.euchre.contract import Contract
from engine.moves import Move, Seat
from engine.tricks import Play, Trick

Calls = tuple[tuple[Seat, Move], ...]


class Phase(Enum):
    ROUND_ONE = auto()
    ROUND_TWO = auto()
    BLIND_CALL = auto()
    """A Joker is turned up, and the dealer names trumps without having seen their hand."""
    EXCHANGE = auto()
    LONE_CALL = auto()
    """The dealer, having named trumps blind, says whether they go alone."""
    DEFENCE = auto()
    PLAY = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Detail:
    """`calls` holds all that was said aloud, in order, and only the dealer knows `discarded`."""

    phase: Phase
    upcard: Card
    calls: Calls
    contract: Contract | None
    dealer_took_upcard: bool
    discarded: Card | None
    current: tuple[Play, ...]
    tricks: tuple[Trick, ...]


@dataclass(frozen=True, slots=True)
class TurnedDown(Event):
    """Nobody ordered the upcard, so its suit cannot be trumps."""

    upcard: Card
