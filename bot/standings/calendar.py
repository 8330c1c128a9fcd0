"""Dates in a server's time zone: where months, quarters and weeks end, and dates as typed."""

import re
from datetime import date, datetime, time, timedelta

from babel.dates import get_month_names

from bot.values.clock import DAY
from bot.values.language import LANGUAGES
from bot.values.refusals import Refusal, TimeRefusal
from bot.values.server import SeasonKind, ServerSettings
from bot.values.zones import tzinfo_of

SHORTEST_SEASON = 7 * DAY
LONGEST_SEASON_YEARS = 5

_MONTHS = {SeasonKind.MONTHLY: 1, SeasonKind.QUARTERLY: 3}
_FILLERS = {"st", "nd", "rd", "th", "of", "de"}


def regular_end(settings: ServerSettings, now: float) -> float | None:
    """Return the end of a season that starts now. A stub of a few days joins the next period."""
    months = _MONTHS.get(settings.season_kind)
    if months is None:
        return None
    day = day_of(now + SHORTEST_SEASON, settings.zone)
    year, month = divmod((day.year * 12 + day.month - 1) // months * months + months, 12)
    return midnight(date(year, month + 1, 1), settings.zone)


def week_start(now: float, zone: str, *, weeks_on: int = 0) -> float:
    """Return when the week began, on Monday, or when a later or earlier one does."""
    day = day_of(now, zone)
    return midnight(day + timedelta(days=7 * weeks_on - day.weekday()), zone)


def day_of(moment: float, zone: str) -> date:
    return datetime.fromtimestamp(moment, tzinfo_of(zone)).date()


def midnight(day: date, zone: str) -> float:
    return datetime.combine(day, time(), tzinfo_of(zone)).timestamp()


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
    parts = [p for p in re.findall(r"\d+|[^\W\d]+", typed[:40].lower()) if p not in _FILLERS]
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


def _month(word: str) -> int:
    (number,) = {
        number
        for language in LANGUAGES
        for number, name in get_month_names(locale=language).items()
        if len(word) >= 3 and name.lower().startswith(word)
    }
    return int(number)
