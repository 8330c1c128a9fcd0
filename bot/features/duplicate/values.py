"""What a presenter is given of deals that several people play, each by themselves."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.values.member import Preferences
from bot.values.scene import Told
from engine.cards import Cards
from engine.deal import View
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Move

DEALS = 3
SEAT = 0
"""Where every member sits."""
EXPERT = 0
"""The user id under which the expert plays the deals, like any member."""


@dataclass(frozen=True, slots=True)
class Hand:
    """One deal of an attempt, from the member's seat. `missed` begins with their last move."""

    game: Game[Any]
    name: str
    view: View[Any]
    prompt: int
    is_asked: bool
    margin: float | None
    missed: tuple[Told, ...]
    barred: tuple[IllegalMove, ...]
    spent: Cards
    preferences: Preferences
    is_new_to_game: bool


class Asked(NamedTuple):
    """What a click adds to a hand. `objection` is why it changed nothing."""

    objection: Exception | None = None
    unconfirmed: Move | None = None
    has_details: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """How somebody played a deal, with everybody's cards."""

    game: Game[Any]
    hands: tuple[Cards, ...]
    redealt: tuple[Cards, ...]
    """The hands that the play ended with, if it had a redeal."""
    opening: View[Any]
    story: tuple[Told, ...]
    ending: View[Any]
