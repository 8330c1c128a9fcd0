"""The pack: a big index and one big pip to a card, since most are seen 22 pixels high."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from math import cos, pi, sin

from PIL import Image, ImageDraw

from bot.present.pictures.lettering import font
from engine.cards import Card, Rank, Suit

Point = tuple[float, float]

ART_VERSION = 1
"""Raise it when the faces change, so that they are uploaded anew."""

_TWO_COLOURS = {
    Suit.SPADES: "#16181d",
    Suit.HEARTS: "#d6182a",
    Suit.CLUBS: "#16181d",
    Suit.DIAMONDS: "#d6182a",
}
_FOUR_COLOURS = _TWO_COLOURS | {Suit.CLUBS: "#08803c", Suit.DIAMONDS: "#1560d8"}
_JOKER, _BELLS = "#7b2fc4", "#f0a500"
_PAPER, _EDGE = "#ffffff", "#8b909a"
_EMOJI_SIZE = 128
# Pillow smooths no shapes, so they are drawn larger and scaled down.
_FINER = 4


def colour_of(card: Card, four_colours: bool) -> str:
    return (_FOUR_COLOURS if four_colours else _TWO_COLOURS)[card.suit] if card.suit else _JOKER


def emoji_png(card: Card, four_colours: bool) -> bytes:
    """Draw a card nearly square, to use all the room that an emoji has."""
    size, width = _EMOJI_SIZE, 112
    image = Image.new("RGBA", (size, size))
    face = _blank(width, size, edge=4)
    colour = colour_of(card, four_colours)
    if card.suit:
        face.alpha_composite(_index(card.rank, 52, 82, colour), (11, 9))
        face.alpha_composite(pip(card.suit, 57, colour), (48, 65))
    else:
        face.alpha_composite(_cap(98), (7, 14))
    image.paste(face, ((size - width) // 2, 0))
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


@lru_cache(128)
def card_front(card: Card, width: int) -> Image.Image:
    face, colour = _blank(width, round(width * 1.36), edge=1), colour_of(card, False)

    def part(share: float) -> int:
        return round(width * share)

    if card.suit:
        index = _index(card.rank, part(0.43), part(0.76), colour)
        face.alpha_composite(index, (part(0.11), part(0.12)))
        face.alpha_composite(pip(card.suit, part(0.62), colour), (part(0.29), part(0.65)))
    else:
        face.alpha_composite(_cap(part(0.86)), (part(0.07), part(0.24)))
    return face


@lru_cache(8)
def card_back(width: int) -> Image.Image:
    wide, high = width * _FINER, round(width * 1.36) * _FINER
    lattice = Image.new("RGBA", (wide, high), "#24488f")
    pen, step = ImageDraw.Draw(lattice), wide // 5
    for x in range(-high, wide + high, step):
        pen.line((x, 0, x + high, high), "#5b82cf", wide // 40)
        pen.line((x, 0, x - high, high), "#5b82cf", wide // 40)
    window, margin = Image.new("L", lattice.size), wide // 13
    box = (margin, margin, wide - margin, high - margin)
    ImageDraw.Draw(window).rounded_rectangle(box, margin, 255)
    back = _blank(width, high // _FINER, edge=1)
    back.paste(lattice.reduce(_FINER), mask=window.reduce(_FINER))
    return back


@lru_cache(32)
def pip(suit: Suit, size: int, colour: str) -> Image.Image:
    mask = Image.new("L", (size * _FINER, size * _FINER))
    for outline in _outlines(suit):
        ImageDraw.Draw(mask).polygon([(x * mask.width, y * mask.width) for x, y in outline], 255)
    return _inked(mask.reduce(_FINER), colour)


def suit_pip(suit: Suit, size: int) -> Image.Image:
    return pip(suit, size, _TWO_COLOURS[suit])


def _blank(width: int, height: int, edge: int) -> Image.Image:
    """The grey edge keeps a white card in sight on the light theme."""
    image = Image.new("RGBA", (width * _FINER, height * _FINER))
    box = (0, 0, image.width - 1, image.height - 1)
    ImageDraw.Draw(image).rounded_rectangle(box, image.width // 8, _PAPER, _EDGE, edge * _FINER)
    return image.reduce(_FINER)


def _index(rank: Rank, height: int, widest: int, colour: str) -> Image.Image:
    """Two digits are squeezed rather than shrunk."""
    text = str(rank.value) if rank is Rank.TEN else rank.notation
    large = font(200)
    left, _top, right, _bottom = large.getbbox(text, anchor="ls")
    capital = -large.getbbox("K", anchor="ls")[1] + 4
    mask = Image.new("L", (round(right - left) + 4, round(capital * 1.2)))
    ImageDraw.Draw(mask).text((2 - left, capital), text, 255, large, "ls", stroke_width=2)
    ink, scale = mask.getbbox(), height / capital
    assert ink is not None
    mask = mask.crop((ink[0], 0, ink[2], mask.height))
    size = min(widest, round(mask.width * scale)), round(mask.height * scale)
    return _inked(mask.resize(size, Image.Resampling.LANCZOS), colour)


def _cap(size: int) -> Image.Image:
    """The Joker has a jester's cap and no letter, lest it be taken for a Jack."""
    image = Image.new("RGBA", (size * _FINER, size * _FINER))
    pen = ImageDraw.Draw(image)

    def fill(outline: Sequence[Point], colour: str) -> None:
        pen.polygon([(x * image.width, y * image.width) for x, y in outline], colour)

    horn = _curve((0.22, 0.8), (0.24, 0.6), (0.2, 0.45), (0.08, 0.46))
    horn += _curve((0.08, 0.46), (0.16, 0.2), (0.46, 0.34), (0.52, 0.8))
    middle = _curve((0.3, 0.8), (0.3, 0.5), (0.4, 0.25), (0.5, 0.12))
    fill(_with_mirror(middle), _TWO_COLOURS[Suit.HEARTS])
    fill(horn, _JOKER)
    fill([(1 - x, y) for x, y in horn], _JOKER)
    for x, y in ((0.1, 0.52), (0.5, 0.11), (0.9, 0.52)):
        fill(_circle(x, y, 0.09), _BELLS)
    fill([(0.19, 0.78), (0.81, 0.78), (0.81, 0.95), (0.19, 0.95)], _BELLS)
    return image.reduce(_FINER)


