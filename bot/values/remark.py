"""What players can say to each other. The bot relays no free text, which nobody could moderate.

These are stored as JSON. A new field needs a default, and a released one keeps its name.
"""

from enum import StrEnum, auto

from msgspec import Struct


class Phrase(StrEnum):
    """None is about cards or advises a move."""

    NICE = auto()
    THANKS = auto()
    SORRY = auto()
    GOOD_GAME = auto()
    BACK_SOON = auto()


class Remark(Struct, frozen=True, tag="remark"):
    """`moves` is how many the speaker had made."""

    user_id: int
    phrase: Phrase
    said_at: float
    moves: int
