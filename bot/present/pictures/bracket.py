"""A knock-out bracket, or as much of one as a phone can show: a column for each round."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from bot.present.pictures.canvas import CLOTH, GOLD, PALE, RAIL, WHITE, WIDTH, Canvas
from bot.present.pictures.lettering import legible

MOST_COLUMNS = 3
MOST_LINES = 16
"""Of names in the first column. Discord would show a taller picture too small to read."""

_MARGIN, _GUTTER, _TOP = 6, 11, 60
_LINE, _PADDING, _GAP = 18, 3, 6
_SEED_WIDTH = 15


class Ink(Enum):
    WAITING = WHITE
    THROUGH = GOLD
    OUT = "#a9cdbb"


class Slot(NamedTuple):
    """A side in a box: a line for each name."""

    seed: int | None
    names: tuple[str, ...]
    figure: str = ""
    ink: Ink = Ink.WAITING


class Column(NamedTuple):
    """A round. It has half as many boxes as the one before."""

    title: str
    boxes: tuple[tuple[Slot, ...], ...]


@dataclass(frozen=True, slots=True)
class BracketDrawing:
    """A box has room for `slots` sides, each of `lines` names."""

    heading: str
    stand_in: str
    columns: tuple[Column, ...]
    slots: int
    lines: int

    def png(self) -> bytes:
        count = len(self.columns)
        width = (WIDTH - 2 * _MARGIN - (count - 1) * _GUTTER) / count
        height = len(self.columns[0].boxes) * (self._box_height + _GAP)
        canvas = Canvas(_TOP + height + _MARGIN)
        canvas.text(legible(self.heading, ""), WIDTH / 2, 20, 17, widest=WIDTH - 24)
        for at, column in enumerate(self.columns):
            left, pitch = _MARGIN + at * (width + _GUTTER), height / len(column.boxes)
            canvas.text(column.title, left + width / 2, _TOP - 12, 13, PALE, widest=width)
            for row, box in enumerate(column.boxes):
                y = _TOP + (row + 0.5) * pitch
                if at:
                    _join(canvas, left - _GUTTER / 2, y, pitch / 2)
                self._draw_box(canvas, box, left, y, width)
        return canvas.png()

    @property
    def _box_height(self) -> int:
        return self.slots * self.lines * _LINE + 2 * _PADDING

    def _draw_box(
        self, canvas: Canvas, box: tuple[Slot, ...], left: float, middle: float, width: float
    ) -> None:
        canvas.slab(left + width / 2, middle, width, self._box_height, CLOTH, 5)
        height = self.lines * _LINE
        top = middle - self.slots * height / 2
        for at in range(1, self.slots):
            canvas.slab(left + width / 2, top + at * height, width, 1, RAIL, 0)
        for at, slot in enumerate(box):
            y, ink = top + (at + 0.5) * height, slot.ink.value
            room = width - _SEED_WIDTH - 6
            if slot.seed:
                canvas.text(str(slot.seed), left + _SEED_WIDTH / 2 + 1, y, 10, PALE)
            if slot.figure:
                room -= canvas.text(slot.figure, left + width - 3, y, 13, ink, align="right")
            for line, name in enumerate(slot.names):
                shown = legible(name, self.stand_in)
                line_y = y + (line - (len(slot.names) - 1) / 2) * (_LINE - 2)
                x = left + _SEED_WIDTH + 1
                canvas.text(shown, x, line_y, 13, ink, widest=room, align="left")


def _join(canvas: Canvas, x: float, y: float, span: float) -> None:
    """Draw the fork from two boxes, `span` apart, to the one that they feed."""
    canvas.slab(x, y, 1.5, span + 1.5, PALE, 0)
    canvas.slab(x + _GUTTER / 4, y, _GUTTER / 2, 1.5, PALE, 0)
    for end in (y - span / 2, y + span / 2):
        canvas.slab(x - _GUTTER / 4, end, _GUTTER / 2, 1.5, PALE, 0)
