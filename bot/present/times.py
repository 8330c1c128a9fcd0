"""Moments and lengths of time, in words."""

from babel.units import format_unit

from bot.present.reader import reader
from bot.values.clock import DAY, HOUR, MINUTE

_UNITS = (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1))


def relative(time: float) -> str:
    """Discord keeps this current by itself: `in 3 hours`."""
    return f"<t:{int(time)}:R>"


def moment(time: float) -> str:
    """Discord shows this as a date and time in each reader's own zone."""
    return f"<t:{int(time)}:f>"


def duration(seconds: int) -> str:
    """Say a length of time exactly, in the largest unit that goes into it."""
    unit, size = next((unit, size) for unit, size in _UNITS if seconds % size == 0)
    return format_unit(seconds // size, f"duration-{unit}", locale=reader().language)


def time_of_day(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
