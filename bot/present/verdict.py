"""How a game ended for its members, in the same words at the table and in the history."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.present.names import player_name, seat_names
from bot.present.reader import _, ngettext
from bot.present.words import listed
from bot.values.parts import Part, parts_of
from bot.values.scene import Scene
from bot.values.table import Status
from engine.moves import Seat


class Verdict(NamedTuple):
    """`first` holds the seats that came first at the table, and `name_of` names a member."""

    parts: Sequence[Part]
    first: Sequence[Seat]
    name_of: Callable[[int], str]

    @staticmethod
    def of(scene: Scene) -> "Verdict":
        table = scene.table
        first = [seat for seat, place in enumerate(scene.places) if place == 1]
        return Verdict(parts_of(table, scene.totals), first, lambda id: player_name(table, id))

    def seat_name(self, seat: Seat) -> str | None:
        """Name who finished in a seat, which is never a leaver. `None` is a computer's own seat."""
        parts = [part for part in self.parts if part.seat == seat]
        if holder := next((p for p in parts if p.was_there and not p.has_left), None):
            return self.name_of(holder.user_id)
        if starter := next((part for part in parts if not part.is_substitute), None):
            return _("🤖 (for {name})", name=self.name_of(starter.user_id))
        return None

    def resignations(self) -> str:
        """Say who resigned, if anybody did: the score alone may not explain the result."""
        if not (names := sorted(self.name_of(p.user_id) for p in self.parts if p.has_resigned)):
            return ""
        return ngettext("{names} resigned.", "{names} resigned.", len(names), names=listed(names))

    def leavers(self) -> list[str]:
        return [
            _("{name} left or kept timing out, and counts as last.", name=self.name_of(p.user_id))
            for p in self.parts
            if p.has_left
        ]

    def forfeit(self) -> str:
        """Name those who were not first at the table, and win because somebody left."""
        lucky = (part for part in self.parts if part.has_won and part.seat not in self.first)
        if not (names := [self.name_of(part.user_id) for part in lucky]):
            return ""
        return ngettext(
            "{names} wins by forfeit.", "{names} win by forfeit.", len(names), names=listed(names)
        )


def final_names(scene: Scene) -> list[str]:
    """Name the seats of a closed table, so that no leaver is taken for a winner."""
    names = seat_names(scene.table)
    if scene.table.status is not Status.FINISHED:
        return names
    verdict = Verdict.of(scene)
    return [verdict.seat_name(seat) or name for seat, name in enumerate(names)]
