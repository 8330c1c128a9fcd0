"""What one seat, or a spectator, sees of a deal of Squint."""

from dataclasses import dataclass
from enum import StrEnum, auto

from engine.cards import Cards
from engine.games.squint.contract import Contract
from engine.tricks import Play, Trick


class Phase(StrEnum):
    SHOW = auto()
    CHOOSE = auto()
    """The soloist takes the squint, or announces without it."""
    DISCARD = auto()
    ANNOUNCE = auto()
    PLAY = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Detail:
    """`shown` holds the bid-cards by seat, once all are revealed.

    `picked_up` and `discarded` are the viewer's own. Nobody else ever sees them, not even after
    the deal, except that one player's discards may be the next one's pick-up.
    """

    phase: Phase
    shown: Cards
    contract: Contract | None
    picked_up: Cards
    discarded: Cards
    trick: tuple[Play, ...]
    tricks: tuple[Trick, ...]
