"""The table from above: the seats clockwise around the trick."""

from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from PIL import Image, ImageOps

from bot.present.games import presenter_of
from bot.present.names import seat_labels
from bot.present.pictures.canvas import (
    GOLD,
    PALE,
    PLATE,
    RAIL,
    SCALE,
    WHITE,
    WIDTH,
    Canvas,
    rounded,
)
from bot.present.pictures.cards import card_back, card_front, suit_pip
from bot.present.pictures.lettering import legible
from bot.present.post import Picture
from bot.present.presenter import Spread
from bot.present.reader import _
from bot.present.words import card_words, suit_name
from bot.values.table import Table
from engine.cards import Card, Suit
from engine.deal import View

_HEIGHT = 292
_MIDDLE = WIDTH // 2, _HEIGHT // 2
_PLATE_WIDTH, _PLATE_HEIGHT = 86, 38
_CARD_WIDTH = 36
_SHADED = 175

# Where each seat's name stands, and its card, clockwise from the bottom.
_BOTTOM, _TOP = (170, 268, 170, 211), (170, 30, 170, 80)
_LEFT, _RIGHT = (47, 146, 114, 146), (293, 146, 226, 146)
_BOTTOM_LEFT, _BOTTOM_RIGHT = (120, 268, 142, 211), (220, 268, 198, 211)
_TOP_LEFT, _TOP_RIGHT = (120, 30, 142, 80), (220, 30, 198, 80)
_LOW_LEFT, _LOW_RIGHT = (47, 193, 114, 193), (293, 193, 226, 193)
_HIGH_LEFT, _HIGH_RIGHT = (47, 135, 114, 135), (293, 135, 226, 135)
_UPPER_LEFT, _UPPER_RIGHT = (47, 96, 114, 96), (293, 96, 226, 96)
_PLACES = {
    2: (_BOTTOM, _TOP),
    3: (_BOTTOM, _UPPER_LEFT, _UPPER_RIGHT),
    4: (_BOTTOM, _LEFT, _TOP, _RIGHT),
    5: (_BOTTOM, _LEFT, _TOP_LEFT, _TOP_RIGHT, _RIGHT),
    6: (_BOTTOM_LEFT, _LEFT, _TOP_LEFT, _TOP_RIGHT, _RIGHT, _BOTTOM_RIGHT),
    7: (_BOTTOM, _LOW_LEFT, _HIGH_LEFT, _TOP_LEFT, _TOP_RIGHT, _HIGH_RIGHT, _LOW_RIGHT),
}


class _Chair(NamedTuple):
    name: str
    stand_in: str
    """What is written if the name cannot be drawn."""
    note: str
    mark: str
    card: Card | None
    is_face_down: bool
    is_awaited: bool


