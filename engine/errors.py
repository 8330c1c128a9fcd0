"""The ways in which the engine refuses something."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.cards import Card, Suit


class BadInput(ValueError):
    """A card, move, option or record that cannot be read or cannot be true."""


class Reason(StrEnum):
    DEAL_OVER = auto()
    OUT_OF_TURN = auto()
    SITTING_OUT = auto()
    NOT_NOW = auto()
    NOT_IN_HAND = auto()
    MUST_FOLLOW_SUIT = auto()


@dataclass(eq=False)
class IllegalMove(Exception):
    """A readable move that the rules forbid. It carries facts; presenters choose the words.

    A game may bring reasons of its own, in an enum beside its rules.
    """

    reason: StrEnum
    card: "Card | None" = None
    suit: "Suit | None" = None

    def __str__(self) -> str:
        words = self.reason.value.replace("_", " ")
        return f"{words} ({self.suit.name.lower()})" if self.suit else words


def quoted(text: object) -> str:
    """Return somebody's input, cut short and escaped, for use in an error message."""
    shown = repr(text)
    return shown if len(shown) <= 40 else f"{shown[:39]}…"
