"""A lesson as it is written, and as a learner meets it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.values.scene import Told
from engine.deal import View
from engine.game import Game
from engine.moves import Move

SEAT = 0
"""The learner's."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """One decision in a prepared deal. Its texts name a card as a placeholder, such as `{JH}`."""

    title: str
    deal: int
    """A line of `data/lessons/GAME.jsonl`, counted from 1."""
    move: str
    """The learner's move in that record. The lesson starts just before it."""
    task: str
    retry: str
    """The answer to every wrong move that is not in `retries`."""
    praise: str
    also_right: tuple[str, ...] = ()
    retries: Mapping[str, str] = field(default_factory=dict)
    offers_every_card: bool = False
    """Cards that the rules forbid can be tried too, since the lesson is about that rule."""

    def accepts(self, move: Move) -> bool:
        return str(move) in (self.move, *self.also_right)


class Course(NamedTuple):
    lessons: tuple[Lesson, ...]
    author: str | None = None
    """Who invented the game."""


class Exercise(NamedTuple):
    """A lesson, with its deal as the learner sees it. `number` counts from 1."""

    game: Game[Any]
    course: Course
    number: int
    view: View[Any]
    tried: Move | None = None
    outcome: Sequence[Told] = ()
    """What came of a right move."""

    @property
    def lesson(self) -> Lesson:
        return self.course.lessons[self.number - 1]
