"""The lessons of each game: a module named by the game's key, which holds its `COURSE`."""

from importlib import import_module
from typing import Any

from bot.features.lessons.values import Course
from engine.game import Game


def course_of(game: Game[Any]) -> Course:
    course: Course = import_module(f"{__name__}.{game.key}").COURSE
    return course
