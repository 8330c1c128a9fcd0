"""Time as the bot knows it, and the short pauses that it makes."""

import time
from collections.abc import Callable
from dataclasses import dataclass, fields

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

Span = tuple[float, float]
"""A stretch of time, from and until, in epoch seconds."""


class Clock:
    """Epoch seconds. The demo and the tests skip ahead, which counts as time lived through."""

    def __init__(self, source: Callable[[], float] = time.time) -> None:
        self._source = source
        self.skipped = 0.0
        self.on_skip: list[Callable[[], None]] = []

    def now(self) -> float:
        return self._source() + self.skipped

    def skip(self, seconds: float) -> None:
        self.skipped += seconds
        for listener in self.on_skip:
            listener()


@dataclass(frozen=True, slots=True)
class Tempo:
    """Pauses, in seconds, that are there for people's eyes or for Discord's limits."""

    computer_waits: float = 0.8
    """At a live table, before a computer starts to think."""
    computer_thinks: float = 0.4
    """The least that its thinking seems to take, so that speed tells nothing of its cards."""
    hand_gathers: float = 0.5
    """Before a hand is redrawn whose owner is not awaited. A token takes few edits a second."""
    notices_gather: float = 2.0
    """Before a notice for a slow table is sent, so that turns due together make one message."""
    table_rests: float = 1.3
    """Between two rounds of posts at one table, which keeps it inside its channel's limit."""
    worker_gathers: float = 0.03
    """Before jobs are claimed, so that a busy bot claims many in one transaction."""
    rate_window: float = 1.0
    """The window of Discord's global limit."""
    double_tap: float = 0.5
    """A click on a message so soon after the last one makes no move."""
    click_waits: float = 1.5
    """For computers whose moves its answer is to show. With 0 it waits as long as they take."""


NO_PAUSES = Tempo(*(0 for _ in fields(Tempo)))
