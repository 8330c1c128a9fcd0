"""What all pictures are drawn on: green cloth, in units that a phone shows about 1:1."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from typing import Literal

from PIL import Image, ImageDraw

from bot.present.pictures.lettering import lettered

WIDTH = 340
SCALE = 2
"""Pixels to a unit."""

NIGHT, CLOTH, RAIL, PLATE = "#10241d", "#1c6b4a", "#2c8560", "#0b1a15"
WHITE, PALE, GOLD, CORAL = "#ffffff", "#b9dccb", "#ffcf4d", "#ff9c8f"

_BADGE_SIZE, _WIDEST_BADGE = 11, 56
# Pillow smooths no shapes, so they are drawn larger and scaled down.
_FINER = 3


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH * SCALE, height * SCALE), NIGHT)

    def put(self, sprite: Image.Image, x: float, y: float) -> None:
        """Paste an image, which is measured in pixels, by its centre."""
        corner = round(x * SCALE - sprite.width / 2), round(y * SCALE - sprite.height / 2)
        self._image.paste(sprite, corner, sprite)

    def slab(
        self, x: float, y: float, width: float, height: float, colour: str, radius: float
    ) -> None:
        """Fill a rounded rectangle, given by its centre."""
        mask = rounded(round(width * SCALE), round(height * SCALE), round(radius * SCALE))
        corner = round(x * SCALE - mask.width / 2), round(y * SCALE - mask.height / 2)
        self._image.paste(colour, corner, mask)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: int,
        colour: str = WHITE,
        *,
        widest: float = WIDTH,
        align: Literal["left", "centre", "right"] = "centre",
    ) -> float:
        """Write a line whose middle is at the height `y`, and return its width."""
        line = lettered(text, size * SCALE, colour, round(widest * SCALE))
        width = line.width / SCALE
        self.put(line, x + {"left": width / 2, "centre": 0, "right": -width / 2}[align], y)
        return width

    def badge(self, text: str, left: float, y: float) -> None:
        width = badge_width(text)
        self.slab(left + width / 2, y, width, 14, "#c2372c", 7)
        self.text(text, left + width / 2, y, _BADGE_SIZE, widest=_WIDEST_BADGE)

    def curve(self, points: Sequence[tuple[float, float]], floor: float, colour: str) -> None:
        """Draw a line through points, and shade what is between it and a floor."""
        fine = SCALE * _FINER
        path = [(x * fine, y * fine) for x, y in points]
        mask = Image.new("L", (self._image.width * _FINER, self._image.height * _FINER))
        pen = ImageDraw.Draw(mask)
        pen.polygon([*path, (path[-1][0], floor * fine), (path[0][0], floor * fine)], 36)
        pen.line(path, 255, round(2.4 * fine), "curve")
        self._image.paste(colour, mask=mask.reduce(_FINER))

    def png(self) -> bytes:
        file = BytesIO()
        self._image.save(file, "PNG", compress_level=2)
        return file.getvalue()


def badge_width(text: str) -> float:
    return lettered(text, _BADGE_SIZE * SCALE, WHITE, _WIDEST_BADGE * SCALE).width / SCALE + 8


@lru_cache(48)
def rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width * _FINER, height * _FINER))
    box = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * _FINER, 255)
    return mask.reduce(_FINER)
