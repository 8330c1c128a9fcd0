"""A time that comes again, on the wall clock of its zone: `every Thursday 7pm`."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Self

from bot.values.dates import day_of, moment
from bot.values.zones import tzinfo_of

LAST = -1


@dataclass(frozen=True, slots=True)
class Repeat:
    """This is stored as JSON. A new field needs a default, and a released one keeps its name."""

    weekdays: tuple[int, ...]
    """Monday is 0."""
    minutes: int
    zone: str
    week_of_month: int | None = None
    """From 1, or `LAST`, for once a month."""
    fortnight_from: date | None = None
    """For every other week: any day in a week that counts."""

    @classmethod
    def weekly(cls, at: float, zone: str) -> Self:
        local = datetime.fromtimestamp(at, tzinfo_of(zone))
        return cls((local.weekday(),), local.hour * 60 + local.minute, zone)

    def next_after(self, after: float) -> float:
        """A time that daylight saving skips is an hour late, and one that it repeats comes once."""
        days = (day_of(after, self.zone) + timedelta(days=ahead) for ahead in count())
        clock = time(*divmod(self.minutes, 60))
        moments = (moment(day, clock, self.zone) for day in days if self._falls_on(day))
        return next(each for each in moments if each > after)

    def _falls_on(self, day: date) -> bool:
        if day.weekday() not in self.weekdays:
            return False
        if self.fortnight_from:
            return ((day - self.fortnight_from).days + self.fortnight_from.weekday()) // 7 % 2 == 0
        if self.week_of_month == LAST:
            return (day + timedelta(days=7)).month != day.month
        return self.week_of_month in (None, (day.day + 6) // 7)
