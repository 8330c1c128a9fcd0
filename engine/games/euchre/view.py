"""What a seat knows of a deal of Euchre, beyond what every game shows."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from engine.cards import Card, Cards
from engine.events import Event
from engine.games.euchre.contract import Contract
from engine.moves import Move, Seat
from engine.tricks import Play, Trick

Calls = tuple[tuple[Seat, Move], ...]


class Phase(Enum):
    ROUND_ONE = auto()
    UNDER = auto()
    """A player who goes under lays down three cards, and then has their turn in round one."""
    ROUND_TWO = auto()
    BLIND_CALL = auto()
    """A Joker is turned up, and the dealer names trumps without having seen their hand."""
    EXCHANGE = auto()
    LONE_CALL = auto()
    """The dealer, having named trumps blind, says whether they go alone."""
    DEFENCE = auto()
    PLAY = auto()
    OVER = auto()


class FaceUp(NamedTuple):
    """Cards that a seat has shown to everybody."""

    seat: Seat
    cards: Cards


@dataclass(frozen=True, slots=True)
class Detail:
    """`calls` holds all that was said aloud but `under`. Only the dealer knows `discarded`."""

    phase: Phase
    upcard: Card
    calls: Calls
    contract: Contract | None
    dealer_took_upcard: bool
    discarded: Card | None
    current: tuple[Play, ...]
    tricks: tuple[Trick, ...]
    under: FaceUp | None = None
    """Who goes under, and the cards that they have laid down."""
    redeal: FaceUp | None = None
    """The hand for which this deal, or else the one in its place before, was thrown in."""


@dataclass(frozen=True, slots=True)
class TurnedDown(Event):
    """Nobody ordered the upcard, so its suit cannot be trumps."""

    upcard: Card


@dataclass(frozen=True, slots=True)
class WentUnder(Event):
    """A seat has laid down three cards, and taken three of the buried ones."""

    seat: Seat
    cards: Cards


@dataclass(frozen=True, slots=True)
class ThrewIn(Event):
    """A seat has shown a hand so poor that the cards are dealt again."""

    seat: Seat
    cards: Cards
