"""What moves ask for and cause, worked out once, so that making one costs little."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial

from engine.cards import JOKER, STANDARD_RANKS, Card, Suit, pack_of
from engine.events import EVERYONE, Events, Moved, PickedUp
from engine.games.euchre.bowers import RANKINGS
from engine.games.euchre.contract import SEATS, Contract, left_of
from engine.games.euchre.view import TurnedDown
from engine.moves import Move, Seat, discard, play
from engine.tricks import Play, Trick

_CARDS = (*pack_of(STANDARD_RANKS[-8:]), JOKER)

PLAYS = {card: play(card) for card in _CARDS}
DISCARDS = {card: discard(card) for card in _CARDS}
PLAYED: tuple[Mapping[Card, tuple[Play, Events]], ...] = tuple(
    {card: (Play(seat, card), (Moved(seat, PLAYS[card], audience=EVERYONE),)) for card in _CARDS}
    for seat in range(SEATS)
)
"""By seat and card: the play, and the event that tells of it."""


@dataclass(frozen=True, slots=True)
class Lead:
    """What a lead asks for: the moves that follow suit, and how high each card stands."""

    following: Mapping[Card, Move]
    heights: Mapping[Card, int]

    def trick(self, plays: tuple[Play, ...]) -> Trick:
        """Return the trick that these plays make, with its winner."""
        heights, head, best = self.heights, plays[0], -1
        for rival in plays:
            if (height := heights[rival.card]) > best:
                head, best = rival, height
        return tuple.__new__(Trick, (plays, head.seat))


def _leads(trumps: Suit) -> dict[Card, Lead]:
    ranking = RANKINGS[trumps]
    by_suit: dict[Suit | None, Lead] = {
        led: Lead(
            {card: PLAYS[card] for card in ranking.following(_CARDS, led)},
            {
                card: at
                for at, card in enumerate(sorted(_CARDS, key=partial(ranking.height, led=led)))
            },
        )
        for led in Suit
    }
    return {card: by_suit[ranking.suit_of(card)] for card in _CARDS}


LEADS = {trumps: _leads(trumps) for trumps in Suit}
"""By trump suit and the card led."""


@cache
def called(seat: Seat, call: Move) -> Moved:
    return Moved(seat, call, audience=EVERYONE)


@cache
def picked_up(dealer: Seat, upcard: Card) -> PickedUp:
    return PickedUp(dealer, (upcard,), audience=EVERYONE)


@cache
def turned_down(upcard: Card) -> TurnedDown:
    return TurnedDown(upcard, audience=EVERYONE)


@cache
def rotation(contract: Contract) -> tuple[Seat, ...]:
    """Return who plays after each seat."""
    return tuple(contract.first_playing(left_of(seat)) for seat in range(SEATS))
