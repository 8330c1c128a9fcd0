"""The emoji that stand for cards: which there are, and what they are called.

A screen reader, a notification and a client without images all give an emoji's name, so a name
is the card in words.
"""

from collections.abc import Mapping
from typing import NamedTuple

from bot.present.pictures.cards import ART_VERSION, colour_of
from engine.cards import Card, Rank, pack_of

_CARDS = pack_of((rank for rank in Rank if rank is not Rank.JOKER), jokers=1)


class Face(NamedTuple):
    card: Card
    four_colours: bool

    @property
    def name(self) -> str:
        """`jack_of_clubs_v1`, with a `c` after it if the four-colour pack shows it otherwise."""
        rank, suit = self.card.rank, self.card.suit
        index = rank.name.lower() if rank >= Rank.JACK else rank.value
        differs = colour_of(self.card, self.four_colours) != colour_of(self.card, False)
        words = f"{index}_of_{suit.name.lower()}" if suit else index
        return f"{words}_v{ART_VERSION}{'c' * differs}"


def pack(four_colours: bool) -> list[Face]:
    return [Face(card, four_colours) for card in _CARDS]


def markup(ids: Mapping[str, int], four_colours: bool) -> dict[str, str]:
    """Return each card's emoji by its notation, or none unless the whole pack has its ids."""
    names = {str(face.card): face.name for face in pack(four_colours)}
    if not ids.keys() >= set(names.values()):
        return {}
    return {card: f"<:{name}:{ids[name]}>" for card, name in names.items()}
