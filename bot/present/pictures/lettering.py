"""One line of text in any script, from the first shipped font that has each letter.

Pillow shapes text and turns it right to left only where the system has the FriBiDi library.
Without it, a script that needs shaping counts as one for which there is no font.
"""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from math import ceil
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont, features

_LATIN, _EMOJI, _CJK = "Inter-Bold.otf", "TwemojiMozilla.ttf", "wqy-microhei.ttc"
_SIMPLE = ("Hebrew", "Thai", "Lao", "Georgian", "Armenian", "Ethiopic")
_SHAPED = (
    *("Arabic", "Devanagari", "Bengali", "Gurmukhi", "Gujarati", "Tamil", "Telugu", "Kannada"),
    *("Malayalam", "Khmer", "Myanmar"),
)
_FOR_THE_REST = ("NotoSans-Bold.ttf", _EMOJI, _CJK)
_NO_CHARACTER = "\U0010ffff"
_JOINERS = "\u200c\u200d"
_AS_EMOJI = "\ufe0f"
_PROBE_SIZE = 16
# 🅐 and 🅰, which Unicode's own normalisation leaves as they are.
_BOXED = {first + n: ord("A") + n for first in (0x1F150, 0x1F170) for n in range(26)}


class _Run(NamedTuple):
    font: str
    text: str
    is_right_to_left: bool


def can_shape() -> bool:
    return bool(features.check("raqm"))


def legible(name: str, otherwise: str) -> str:
    """Return what can be drawn of a name, or the other text if over a quarter of it cannot."""
    # This also turns 𝓯𝓪𝓷𝓬𝔂, ⓒⓘⓡⓒⓛⓔⓓ and ｗｉｄｅ letters into plain ones.
    clusters = list(_clusters(unicodedata.normalize("NFKC", name.translate(_BOXED))))
    letters = [cluster for cluster in clusters if cluster[0].isalnum()]
    lost = sum(_font_for(letter) is None for letter in letters)
    kept = " ".join("".join(filter(_font_for, clusters)).split())
    return kept if kept and lost * 4 <= len(letters) else otherwise


@lru_cache(256)
def lettered(text: str, size: int, colour: str, widest: int) -> Image.Image:
    """Draw a line, 1.8 times `size` high. One that is too wide is set smaller, then cut short."""
    smallest, height = ceil(size * 0.85), ceil(size * 1.8)
    while _width(text, size) > widest and size > smallest:
        size -= 1
    clusters = list(_clusters(text))
    while _width(text, size) > widest and clusters:
        clusters.pop()
        text = "".join(clusters).rstrip() + "…"
    image = Image.new("RGBA", (ceil(_width(text, size)) + 2, height), f"{colour}00")
    pen, x, baseline = ImageDraw.Draw(image), 1.0, round(height / 2 + size * 0.36)
    for run in _runs(text):
        face, is_emoji = font(size, run.font), run.font == _EMOJI
        # The CJK font has no bold weight.
        stroke = size / 60 if run.font == _CJK else 0
        at = (x, baseline)
        pen.text(at, run.text, colour, face, "ls", stroke_width=stroke, embedded_color=is_emoji)
        x += face.getlength(run.text)
    return image


@lru_cache(64)
def font(size: int, name: str = _LATIN) -> ImageFont.FreeTypeFont:
    engine = ImageFont.Layout.RAQM if can_shape() else ImageFont.Layout.BASIC
    return ImageFont.truetype(_path(name), size, layout_engine=engine)


def _width(text: str, size: int) -> float:
    return sum(font(size, run.font).getlength(run.text) for run in _runs(text))


