"""Early decisions: moves that a seat queues before its turn, and when they are made."""

from typing import Any, NamedTuple

from engine.cards import Cards
from engine.deal import View
from engine.moves import Move, play

LOWEST = Move("play", word="lowest")
"""Queued to play the lowest card of the suit led. It is never a legal move itself."""

OVER = "over"
"""The stage of a finished deal, in every game."""


class Prospect(NamedTuple):
    """A stage that is still ahead of a seat, and the moves that it can queue for it."""

    stage: str
    moves: tuple[Move, ...]


def as_legal(view: View[Any], queued: Move) -> Move | None:
    """Return the legal move that a queued one stands for now, if there is one."""
    if queued == LOWEST:
        following = view.ranking.following(view.hand, view.led)
        if not following:
            return None
        queued = play(min(following, key=view.ranking.strength))
    return queued if queued in view.legal else None


def read_queued(text: str) -> Move:
    """Read back what `str` made of a queued move, or raise `BadInput`."""
    return LOWEST if text.lower().split() == str(LOWEST).split() else Move.parse(text)


def trick_stage(number: int) -> str:
    return f"trick {number}"


def plays_of(cards: Cards) -> tuple[Move, ...]:
    # Two Jokers in one hand are one move.
    return tuple(map(play, dict.fromkeys(cards)))


def next_card(view: View[Any], hand_size: int) -> tuple[Prospect, ...]:
    """Return the prospect of a seat's next card, in a game whose tricks are played in turn.

    There is none while the seat is asked for a card, or has none left to play.
    """
    is_asked = any(move.verb == "play" for move in view.legal)
    if is_asked or not view.hand or view.scores is not None:
        return ()
    # A seat that has yet to discard holds more than it will play.
    played = max(0, hand_size - len(view.hand))
    return (Prospect(trick_stage(played + 1), (*plays_of(view.hand), LOWEST)),)
