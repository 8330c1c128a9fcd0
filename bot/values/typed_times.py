"""Times as people type them: an hour, a length of time, a night's sleep and a season's last day.

Each reader returns the one meaning, refuses, or raises `Unclear` with every meaning.
"""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

import pytimeparse2

from bot.values.dates import day_of, midnight
from bot.values.readings import Unclear, only
from bot.values.refusals import Refusal, TimeRefusal
from bot.values.time_words import in_english
from bot.values.typed_days import days_meant, has_year
from bot.values.typed_hours import MIDNIGHT, hours_meant, is_on_24_hour_clock, split_part_of_day

LONGEST = 100
"""As long as the label of a suggestion can be."""
LONGEST_SEASON_YEARS = 5
LONGEST_SLEEP_HOURS = 12

_SHORTEST_GUESSED_SLEEP_HOURS = 3
_UNTIL = r"\s*(?:-|–|—|(?<![a-z])(?:to|till|until|bis|hasta|a(?!\.? ?m))(?![a-z]))\s*"
_NO_SLEEP = {"none", "no", "off", "never", "keine", "nie", "sin", "ninguna", "nunca"}
_UNITS = {
    r"^(an?|eine?[mnr]?|una?) ": "1 ",
    r"(?<=\d),(?=\d)": ".",
    r"(?<![a-z])(sekunden?|sek|segundos?|seg)\b": "s",
    r"(?<![a-z])(minuten|minutos?)\b": "m",
    r"(?<![a-z])(stunden?|std|horas?)\b": "h",
    r"(?<![a-z])(tage?n?|d[ií]as?)\b": "d",
    r"(?<![a-z])(wochen?|semanas?)\b": "w",
    r"(?<=h)\s*(\d\d?)$": r"\1m",
}


class Sleep(NamedTuple):
    """In minutes after midnight."""

    begins: int
    ends: int

    @property
    def minutes(self) -> int:
        return (self.ends - self.begins) % MIDNIGHT


def unlabelled(typed: str) -> str:
    """A client may send a suggestion's whole label, in which a remark follows a dot."""
    return typed[:LONGEST].partition("·")[0].strip().lower()


def read_hour(typed: str) -> int:
    """Return the minutes after midnight that `19:30`, `7pm`, `halb acht abends` or `noon` mean."""
    if not (found := _hours(unlabelled(typed).partition("(")[0])):
        raise Refusal(TimeRefusal.BAD_HOUR, typed=typed)
    return only(found, typed)


def read_duration(typed: str) -> float | None:
    """Return the seconds in `90s`, `a day`, `1,5h`, `1h30` or `2 Stunden`, if it is a duration."""
    text = typed.strip().lower()
    # A bare number or `1:30` could be seconds, minutes or hours.
    if len(text) > LONGEST or not re.search("[a-z]", text):
        return None
    for pattern, english in _UNITS.items():
        text = re.sub(pattern, english, text)
    seconds = pytimeparse2.parse(text)
    return seconds if isinstance(seconds, int | float) else None


def read_sleep(typed: str) -> Sleep | None:
    """Read `23-7`, `22:30 to 06:00`, `de 11 de la noche a 7` or `none`."""
    text = re.sub("^(from|von|desde) ", "", unlabelled(typed))
    if text.partition(" ")[0] in _NO_SLEEP:
        return None
    parts = re.split(_UNTIL, text)
    ends = [_hours(part) for part in parts]
    if len(ends) != 2 or not all(ends) or ends[0] == ends[1]:
        raise Refusal(TimeRefusal.BAD_SLEEP, typed=typed)
    if any(is_on_24_hour_clock(word) for part in parts for word in in_english(part)):
        ends = [hours[:1] for hours in ends]
    as_written, *others = (Sleep(first, last) for first in ends[0] for last in ends[1])
    likely = [as_written, *(s for s in others if s.minutes >= _SHORTEST_GUESSED_SLEEP_HOURS * 60)]
    if not (found := [s for s in likely if 0 < s.minutes <= LONGEST_SLEEP_HOURS * 60]):
        raise Refusal(TimeRefusal.LONG_SLEEP, most=LONGEST_SLEEP_HOURS)
    return only(sorted(found, key=lambda sleep: sleep.ends), typed)


def read_last_day(typed: str, today: date) -> date:
    """Read a season's last day, such as `2027-03-31`, `31.3.27`, `March 31` or `next Friday`."""
    words = in_english(unlabelled(typed).partition("(")[0])
    if not (days := days_meant(words, today)):
        raise Refusal(TimeRefusal.BAD_DATE, typed=typed)
    ahead = [day for day in days if day >= today]
    if not has_year(words):
        for day in set(days) - set(ahead):
            with suppress(ValueError):
                ahead.append(day.replace(year=day.year + 1))
    if not ahead:
        raise Refusal(TimeRefusal.DATE_IS_PAST)
    if not (found := [day for day in ahead if (day - today).days <= LONGEST_SEASON_YEARS * 366]):
        raise Refusal(TimeRefusal.DATE_IS_FAR, years=LONGEST_SEASON_YEARS)
    if days[-1] < today:
        raise Unclear(TimeRefusal.DAY_HAS_JUST_PASSED, typed, sorted(found))
    return only(sorted(found), typed)


def end_of_day(typed: str, zone: str, now: float) -> float:
    """Return when a season ends that has this last day."""
    return midnight(read_last_day(typed, day_of(now, zone)) + timedelta(days=1), zone)


def _hours(text: str) -> list[int]:
    part_of_day, words = split_part_of_day(in_english(text))
    found = hours_meant(words[0], part_of_day) if len(words) == 1 else []
    return [minutes % MIDNIGHT for minutes in found]
