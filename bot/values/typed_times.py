"""Times as people type them: hours, dates, lengths of time, a start and a night's sleep."""

import re
from datetime import date, time, timedelta

import pytimeparse2
from babel.dates import get_day_names, get_month_names

from bot.values.clock import DAY
from bot.values.dates import day_of, midnight, moment, next_time_of_day
from bot.values.language import LANGUAGES
from bot.values.refusals import Refusal, TimeRefusal
from bot.values.zones import zone_named

FURTHEST_START_DAYS = 90
LONGEST_SEASON_YEARS = 5
LONGEST_SLEEP_HOURS = 12

_LONGEST = 60
_CLOCK = r"(?P<hour>\d{1,2})(?:[:.h]?(?P<minute>[0-5]\d))?\s*(?:(?P<half>[ap])\.?m\.?|h|uhr)?"
_NAMED_HOURS = {"midnight": "0:00", "noon": "12:00", "midday": "12:00"}
_DAYS_AHEAD = {"today": 0, "tonight": 0, "heute": 0, "hoy": 0}
_DAYS_AHEAD |= {"tomorrow": 1, "morgen": 1, "mañana": 1}
_FILLERS = {"at", "on", "this", "next", "um", "am", "a", "las", "el"}
_DATE_FILLERS = {"st", "nd", "rd", "th", "of", "de"}
_UNTIL = r"\s*(?:-|–|—|to|till|until|bis|a(?![.m]))\s*"
_NO_SLEEP = {"none", "no", "off", "never", "keine", "nie", "ninguna", "nunca"}
_IN_ENGLISH = {
    r"^(an?|eine?[mnr]?|una?) ": "1 ",
    r"(?<=\d),(?=\d)": ".",
    r"(?<![a-z])(sekunden?|sek|segundos?|seg)\b": "s",
    r"(?<![a-z])(minuten|minutos?)\b": "m",
    r"(?<![a-z])(stunden?|std|horas?)\b": "h",
    r"(?<![a-z])(tage?n?|d[ií]as?)\b": "d",
    r"(?<![a-z])(wochen?|semanas?)\b": "w",
    r"(?<=h)\s*(\d\d?)$": r"\1m",
}


def read_hour(typed: str) -> int:
    """Return the minutes after midnight that `7`, `19:30`, `7pm` or `noon` mean."""
    found = _clock(typed.strip().lower())
    if found is None:
        raise Refusal(TimeRefusal.BAD_HOUR, typed=typed)
    return _minutes(found)


def read_duration(typed: str) -> float | None:
    """Return the seconds in `90s`, `a day`, `1,5h`, `1h30` or `2 Stunden`, if it is a duration."""
    text = typed.strip().lower()
    # A bare number or `1:30` could be seconds, minutes or hours.
    if len(text) > _LONGEST or not re.search("[a-z]", text):
        return None
    for pattern, english in _IN_ENGLISH.items():
        text = re.sub(pattern, english, text)
    seconds = pytimeparse2.parse(text)
    return seconds if isinstance(seconds, int | float) else None


def read_sleep(typed: str) -> tuple[int, int] | None:
    """Read `23-7`, `22:30 to 06:00` or `11pm-7am` as minutes after midnight, or `none`."""
    text = typed.strip().lower()
    if text in _NO_SLEEP:
        return None
    match [_clock(part) for part in re.split(_UNTIL, text[: 2 * _LONGEST])]:
        case [time() as first, time() as last] if first != last:
            begins, ends = _minutes(first), _minutes(last)
        case _:
            raise Refusal(TimeRefusal.BAD_SLEEP, typed=typed)
    if (ends - begins) % (24 * 60) > LONGEST_SLEEP_HOURS * 60:
        raise Refusal(TimeRefusal.LONG_SLEEP, most=LONGEST_SLEEP_HOURS)
    return begins, ends


def end_of_day(typed: str, zone: str, now: float) -> float:
    """Read a season's last day, such as `2027-03-31`, `31.3.2027` or `March 31`."""
    today = day_of(now, zone)
    try:
        day = read_date(typed, today)
    except (ValueError, OverflowError):
        raise Refusal(TimeRefusal.BAD_DATE, typed=typed) from None
    if day < today:
        raise Refusal(TimeRefusal.DATE_IS_PAST)
    if (day - today).days > LONGEST_SEASON_YEARS * 366:
        raise Refusal(TimeRefusal.DATE_IS_FAR, years=LONGEST_SEASON_YEARS)
    return midnight(day + timedelta(days=1), zone)


def read_date(typed: str, today: date) -> date:
    """Read a date, or raise `ValueError` or `OverflowError`. Without a year it is the next such."""
    parts = [p for p in re.findall(r"\d+|[^\W\d]+", typed[:40].lower()) if p not in _DATE_FILLERS]
    numbers = [int(part) for part in parts if part.isdecimal()]
    years = [number for number in numbers if number > 31]
    rest = [number for number in numbers if number <= 31]
    if words := [part for part in parts if not part.isdecimal()]:
        (month,), (day,) = map(_month, words), rest
    elif numbers[:1] == years:
        month, day = rest
    else:
        day, month = rest
        if "." not in typed and month > 12:
            day, month = month, day
        elif "." not in typed and day <= 12 and day != month:
            raise ValueError("3/4 is a day in March to some, and in April to others")
    (year,) = years or [today.year + ((month, day) < (today.month, today.day))]
    return date(year, month, day)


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
        return next_time_of_day(_minutes(clock), zone, now)
    today = day_of(now, zone)
    if day in _DAYS_AHEAD:
        return moment(today + timedelta(days=_DAYS_AHEAD[day]), clock, zone)
    if (weekday := _weekday(day)) is not None:
        first = today + timedelta(days=(weekday - today.weekday()) % 7)
        is_ahead = moment(first, clock, zone) > now
        return moment(first if is_ahead else first + timedelta(days=7), clock, zone)
    try:
        return moment(read_date(day, today), clock, zone)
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


def _minutes(clock: time) -> int:
    return clock.hour * 60 + clock.minute


def _month(word: str) -> int:
    (number,) = {
        number
        for language in LANGUAGES
        for number, name in get_month_names(locale=language).items()
        if len(word) >= 3 and name.lower().startswith(word)
    }
    return int(number)
