"""A finished deal at a glance: what each side did, what it gained, and where that leaves it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.present.games import presenter_of
from bot.present.names import seat_labels
from bot.present.pictures.canvas import (
    CLOTH,
    CORAL,
    GOLD,
    PALE,
    PLATE,
    SCALE,
    WHITE,
    WIDTH,
    Canvas,
    badge_width,
)
from bot.present.pictures.cards import suit_pip
from bot.present.pictures.lettering import legible
from bot.present.post import Picture
from bot.present.reader import _
from bot.values.table import Table
from engine.cards import Suit
from engine.deal import Scores, View

_HEAD, _LINE, _GAP = 44, 24, 4
_NOTE_AT, _GAIN_AT, _TOTAL_AT = 228, 280, 324


class _Player(NamedTuple):
    name: str
    stand_in: str
    mark: str
    note: str


class _Side(NamedTuple):
    players: tuple[_Player, ...]
    gain: int
    total: int

    @property
    def height(self) -> int:
        return _LINE * len(self.players) + 8


@dataclass(frozen=True, slots=True)
class _SummaryDrawing:
    title: str
    heading: str
    suit: Suit | None
    total_word: str
    sides: tuple[_Side, ...]

    def png(self) -> bytes:
        canvas = Canvas(_HEAD + sum(side.height + _GAP for side in self.sides) + _GAP)
        x = 16 + canvas.text(self.title, 16, 23, 18, widest=120, align="left") + 12
        if self.suit:
            canvas.slab(x + 11, 23, 22, 22, WHITE, 11)
            canvas.put(suit_pip(self.suit, 14 * SCALE), x + 11, 23)
            x += 27
        canvas.text(self.heading, x, 23, 13, PALE, widest=_GAIN_AT - x - 8, align="left")
        canvas.text(self.total_word, _TOTAL_AT, 30, 12, PALE, widest=50, align="right")
        top = _HEAD
        for side in self.sides:
            self._draw_side(canvas, side, top)
            top += side.height + _GAP
        return canvas.png()

    def _draw_side(self, canvas: Canvas, side: _Side, top: int) -> None:
        is_best = side.gain > 0 and side.gain == max(other.gain for other in self.sides)
        middle = top + side.height / 2
        canvas.slab(WIDTH / 2, middle, WIDTH - 16, side.height, CLOTH if is_best else PLATE, 8)
        for at, player in enumerate(side.players):
            y = top + 4 + _LINE * (at + 0.5)
            note = canvas.text(player.note, _NOTE_AT, y, 12, PALE, widest=84, align="right")
            room = _NOTE_AT - note - 26 - (badge_width(player.mark) if player.mark else 0)
            name = legible(player.name, player.stand_in)
            width = canvas.text(name, 16, y, 14, widest=room, align="left")
            if player.mark:
                canvas.badge(player.mark, 20 + width, y)
        colour = GOLD if side.gain > 0 else CORAL if side.gain else PALE
        canvas.text(_signed(side.gain), _GAIN_AT, middle, 17, colour, widest=42, align="right")
        canvas.text(str(side.total), _TOTAL_AT, middle, 17, widest=40, align="right")


def summary_picture(table: Table, view: View[Any], totals: Scores) -> Picture | None:
    """Sum up a finished deal, unless nobody scored in it."""
    if not view.scores or not any(view.scores):
        return None
    spread, names = presenter_of(table.game).spread(view), seat_labels(table)
    marks = dict(spread.marks)
    players = [
        _Player(name, _("Seat {number}", number=seat + 1), marks.get(seat, ""), spread.notes[seat])
        for seat, name in enumerate(names)
    ]
    sides = [
        _Side(tuple(players[seat] for seat in side), view.scores[side[0]], totals[side[0]])
        for side in table.game.sides(view.seats)
    ]
    sides.sort(key=lambda side: (-side.gain, -side.total))
    title = _("Deal {number}", number=view.place.number)
    # A card in the middle is of no account once the deal is over.
    heading = "" if spread.card else spread.heading
    drawing = _SummaryDrawing(title, heading, spread.suit, _("Total"), tuple(sides))
    return Picture(drawing, " ".join([f"{title}.", *map(_described, sides)]))


def _described(side: _Side) -> str:
    names = (f"{p.name} ({p.note})" if p.note else p.name for p in side.players)
    return _(
        "{names}: {gain}, making {total}.",
        names=" & ".join(names),
        gain=_signed(side.gain),
        total=side.total,
    )


def _signed(gain: int) -> str:
    return f"{gain:+}" if gain else "0"
