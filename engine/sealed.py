"""Sealed steps, in which several seats choose at once and nobody learns what until all have."""

from dataclasses import dataclass

from engine.moves import Move, Seat

Choices = tuple[tuple[Seat, Move], ...]


@dataclass(frozen=True, slots=True)
class Sealed:
    """Who takes part in a step, and what they have chosen so far.

    A choice changes nothing else in the deal, not even the chooser's hand, until the last is in.
    """

    seats: frozenset[Seat]
    choices: Choices = ()

    @property
    def chosen(self) -> frozenset[Seat]:
        return frozenset(seat for seat, _ in self.choices)

    @property
    def awaited(self) -> frozenset[Seat]:
        return self.seats - self.chosen

    @property
    def is_complete(self) -> bool:
        return len(self.choices) == len(self.seats)

    def choice_of(self, seat: Seat | None) -> Move | None:
        return None if seat is None else dict(self.choices).get(seat)

    def choose(self, seat: Seat, move: Move) -> "Sealed":
        """Return the step with this choice, in place of any that the seat made before."""
        # Seat order, not order of arrival: the same choices must make the same deal,
        # whichever click comes first.
        choices = dict(self.choices) | {seat: move}
        return Sealed(self.seats, tuple(sorted(choices.items())))
