"""A member's rating, game by game."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor

from bot.present.pictures.canvas import CLOTH, CORAL, GOLD, NIGHT, PALE, WIDTH, Canvas
from bot.present.pictures.lettering import legible
from bot.present.post import Picture
from bot.present.reader import _, ngettext

_MOST_GAMES = 100
_MOST_BANDS = 5
_HEIGHT = 200
_LEFT, _RIGHT, _TOP, _FLOOR = 52, WIDTH - 20, 68, 182


@dataclass(frozen=True, slots=True)
class _ChartDrawing:
    name: str
    stand_in: str
    caption: str
    ratings: tuple[int, ...]

    def png(self) -> bytes:
        canvas, ratings = Canvas(_HEIGHT), self.ratings
        gain = ratings[-1] - ratings[0]
        canvas.text(legible(self.name, self.stand_in), 16, 23, 18, widest=230, align="left")
        canvas.text(self.caption, 16, 44, 13, PALE, widest=250, align="left")
        canvas.text(str(ratings[-1]), WIDTH - 16, 23, 24, GOLD, align="right")
        canvas.text(f"{gain:+}", WIDTH - 16, 44, 13, CORAL if gain < 0 else PALE, align="right")
        rules = _round_numbers(min(ratings), max(ratings))

        def height_of(rating: int) -> float:
            return _FLOOR - (rating - rules[0]) / (rules[-1] - rules[0]) * (_FLOOR - _TOP)

        for rating in rules:
            canvas.slab((_LEFT + _RIGHT) / 2, height_of(rating), _RIGHT - _LEFT, 1, CLOTH, 0)
            canvas.text(str(rating), _LEFT - 6, height_of(rating), 12, PALE, align="right")
        step = (_RIGHT - _LEFT) / (len(ratings) - 1)
        points = [(_LEFT + at * step, height_of(rating)) for at, rating in enumerate(ratings)]
        canvas.curve(points, _FLOOR, GOLD)
        canvas.slab(*points[-1], 12, 12, NIGHT, 6)
        canvas.slab(*points[-1], 8, 8, GOLD, 4)
        return canvas.png()


def rating_chart(name: str, game: str, ratings: Sequence[int]) -> Picture | None:
    """`ratings` are the one before the first game and the one after each."""
    shown = tuple(ratings[-_MOST_GAMES - 1 :])
    if len(shown) < 2:
        return None
    games = len(shown) - 1
    caption = ngettext("{game}, {n} rated game", "{game}, last {n} rated games", games, game=game)
    description = _(
        "A chart of the rating of {name}. {games}: from {first} to {last}, "
        "at lowest {low} and at highest {high}.",
        name=name,
        games=caption,
        first=shown[0],
        last=shown[-1],
        low=min(shown),
        high=max(shown),
    )
    return Picture(_ChartDrawing(name, _("Rating"), caption, shown), description)


def _round_numbers(low: int, high: int) -> range:
    """Return a few evenly spaced round numbers, which enclose both."""
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    step = next(s for s in steps if ceil(high / s) - floor(low / s) <= _MOST_BANDS)
    first = floor(low / step) * step
    return range(first, max(high, first + 1) + step, step)
