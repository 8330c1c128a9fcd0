"""Minimisère's packs: one for each number of players, dealt out to the last card or all but one."""

from engine.cards import Card, Cards, Rank, pack_of

HAND_SIZE = 5

_ALWAYS = (Rank.ACE, Rank.KING, Rank.QUEEN, Rank.JACK, Rank.TWO)
PACKS: dict[int, Cards] = {
    4: pack_of(_ALWAYS, jokers=1),
    5: pack_of((*_ALWAYS, Rank.TEN), jokers=1),
    6: pack_of((*_ALWAYS, Rank.TEN, Rank.NINE), jokers=2),
    7: pack_of((*_ALWAYS, Rank.TEN, Rank.NINE, Rank.EIGHT, Rank.SEVEN)),
}


def wins_when_led(card: Card) -> bool:
    """Tell whether leading a card takes the trick, whatever the others hold."""
    return card.rank in (Rank.ACE, Rank.TWO, Rank.JOKER)
