"""What everybody sees of a deal of Minimisère. Only the hands are hidden."""

from dataclasses import dataclass

from engine.cards import Card
from engine.moves import Seat
from engine.tricks import Play, Trick


@dataclass(frozen=True, slots=True)
class Detail:
    """`faced` is the card left over, which leads to trick one. `bidders` are in order of play."""

    faced: Card | None
    bidders: tuple[Seat, ...]
    trick: tuple[Play, ...]
    tricks: tuple[Trick, ...]

    @property
    def faced_leads(self) -> bool:
        return self.faced is not None and not self.tricks
