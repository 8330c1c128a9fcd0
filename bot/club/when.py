"""Times as people type them: an hour of the day, and the start of a club night."""

import re
from datetime import date, datetime, time, timedelta

from babel.dates import get_day_names

from bot.standings import calendar
from bot.values.clock import DAY
from bot.values.durations import read_duration
from bot.values.language import LANGUAGES
from bot.values.refusals import Refusal, TimeRefusal
from bot.values.zones import tzinfo_of, zone_named

FURTHEST_START_DAYS = 90

_LONGEST = 60
_CLOCK = r"(?P<hour>\d{1,2})(?:[:.h]?(?P<minute>[0-5]\d))?\s*(?:(?P<half>[ap])\.?m\.?|h|uhr)?"
_NAMED_HOURS = {"midnight": "0:00", "noon": "12:00", "midday": "12:00"}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "heute": 0, "hoy": 0}
_DAYS_AHEAD |= {"tomorrow": 1, "morgen": 1, "mañana": 1}
_FILLERS = {"at", "on", "this", "next", "um", "am", "a", "las", "el"}


def read_hour(typed: str) -> int:
    """Return the minutes after midnight that `7`, `19:30`, `7pm` or `noon` mean."""
    found = _clock(typed.strip().lower())
    if found is None:
        raise Refusal(TimeRefusal.BAD_HOUR, typed=typed)
    return found.hour * 60 + found.minute


def next_time_of_day(minutes: int, zone: str, after: float) -> float:
    """Return when a zone's wall clock next shows a time. One that it skips comes an hour late."""
    today = calendar.day_of(after, zone)
    days = (today + timedelta(days=ahead) for ahead in range(3))
    moments = (_moment(day, time(*divmod(minutes, 60)), zone) for day in days)
    return next(moment for moment in moments if moment > after)


def read_start(typed: str, zone: str, now: float) -> float:
    """Read `19:30`, `8pm tomorrow`, `Friday 20:00 CET`, `31 March 7pm` or `in 2 hours`."""
    text = typed.strip().lower()
    start = _read(text, zone, now) if len(text) <= _LONGEST else None
    if start is None:
        raise Refusal(TimeRefusal.BAD_START, typed=typed)
    if start <= now:
        raise Refusal(TimeRefusal.START_IS_PAST, zone=zone)
    if start > now + FURTHEST_START_DAYS * DAY:
        raise Refusal(TimeRefusal.START_IS_FAR, days=FURTHEST_START_DAYS)
    return start


def _read(text: str, zone: str, now: float) -> float | None:
    if stamp := re.fullmatch(r"<t:(\d{1,11})(?::\w)?>", text):
        return float(stamp[1])
    if span := re.fullmatch(r"(?:in|en) (.*[a-z].*)", text):
        seconds = read_duration(span[1])
        return None if seconds is None else now + seconds
    text = re.sub(r"(?<=\d)\s+(?=([ap]\.?m\.?|uhr|h)(?![a-z]))", "", text.replace(",", " "))
    words = [word for word in text.split() if word not in _FILLERS]
    if len(words) > 1 and (named := _zone(words[-1])):
        zone, words = named, words[:-1]
    if not words:
        return None
    for hour, day in ((words[-1], words[:-1]), (words[0], words[1:])):
        if (clock := _clock(hour)) is not None:
            if day == ["tonight"] and 0 < clock.hour < 12:
                clock = clock.replace(hour=clock.hour + 12)
            if start := _on(" ".join(day), clock, zone, now):
                return start
    return None


def _on(day: str, clock: time, zone: str, now: float) -> float | None:
    if not day:
        return next_time_of_day(clock.hour * 60 + clock.minute, zone, now)
    today = calendar.day_of(now, zone)
    if day in _DAYS_AHEAD:
        return _moment(today + timedelta(days=_DAYS_AHEAD[day]), clock, zone)
    if (weekday := _weekday(day)) is not None:
        first = today + timedelta(days=(weekday - today.weekday()) % 7)
        is_ahead = _moment(first, clock, zone) > now
        return _moment(first if is_ahead else first + timedelta(days=7), clock, zone)
    try:
        return _moment(calendar.read_date(day, today), clock, zone)
    except (ValueError, OverflowError):
        return None


def _clock(text: str) -> time | None:
    found = re.fullmatch(_CLOCK, _NAMED_HOURS.get(text, text))
    if found is None or int(found["hour"]) > (12 if found["half"] else 24):
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] == "p" else 0)
    return time(hour % 24, int(found["minute"] or 0))


def _weekday(word: str) -> int | None:
    """English comes first where the beginning of a word fits several languages."""
    for language in LANGUAGES:
        for number, name in get_day_names(locale=language).items():
            if len(word) >= 3 and name.lower().startswith(word.rstrip(".")):
                return int(number)
    return None


def _zone(word: str) -> str | None:
    try:
        return zone_named(word)
    except Refusal:
        return None


def _moment(day: date, clock: time, zone: str) -> float:
    return datetime.combine(day, clock, tzinfo_of(zone)).timestamp()
