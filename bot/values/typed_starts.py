"""When something begins, as people type it: a day and an hour, perhaps a zone, perhaps `every`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import chain
from typing import NamedTuple

from babel.dates import get_day_names

from bot.values.clock import DAY
from bot.values.dates import day_of
from bot.values.places import Place
from bot.values.readings import Unclear, only
from bot.values.refusals import Refusal, TimeRefusal
from bot.values.repeats import LAST, Repeat
from bot.values.time_words import in_english, weekday_named
from bot.values.typed_days import WEEK, days_meant
from bot.values.typed_hours import (
    MIDNIGHT,
    NOON,
    hour_as_typed,
    hours_meant,
    is_surely_an_hour,
    split_part_of_day,
)
from bot.values.typed_times import LONGEST, read_duration, unlabelled
from bot.values.zones import WELL_KNOWN_THOUSANDS, places_meant, tzinfo_of

FURTHEST_START_DAYS = 90

_MOST_WORDS = 16
_MOST_WORDS_OF_A_PLACE = 4
_HOURS_OFFERED = [60 * hour for hour in (19, 20, 21, 22, 18, 17, 16, 15, 14, 13, 12, 11, 10)]
_WEEKS_OF_MONTH = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": LAST}
_SPAN_OF_HOURS = re.compile(
    r"(?<!\S)(?:from )?(\d\d?(?:[:.]\d\d)?(?: ?[ap]m)?) ?(?:[-–—]|to|till|until) ?"
    r"(\d\d?(?:[:.]\d\d)? ?[ap]m)\b"
)


class Start(NamedTuple):
    at: float
    zone: str | None = None
    """The zone that was typed with it."""
    repeat: Repeat | None = None
    is_on_wall_clock: bool = True
    """`in 2 hours` is the same moment in any zone."""

    def usual_time(self, own_zone: str) -> Repeat | None:
        """Return the repeat, or else this time of the week in the zone in which it was read."""
        if self.repeat or not self.is_on_wall_clock:
            return self.repeat
        return Repeat.weekly(self.at, self.zone or own_zone)

    def as_typed(self, own_zone: str) -> str:
        """Write this so that it has one reading."""
        if not self.is_on_wall_clock:
            return f"<t:{self.at:.0f}:f>"
        if self.repeat is None:
            local = datetime.fromtimestamp(self.at, tzinfo_of(self.zone or own_zone))
            words = [str(local.date()), hour_as_typed(local.hour * 60 + local.minute)]
        else:
            nth = [word for word, n in _WEEKS_OF_MONTH.items() if n == self.repeat.week_of_month]
            words = ["every", *(["other"] if self.repeat.fortnight_from else nth)]
            words += [get_day_names("abbreviated", locale="en")[d] for d in self.repeat.weekdays]
            words += ["monthly"] * len(nth) + [hour_as_typed(self.repeat.minutes)]
        return " ".join([*words, self.zone or ""]).strip()


class _Phrase(NamedTuple):
    """One way to take the words. `hours` is empty if none is given."""

    day: list[str]
    hours: list[int]


def read_start(typed: str, zone: str, now: float, language: str = "en") -> Start:
    """Read `19:30`, `Friday 8pm New York`, `31 March 7pm`, `in 2 hours` or `every Thursday 7pm`."""
    text = unlabelled(typed).replace("(", " ").replace(")", " ")
    if len(typed) > LONGEST or len(text.split()) > _MOST_WORDS:
        raise Refusal(TimeRefusal.BAD_START, typed=typed)
    if (at := _moment(text, now)) is not None:
        return _possible([Start(at, is_on_wall_clock=False)], zone, now)[0]
    # The words as they stand come first: `July 9 - 8pm` is no span of hours.
    wordings = dict.fromkeys((text, _SPAN_OF_HOURS.sub(_first_hour, text)))
    for rest, name in chain.from_iterable(_with_and_without_place(w.split()) for w in wordings):
        if not (phrases := _phrases(in_english(rest, language), day_of(now, zone))):
            continue
        if places := places_meant(name) if name else [Place(zone)]:
            return _choose(typed, phrases, places, now, is_named=bool(name))
    raise Refusal(TimeRefusal.BAD_START, typed=typed)


def _choose(
    typed: str, phrases: list[_Phrase], places: list[Place], now: float, *, is_named: bool
) -> Start:
    found = [
        start._replace(zone=start.zone or (place.zone if is_named else None))
        for place in places
        for phrase in phrases
        for start in _starts(phrase, place.zone, now)
    ]
    starts = _possible(found, places[0].zone, now)
    if not phrases[0].hours:
        raise Unclear(TimeRefusal.NO_HOUR, typed, starts)
    # Many a stray word is the name of a small town.
    if places[0].name and places[0].thousands < WELL_KNOWN_THOUSANDS and len(starts) == 1:
        raise Unclear(TimeRefusal.UNSURE, typed, starts)
    return only(starts, typed)


def _possible(starts: list[Start], zone: str, now: float) -> list[Start]:
    """Keep the different starts that are neither past nor too far off. There must be one."""
    ahead = [start for start in starts if start.at > now]
    if not ahead:
        raise Refusal(TimeRefusal.START_IS_PAST, zone=zone)
    different: dict[object, Start] = {}
    for start in ahead:
        if start.at <= now + FURTHEST_START_DAYS * DAY:
            different.setdefault((start.at, start.repeat), start)
    if not different:
        raise Refusal(TimeRefusal.START_IS_FAR, days=FURTHEST_START_DAYS)
    return list(different.values())


def _moment(text: str, now: float) -> float | None:
    if stamp := re.fullmatch(r"<t:(\d{1,11})(?::\w)?>", text):
        return float(stamp[1])
    span = re.fullmatch(r"(?:in|en|dentro de) (.*[a-z].*)", text)
    seconds = read_duration(span[1]) if span else None
    return None if seconds is None else now + seconds


def _first_hour(span: re.Match[str]) -> str:
    """Return the start of `7-9pm` or `11-1pm`: the reading that is closest before the end."""
    starts, ends = (hours_meant(each.replace(" ", "")) for each in span.groups())
    if not starts or not ends:
        return span[0]
    return hour_as_typed(min(starts, key=lambda start: (ends[0] - start - 1) % MIDNIGHT))


def _with_and_without_place(words: list[str]) -> Iterator[tuple[str, str]]:
    """Yield the whole, and then each run of words as a place with the rest, the longest first."""
    yield " ".join(words), ""
    for size in range(min(_MOST_WORDS_OF_A_PLACE, len(words) - 1), 0, -1):
        for first in range(len(words) - size + 1):
            name = " ".join(words[first : first + size]).strip(",")
            # `8pm - 10` ends at ten, and has no offset.
            if name and name[0] not in "-−":
                yield " ".join(words[:first] + words[first + size :]), name


def _phrases(words: list[str], today: date) -> list[_Phrase]:
    part_of_day, words = split_part_of_day(words)
    places = [at for at, word in enumerate(words) if is_surely_an_hour(word)]
    if not places:
        is_time_alone = len(words) == 1 and hours_meant(words[0])
        if words and not is_time_alone and _is_day(words, today) and not _ends_in_hour(words):
            return [_Phrase(words, [])]
        places = sorted({0, len(words) - 1}) if words else []
    found = []
    for at in places:
        day, hours = words[:at] + words[at + 1 :], hours_meant(words[at], part_of_day)
        if len(hours) > 1:
            # Nobody means the night by a bare 12, and most mean the evening by a bare 8.
            hours = [hours[0]] if NOON <= hours[0] < NOON + 60 else sorted(hours, reverse=True)
        if day == ["today"] and hours and hours[0] >= MIDNIGHT:
            day = []
        elif day and words[at] == "midnight" and not part_of_day:
            hours = [MIDNIGHT, 0]
        if hours and (not day or _is_day(day, today)):
            found.append(_Phrase(day, hours))
    if len(words) == 1 and _is_day(words, today):
        # `20.10` is a time, and a day in October.
        found.append(_Phrase(words, []))
    return found


def _ends_in_hour(words: list[str]) -> bool:
    """In `March 20 19`, the last number is no year."""
    return bool(re.search(r"\d.* ([01]\d|2[0-4])$", " ".join(words)))


def _is_day(words: list[str], today: date) -> bool:
    return bool(_repeats(words, "UTC") or days_meant(words, today))


def _starts(phrase: _Phrase, zone: str, now: float) -> Iterator[Start]:
    today, hours = day_of(now, zone), phrase.hours or _HOURS_OFFERED
    if repeats := _repeats(phrase.day, zone):
        yield from (_first(repeat, minutes, now) for repeat in repeats for minutes in hours)
        return
    for minutes in hours:
        if not phrase.day:
            choices = [[today + timedelta(days=ahead) for ahead in (-1, 0, 1)]]
        elif len(phrase.day) == 1 and weekday_named(phrase.day[0]) is not None:
            choices = [[day, day + WEEK] for day in days_meant(phrase.day, today)]
        else:
            choices = [[day] for day in days_meant(phrase.day, today)]
        for days in choices:
            each_day = [_on(day, minutes, zone) for day in days]
            yield from next((starts for starts in each_day if starts[-1].at > now), [])


def _on(day: date, minutes: int, zone: str) -> list[Start]:
    """An hour that daylight saving skips or repeats has a reading before and after the change."""
    local = datetime.combine(day, time(), tzinfo_of(zone)) + timedelta(minutes=minutes)
    both = sorted((local, local.replace(fold=1)), key=datetime.timestamp)
    if both[0].timestamp() == both[1].timestamp():
        return [Start(local.timestamp())]
    return [Start(each.timestamp(), places_meant(f"{each:%z}")[0].zone) for each in both]


def _repeats(words: list[str], zone: str) -> list[Repeat]:
    """Read the days of `every Thursday` and the like. The hour is yet to be filled in."""
    days = {day for word in words if (day := weekday_named(word)) is not None}
    others = sorted(word for word in words if weekday_named(word) is None and word != "every")
    weekly = Repeat(tuple(sorted(days)), 0, zone)
    fortnightly = replace(weekly, fortnight_from=date.min)
    if "every" not in words or bool(days) == (others == ["daily"]):
        return []
    match [word for word in others if word != "month"]:
        case [] if not others:
            return [weekly]
        case ["daily"]:
            return [replace(weekly, weekdays=tuple(range(7)))]
        case ["fortnight"]:
            return [fortnightly]
        case [word] if word in _WEEKS_OF_MONTH:
            monthly = replace(weekly, week_of_month=_WEEKS_OF_MONTH[word])
            return [fortnightly, monthly] if others == ["second"] else [monthly]
    return []


def _first(repeat: Repeat, minutes: int, now: float) -> Start:
    later, minutes = divmod(minutes, MIDNIGHT)
    weekdays = tuple(sorted((day + later) % 7 for day in repeat.weekdays))
    timed = replace(repeat, weekdays=weekdays, minutes=minutes, fortnight_from=None)
    at = timed.next_after(now)
    if repeat.fortnight_from:
        timed = replace(timed, fortnight_from=day_of(at, repeat.zone))
    return Start(at, repeat=timed)
