"""Rationing the follow-ups that the bot could do without.

Those of one server may share a limit, once measured at 30 a minute, of which no header tells.
"""

import time
from collections import deque

from cachetools import LRUCache

MOST_A_WINDOW = 15
"""The rest are left for answers that have to be given."""

_WINDOWS_COUNTED = 60
_MOST_SERVERS = 5000


class Followups:
    def __init__(self, rate_window: float) -> None:
        self.window = _WINDOWS_COUNTED * rate_window
        self._sent_at: LRUCache[int, deque[float]] = LRUCache(_MOST_SERVERS)

    def spend(self, guild_id: int) -> bool:
        """Count a follow-up if a server has one to spare, and tell whether it has."""
        now = time.monotonic()
        times = self._sent_at.setdefault(guild_id, deque(maxlen=MOST_A_WINDOW))
        if has_one := len(times) < MOST_A_WINDOW or now - times[0] >= self.window:
            times.append(now)
        return has_one
