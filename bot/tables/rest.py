"""Working out deadlines around sleep, holidays and pauses, when a player's clock stands still."""

import heapq
from collections.abc import Iterable, Iterator
from datetime import datetime, time, timedelta

from bot.values.clock import HOUR, Span
from bot.values.member import Night, Preferences
from bot.values.zones import tzinfo_of

_LOOKS_AGAIN_AFTER = 6 * HOUR
"""The holiday for which a message waits may be cut short."""

_MINUTES_A_DAY = 24 * 60


def nights(night: Night | None, since: float) -> Iterator[Span]:
    """Yield every night from a time on, without end. Each keeps to the wall clock of its day."""
    if night is None:
        return
    zone = tzinfo_of(night.zone)
    length = timedelta(minutes=(night.ends - night.begins) % _MINUTES_A_DAY)
    day = datetime.fromtimestamp(since, zone).date() - timedelta(days=1)
    while True:
        begins = datetime.combine(day, time(*divmod(night.begins, 60)), zone)
        if (ends := (begins + length).timestamp()) > since:
            yield max(begins.timestamp(), since), ends
        day += timedelta(days=1)


def after(start: float, seconds: float, *rests: Iterable[Span]) -> float:
    """Return when so much time has run, not counting any rest. Each series must be in order."""
    now = start
    for begins, ends in heapq.merge(*rests):
        if begins > now and begins - now >= seconds:
            break
        if ends > now:
            seconds -= max(0, begins - now)
            now = ends
    return now + seconds


def awake_at(preferences: Preferences, now: float) -> float:
    """Return the first moment from now on at which somebody may be disturbed."""
    return after(now, 0, nights(preferences.night, now), sorted(preferences.holidays))


def held_until(preferences: Preferences, now: float) -> float | None:
    """Return when to look again at a message for somebody, or nothing if it can go now."""
    awake = awake_at(preferences, now)
    return min(awake, now + _LOOKS_AGAIN_AFTER) if awake > now else None


def seconds_since(spans: Iterable[Span], since: float) -> float:
    """Return how much of some spans, which may overlap, lies after a time."""
    return sum(max(0, ends - max(begins, since)) for begins, ends in joined(spans))


def joined(spans: Iterable[Span]) -> list[Span]:
    """Return the same time in order, with spans that touch or overlap merged."""
    result: list[Span] = []
    for begins, ends in sorted(spans):
        if result and begins <= result[-1][1]:
            result[-1] = result[-1][0], max(ends, result[-1][1])
        else:
            result.append((begins, ends))
    return result
