"""What is done with typed words that can mean several things: the member is asked."""

from collections.abc import Sequence
from enum import Enum
from typing import TypeVar

from bot.values.refusals import Refusal, TimeRefusal

T = TypeVar("T")


class Unclear(Refusal):
    """A question, which any of `readings` answers. The likeliest is first."""

    def __init__(self, reason: Enum, typed: str, readings: Sequence[object]) -> None:
        super().__init__(reason, typed=typed)
        self.typed, self.readings = typed, readings


def only(readings: Sequence[T], typed: str) -> T:
    """Return the one reading of what was typed, or ask which is meant."""
    if len(readings) > 1:
        raise Unclear(TimeRefusal.AMBIGUOUS, typed, readings)
    return readings[0]