def _runs(text: str) -> list[_Run]:
    """Split a line by font and direction, and order the parts from left to right."""
    placed = [(cluster, name) for cluster in _clusters(text) if (name := _font_for(cluster))]
    strong = [_is_right_to_left(cluster) for cluster, _name in placed]
    base = next((way for way in strong if way is not None), False)

    def way_at(at: int) -> bool:
        before = next((way for way in strong[at::-1] if way is not None), base)
        after = next((way for way in strong[at:] if way is not None), base)
        return before if before == after or placed[at][0].isdigit() else base

    pieces = [_Run(name, _drawable(c, name), way_at(at)) for at, (c, name) in enumerate(placed)]
    stretches = []
    for is_turned, stretch in groupby(pieces, lambda piece: piece.is_right_to_left):
        runs = [
            _Run(name, _joined([piece.text for piece in alike], is_turned), is_turned)
            for name, alike in groupby(stretch, lambda piece: piece.font)
        ]
        stretches.append(runs[::-1] if is_turned else runs)
    return [run for stretch in (stretches[::-1] if base else stretches) for run in stretch]


def _joined(clusters: list[str], is_right_to_left: bool) -> str:
    """Turn a run round where the layout engine will not, since it finds no letter to go by."""
    text = "".join(clusters)
    if not is_right_to_left or (can_shape() and any(map(_is_right_to_left, clusters))):
        return text
    parts = groupby(clusters, str.isdigit)
    return "".join(reversed(["".join([*p] if digits else [*p][::-1]) for digits, p in parts]))


def _is_right_to_left(cluster: str) -> bool | None:
    return {"L": False, "R": True, "AL": True}.get(unicodedata.bidirectional(cluster[0]))


def _clusters(text: str) -> Iterator[str]:
    """Keep each character with the marks, joiners and skin tones that belong to it."""
    cluster = ""
    for char in text:
        is_part = (
            unicodedata.category(char) in ("Mn", "Mc", "Me", "Cf")
            or "\U0001f3fb" <= char <= "\U0001f3ff"
            or (len(cluster) == 1 and _is_half_a_flag(cluster) and _is_half_a_flag(char))
            or (cluster.endswith("\u200d") and not char.isalnum())
        )
        if cluster and not is_part:
            yield cluster
            cluster = ""
        cluster += char
    if cluster:
        yield cluster


def _is_half_a_flag(char: str) -> bool:
    return "\U0001f1e6" <= char <= "\U0001f1ff"


def _font_for(cluster: str) -> str | None:
    first = cluster[0]
    if unicodedata.category(first)[0] in "CM" and not _has(_EMOJI, first):
        return None
    if _AS_EMOJI in cluster and _has(_EMOJI, first):
        return _EMOJI
    script = unicodedata.name(first, "?").split()[0].title()
    if script in _SHAPED and not can_shape():
        return None
    own = (f"NotoSans{script}-Bold.ttf",) if script in (*_SIMPLE, *_SHAPED) else ()
    return next((name for name in (*own, _LATIN, *_FOR_THE_REST) if _has(name, first)), None)


def _drawable(cluster: str, name: str) -> str:
    """Leave out the marks that the font lacks, and a heap of them."""
    if name == _EMOJI:
        return "".join(c for c in cluster if _has(name, c)) if can_shape() else cluster[0]
    marks = (c for c in cluster[1:] if (can_shape() if c in _JOINERS else _has(name, c)))
    return cluster[0] + "".join(marks)[:4]


@lru_cache(4096)
def _has(name: str, char: str) -> bool:
    """Pillow does not tell what a font covers, so compare with the box that it draws for none."""
    return _glyph(name, char) != _glyph(name, _NO_CHARACTER)


def _glyph(name: str, char: str) -> tuple[float, bytes]:
    probe = _probe(name)
    image = Image.new("RGBA", (3 * _PROBE_SIZE, 2 * _PROBE_SIZE))
    ImageDraw.Draw(image).text((_PROBE_SIZE, 0), char, "#fff", probe, embedded_color=True)
    return probe.getlength(char), image.tobytes()


@cache
def _probe(name: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_path(name), _PROBE_SIZE, layout_engine=ImageFont.Layout.BASIC)


def _path(name: str) -> str:
    return str(files("data") / "fonts" / name)
