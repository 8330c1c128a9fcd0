"""The first three of a season or a league, on their steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.present.pictures.canvas import CLOTH, GOLD, PALE, PLATE, WIDTH, Canvas
from bot.present.pictures.lettering import legible
from bot.present.post import Picture
from bot.present.reader import _

_HEIGHT = 236
_FLOOR = 222
_STEP_WIDTH = 100
_METALS = {1: GOLD, 2: "#cfd8de", 3: "#dd9a62"}
_HEIGHTS = {1: 104, 2: 80, 3: 62}
_NAMES_ON_A_STEP = 2


class Step(NamedTuple):
    place: int
    name: str
    figure: str


@dataclass(frozen=True, slots=True)
class _PodiumDrawing:
    heading: str
    stand_in: str
    steps: tuple[Step, ...]

    def png(self) -> bytes:
        canvas = Canvas(_HEIGHT)
        canvas.text(legible(self.heading, ""), WIDTH / 2, 24, 17, widest=WIDTH - 24)
        places = [place for place in (2, 1, 3) if any(s.place == place for s in self.steps)]
        for at, place in enumerate(places):
            x = WIDTH / 2 + (at - (len(places) - 1) / 2) * (_STEP_WIDTH + 6)
            self._draw_step(canvas, x, [step for step in self.steps if step.place == place])
        canvas.slab(WIDTH / 2, _FLOOR, WIDTH - 16, 12, CLOTH, 4)
        return canvas.png()

    def _draw_step(self, canvas: Canvas, x: float, level: list[Step]) -> None:
        place, room = level[0].place, _STEP_WIDTH - 2
        top = _FLOOR - _HEIGHTS[place]
        canvas.slab(x, (top + _FLOOR) / 2, _STEP_WIDTH, _HEIGHTS[place], _METALS[place], 7)
        canvas.text(str(place), x, top + 21, 26, PLATE)
        canvas.text(level[0].figure, x, top + 44, 13, PLATE, widest=room - 8)
        y = top - 14
        if more := len(level[_NAMES_ON_A_STEP:]):
            canvas.text(f"+{more}", x, y + 3, 12, PALE)
            y -= 14
        for step in reversed(level[:_NAMES_ON_A_STEP]):
            canvas.text(legible(step.name, self.stand_in), x, y, 15, widest=room)
            y -= 19
        if place == 1 and len(level) == 1:
            canvas.text("🏆", x, y - 14, 32)


def podium_picture(heading: str, steps: Sequence[Step]) -> Picture | None:
    """Those who share a place share its step."""
    shown = tuple(step for step in steps if step.place in _HEIGHTS)
    if not shown:
        return None
    places = (_("Place {place}: {name}, {figure}.", **step._asdict()) for step in shown)
    description = " ".join([_("The podium of {contest}.", contest=heading), *places])
    return Picture(_PodiumDrawing(heading, _("A member"), shown), description)