def _outlines(suit: Suit) -> Iterator[list[Point]]:
    """Yield a suit's shapes in the unit square. The club's lobes stand apart, unlike a spade."""
    stem = _with_mirror(_curve((0.47, 0.5), (0.47, 0.8), (0.42, 0.92), (0.3, 1)))
    match suit:
        case Suit.HEARTS:
            half = _curve((0.5, 0.26), (0.42, -0.06), (0, 0), (0, 0.33))
            yield _with_mirror(half + _curve((0, 0.33), (0, 0.58), (0.32, 0.74), (0.5, 0.99)))
        case Suit.DIAMONDS:
            half = _curve((0.5, 0), (0.38, 0.18), (0.24, 0.36), (0.08, 0.5))
            yield _with_mirror(half + [(x, 1 - y) for x, y in reversed(half)])
        case Suit.SPADES:
            half = _curve((0.5, 0), (0.34, 0.22), (0.04, 0.36), (0.04, 0.6))
            yield _with_mirror(half + _curve((0.04, 0.6), (0.04, 0.84), (0.38, 0.9), (0.5, 0.64)))
            yield stem
        case Suit.CLUBS:
            yield from (_circle(x, y, 0.215) for x, y in ((0.5, 0.215), (0.215, 0.6), (0.785, 0.6)))
            yield _circle(0.5, 0.52, 0.13)
            yield stem


def _curve(a: Point, b: Point, c: Point, d: Point) -> list[Point]:
    """Follow a cubic Bézier curve."""

    def at(t: float, axis: int) -> float:
        u = 1 - t
        return u**3 * a[axis] + 3 * u * t * (u * b[axis] + t * c[axis]) + t**3 * d[axis]

    return [(at(step / 24, 0), at(step / 24, 1)) for step in range(25)]


def _circle(x: float, y: float, radius: float) -> list[Point]:
    return [(x + radius * cos(pi * n / 24), y + radius * sin(pi * n / 24)) for n in range(48)]


def _with_mirror(half: list[Point]) -> list[Point]:
    return half + [(1 - x, y) for x, y in reversed(half)]


def _inked(mask: Image.Image, colour: str) -> Image.Image:
    image = Image.new("RGBA", mask.size, colour)
    image.putalpha(mask)
    return image
