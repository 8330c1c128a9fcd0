"""Putting a pack into random order."""

from functools import cache
from random import Random

from engine.cards import Cards


def shuffled(pack: Cards, rng: Random) -> Cards:
    """Return the cards as `rng.shuffle` would leave them, by the same draws, in half the time."""
    cards, draw = [*pack], rng.getrandbits
    for last, bits in _swaps(len(cards)):
        other = draw(bits)
        # Drawing again keeps all places equally likely, which taking a remainder would not.
        while other > last:
            other = draw(bits)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)


@cache
def _swaps(size: int) -> tuple[tuple[int, int], ...]:
    """Return the places that a Fisher-Yates shuffle fills, each with the bits drawn for it."""
    return tuple((last, (last + 1).bit_length()) for last in reversed(range(1, size)))
