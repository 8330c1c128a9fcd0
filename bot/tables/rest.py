"""Counting time around the stretches in which a player's clock stands still."""

import heapq
import re
from collections.abc import Iterable, Iterator
from datetime import datetime, time, timedelta

from bot.values.clock import Span
from bot.values.member import Night, Preferences
from bot.values.refusals import Refusal, TimeRefusal
from bot.values.zones import tzinfo_of

LONGEST_SLEEP_HOURS = 12

_MINUTES_A_DAY = 24 * 60
_TIME = r"(\d{1,2})(?:[:.h]?([0-5]\d))?\s*(?:([ap])\.?m\.?|h|uhr)?"
_SLEEP = re.compile(rf"{_TIME}\s*(?:-|–|—|to|till|until|bis|a)\s*{_TIME}")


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


def joined(spans: Iterable[Span]) -> list[Span]:
    """Return the same time in order, with spans that touch made one."""
    result: list[Span] = []
    for begins, ends in sorted(spans):
        if result and begins <= result[-1][1]:
            result[-1] = result[-1][0], max(ends, result[-1][1])
        else:
            result.append((begins, ends))
    return result


def read_sleep(typed: str) -> tuple[int, int] | None:
    """Read `23-7`, `22:30 to 06:00` or `11pm-7am` as minutes after midnight, or `none`."""
    text = typed.strip().lower().replace("midnight", "12am").replace("noon", "12pm")
    if text in ("none", "no", "off", "never", "keine", "nie", "ninguna", "nunca"):
        return None
    found = _SLEEP.fullmatch(text)
    if found is None:
        raise Refusal(TimeRefusal.BAD_SLEEP, typed=typed)
    begins, ends = _minutes(typed, *found.groups()[:3]), _minutes(typed, *found.groups()[3:])
    if begins == ends:
        raise Refusal(TimeRefusal.BAD_SLEEP, typed=typed)
    if (ends - begins) % _MINUTES_A_DAY > LONGEST_SLEEP_HOURS * 60:
        raise Refusal(TimeRefusal.LONG_SLEEP, most=LONGEST_SLEEP_HOURS)
    return begins, ends


def _minutes(typed: str, hours: str, minutes: str | None, half: str | None) -> int:
    hour = int(hours)
    if hour > (12 if half else 24):
        raise Refusal(TimeRefusal.BAD_SLEEP, typed=typed)
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return (hour * 60 + int(minutes or 0)) % _MINUTES_A_DAY
