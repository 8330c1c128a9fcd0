"""Days, weeks and hours on the wall clock of a time zone."""

from datetime import date, datetime, time, timedelta

from bot.values.zones import tzinfo_of


def week_start(now: float, zone: str, *, weeks_on: int = 0) -> float:
    """Return when the week began, on Monday, or when a later or earlier one does."""
    day = day_of(now, zone)
    return midnight(day + timedelta(days=7 * weeks_on - day.weekday()), zone)


def day_of(moment: float, zone: str) -> date:
    return datetime.fromtimestamp(moment, tzinfo_of(zone)).date()


def moment(day: date, clock: time, zone: str) -> float:
    return datetime.combine(day, clock, tzinfo_of(zone)).timestamp()


def midnight(day: date, zone: str) -> float:
    return moment(day, time(), zone)


def next_time_of_day(minutes: int, zone: str, after: float) -> float:
    """Return when it is next this time of day in a zone. A time that DST skips is an hour late."""
    today = day_of(after, zone)
    days = (today + timedelta(days=ahead) for ahead in range(3))
    moments = (moment(day, time(*divmod(minutes, 60)), zone) for day in days)
    return next(moment for moment in moments if moment > after)
