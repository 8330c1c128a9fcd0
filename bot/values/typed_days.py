"""The days that some words can mean."""

import re
from contextlib import suppress
from datetime import date, timedelta

from bot.values.refusals import Refusal, TimeRefusal
from bot.values.time_words import month_named, weekday_named

WEEK = timedelta(days=7)
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "overmorrow": 2}
_NTH = re.compile(r"\d\d?\.")
"""`the 15th`, which is the next that comes."""
_TWO_MONTHS = 62
_LAST_YEAR = 9000
"""Far enough to be refused, and short of the end of Python's calendar."""
_LATELY = timedelta(days=90)
"""A day without a year that was no longer ago than this is taken for the one that has passed."""


def days_meant(words: list[str], today: date) -> list[date]:
    """Read the words of `time_words.in_english`. A weekday alone can be today."""
    match words:
        case [word] if word in _DAYS_AHEAD:
            return [today + timedelta(days=_DAYS_AHEAD[word])]
        case [word] if re.fullmatch(r"\+\d\d?d", word):
            return [today + timedelta(days=int(word[:-1]))]
        case [word] if (weekday := weekday_named(word)) is not None:
            return [today + timedelta(days=(weekday - today.weekday()) % 7)]
        case ["next", word] | [word, "next"] if (weekday := weekday_named(word)) is not None:
            # To some that is the coming one, and to others the one of next week.
            ahead = weekday - today.weekday()
            return [today + timedelta(days=days) for days in (ahead, ahead + 7) if days > 0]
        case [word, "next", "week"] | ["next", "week", word] | [word, "week", "next"] if (
            weekday := weekday_named(word)
        ) is not None:
            return [today + WEEK + timedelta(days=weekday - today.weekday())]
        case [word] if _NTH.fullmatch(word):
            coming = (today + timedelta(days=ahead) for ahead in range(_TWO_MONTHS))
            return [day for day in coming if day.day == int(word[:-1])][:1]
        case [word, nth] if _NTH.fullmatch(nth) and (weekday := weekday_named(word)) is not None:
            return [day for day in days_meant([nth], today) if day.weekday() == weekday]
    if dates := _dates(" ".join(words), today):
        return dates
    if not words or (weekday := weekday_named(words[0])) is None:
        return []
    dates = _dates(" ".join(words[1:]), today)
    agreeing = [day for day in dates if day.weekday() == weekday]
    if dates and not agreeing:
        raise Refusal(TimeRefusal.WRONG_WEEKDAY)
    return agreeing


def has_year(words: list[str]) -> bool:
    return len(re.findall(r"\d+", " ".join(words))) + any(map(month_named, words)) > 2


def _dates(text: str, today: date) -> list[date]:
    found = []
    for year, month, day in _orders(text):
        with suppress(ValueError):
            found.append(_in_year(year, int(month), int(day), today))
    return sorted(set(found))


def _orders(text: str) -> list[tuple[str | None, str | int, str]]:
    """Return each way to take a text as year, month and day."""
    if found := re.fullmatch(r"([1-9]\d{3})[-/.](\d\d?)[-/.](\d\d?)", text):
        return [(found[1], found[2], found[3])]
    if found := re.fullmatch(r"(\d\d?)([-/.]) ?(\d\d?)(?:\2 ?(\d\d|[1-9]\d{3})?)?", text):
        first, mark, second, year = found.groups()
        day_first: list[tuple[str | None, str | int, str]] = [(year, second, first)]
        # 3/4 is a day in March to some, and in April to others.
        return day_first if mark == "." else [*day_first, (year, first, second)]
    match re.findall(r"\d+|[^\d\s./-]+", text):
        case [one, other, *years] if re.fullmatch(r"(2\d{3}|'?\d\d)?", year := " ".join(years)):
            return [
                (year.lstrip("'") or None, month, day)
                for day, word in ((one, other), (other, one))
                if len(day) <= 2 and (month := month_named(word))
            ]
    return []


def _in_year(year: str | None, month: int, day: int, today: date) -> date:
    if year:
        return date(min(int(year) + 2000 * (len(year) == 2), _LAST_YEAR), month, day)
    since = today - _LATELY
    return date(since.year + ((month, day) < (since.month, since.day)), month, day)
