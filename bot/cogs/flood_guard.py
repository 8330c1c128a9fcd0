"""Which interactions are let in: none twice, and none from a member or server that floods."""

import time

import discord
from cachetools import LRUCache, TTLCache

from bot.values.clock import Tempo

_WINDOWS_COUNTED = 10
"""The limits below are for this many of Discord's rate windows: ten seconds."""
MOST_BY_A_MEMBER = 45
MOST_BY_A_SERVER = 600
_A_COMMAND_COUNTS = 3
_REPEATS_COME_WITHIN = 60
_MOST_REMEMBERED = 50_000
_MOST_TAPS_REMEMBERED = 2000


class FloodGuard:
    def __init__(self, tempo: Tempo) -> None:
        self._window = _WINDOWS_COUNTED * tempo.rate_window
        self._double_tap = tempo.double_tap
        self._tapped_at: LRUCache[tuple[int, int], float] = LRUCache(_MOST_TAPS_REMEMBERED)
        self._began = time.monotonic()
        self._counts: dict[int, int] = {}
        self._seen: TTLCache[int, None] = TTLCache(_MOST_REMEMBERED, _REPEATS_COME_WITHIN)

    def is_repeat(self, interaction: discord.Interaction) -> bool:
        """Discord may deliver an event more than once."""
        is_seen = interaction.id in self._seen
        self._seen[interaction.id] = None
        return is_seen

    def is_double_tap(self, interaction: discord.Interaction) -> bool:
        """Go by Discord's clock, since two clicks may reach a busy bot at any distance."""
        if interaction.message is None:
            return False
        key, now = (interaction.user.id, interaction.message.id), interaction.created_at.timestamp()
        if 0 <= now - self._tapped_at.get(key, 0) < self._double_tap:
            return True
        self._tapped_at[key] = now
        return False

    def is_flood(self, interaction: discord.Interaction) -> bool:
        """Count an interaction. What a member is refused does not count against their server."""
        if (now := time.monotonic()) - self._began >= self._window:
            self._began, self._counts = now, {}
        is_command = interaction.type is discord.InteractionType.application_command
        limits = (interaction.user.id, MOST_BY_A_MEMBER), (interaction.guild_id, MOST_BY_A_SERVER)
        for who, most in limits:
            if who is not None:
                self._counts[who] = self._counts.get(who, 0) + (
                    _A_COMMAND_COUNTS if is_command else 1
                )
                if self._counts[who] > most:
                    return True
        return False