@dataclass(frozen=True, slots=True)
class _TableDrawing:
    chairs: tuple[_Chair, ...]
    dealer: int
    dealer_letter: str
    best: int | None
    gathered: str
    """The words for cards that have been gathered, if these have."""
    heading: str
    suit: Suit | None
    card: Card | None

    def png(self) -> bytes:
        canvas = Canvas(_HEIGHT)
        canvas.put(_empty_table(), *_MIDDLE)
        self._draw_middle(canvas)
        for seat, (x, y, card_x, card_y) in enumerate(_PLACES[len(self.chairs)]):
            self._draw_card(canvas, seat, card_x, card_y)
            self._draw_plate(canvas, seat, x, y)
        canvas.text(self.gathered, 6, _HEIGHT - 11, 11, PALE, widest=66, align="left")
        return canvas.png()

    def _draw_middle(self, canvas: Canvas) -> None:
        x, y = _MIDDLE
        if self.card:
            canvas.put(card_front(self.card, 32 * SCALE), x, y - 8)
        elif self.suit:
            canvas.slab(x, y - 7, 34, 34, WHITE, 17)
            canvas.put(suit_pip(self.suit, 22 * SCALE), x, y - 7)
        drop = 24 if self.card else 21 if self.suit else 0
        canvas.text(self.heading, x, y + drop, 12, widest=72)

    def _draw_card(self, canvas: Canvas, seat: int, x: int, y: int) -> None:
        chair = self.chairs[seat]
        if chair.is_face_down:
            canvas.put(card_back(_CARD_WIDTH * SCALE), x, y)
        elif chair.card:
            face = card_front(chair.card, _CARD_WIDTH * SCALE)
            if seat == self.best:
                canvas.slab(x, y, _CARD_WIDTH + 6, face.height / SCALE + 6, GOLD, 7)
            elif self.gathered:
                face = face.copy()
                face.putalpha(face.getchannel("A").point(lambda alpha: alpha * _SHADED // 255))
            canvas.put(face, x, y)
        elif chair.is_awaited and self.best is not None and not self.gathered:
            canvas.slab(x, y, _CARD_WIDTH, _CARD_WIDTH * 1.36, "#17593e", 5)

    def _draw_plate(self, canvas: Canvas, seat: int, x: int, y: int) -> None:
        chair, room = self.chairs[seat], _PLATE_WIDTH - 8
        plate, ink, faint = (GOLD, PLATE, PLATE) if chair.is_awaited else (PLATE, WHITE, PALE)
        canvas.slab(x, y, _PLATE_WIDTH + 2, _PLATE_HEIGHT + 2, RAIL, 10)
        canvas.slab(x, y, _PLATE_WIDTH, _PLATE_HEIGHT, plate, 9)
        name = legible(chair.name, chair.stand_in)
        canvas.text(name, x, y - 7 if chair.note else y, 14, ink, widest=room)
        canvas.text(chair.note, x, y + 9, 12, faint, widest=room)
        top = y - _PLATE_HEIGHT / 2 - 1
        if chair.mark:
            canvas.badge(chair.mark, x - _PLATE_WIDTH / 2 + 3, top - 2)
        if seat == self.dealer:
            canvas.slab(x + _PLATE_WIDTH / 2 - 9, top - 1, 15, 15, WHITE, 7.5)
            canvas.text(self.dealer_letter, x + _PLATE_WIDTH / 2 - 9, top - 1, 10, PLATE)


@cache
def _empty_table() -> Image.Image:
    """Cloth in a wooden rim, lit from above."""
    width, height, rim = 304 * SCALE, 244 * SCALE, 7 * SCALE
    table = Image.new("RGBA", (width, height), "#5b3b24")
    table.putalpha(rounded(width, height, 88 * SCALE))
    inner = width - 2 * rim, height - 2 * rim
    cloth = ImageOps.colorize(Image.radial_gradient("L").resize(inner), "#27875c", "#14523a")
    table.paste(cloth, (rim, rim), rounded(*inner, 88 * SCALE - rim))
    return table


def table_picture(table: Table, view: View[Any]) -> Picture | None:
    """Show a spectator's view, if the seats fit round the table."""
    if view.seats not in _PLACES:
        return None
    spread, names = presenter_of(table.game).spread(view), seat_labels(table)
    cards, marks = dict(spread.plays), dict(spread.marks)
    chairs = tuple(
        _Chair(
            name,
            _("Seat {number}", number=seat + 1),
            spread.notes[seat],
            marks.get(seat, ""),
            cards.get(seat),
            is_face_down=seat in view.chosen,
            is_awaited=seat in view.awaited,
        )
        for seat, name in enumerate(names)
    )
    drawing = _TableDrawing(
        chairs,
        view.dealer,
        _("Dealer")[0],
        spread.best,
        _("Last trick") if spread.is_gathered else "",
        spread.heading,
        spread.suit,
        spread.card,
    )
    return Picture(drawing, _described(drawing, spread))


def _heading_words(spread: Spread) -> str:
    if spread.card:
        return f"{spread.heading}: {card_words(spread.card)}"
    return f"{spread.heading}: {suit_name(spread.suit)}" if spread.suit else spread.heading


def _described(drawing: _TableDrawing, spread: Spread) -> str:
    said = [_("The table, with its seats clockwise"), _heading_words(spread), drawing.gathered]
    for seat, chair in enumerate(drawing.chairs):
        card = card_words(chair.card) if chair.card else ""
        facts = (
            chair.name,
            _("Dealer") if seat == drawing.dealer else "",
            chair.mark,
            chair.note,
            _("a card face down") if chair.is_face_down else card,
            _("the best card") if seat == drawing.best else "",
            _("to move") if chair.is_awaited else "",
        )
        said.append(", ".join(filter(None, facts)))
    return ". ".join(filter(None, said)) + "."
