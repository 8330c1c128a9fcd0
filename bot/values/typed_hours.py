"""The times of day that some words can mean, as minutes after midnight."""

import re

NOON = 12 * 60
MIDNIGHT = 24 * 60
"""The end of a day. The small hours of its night are later still."""

PARTS_OF_DAY = ("morning", "evening", "night")
_NIGHT_ENDS = 6 * 60
_CLOCK = re.compile(
    r"@?(?P<hour>\d\d?)(?:[:.h]?(?P<minute>[0-5]\d)|:(?P<before>-\d\d))?(?P<half>[ap]m?)?"
)


def hours_meant(word: str, part_of_day: str | None = None) -> list[int]:
    """Read one of the words of `time_words.in_english`. The reading as written is first."""
    if word in ("noon", "midnight"):
        return [NOON] if word == "noon" else [MIDNIGHT]
    found = _CLOCK.fullmatch(word)
    if found is None or (hour := int(found["hour"])) > (12 if found["half"] else 24):
        return []
    minutes = hour * 60 + int(found["minute"] or found["before"] or 0)
    early = minutes % NOON
    if found["half"]:
        meant = [early + NOON * found["half"].startswith("p")]
    elif is_on_24_hour_clock(word):
        meant = [minutes] if minutes >= 0 else []
    else:
        meant = [minutes, (minutes + NOON) % MIDNIGHT]
    if part_of_day is None:
        return meant
    if part_of_day == "morning":
        return [each for each in meant if each < NOON]
    late = [each + MIDNIGHT * (each < _NIGHT_ENDS) for each in meant]
    if part_of_day == "night" or min(meant, default=0) == 0:
        return sorted(each for each in late if each >= NOON)[-1:]
    return [each for each in meant if each >= NOON]


def is_on_24_hour_clock(word: str) -> bool:
    """`19:30`, `07:30` and `0:15` are. `7:30` need not be."""
    found = _CLOCK.fullmatch(word)
    return bool(found and (found["hour"].startswith("0") or int(found["hour"]) > 12))


def is_surely_an_hour(word: str) -> bool:
    """`20` and `20.10` might be part of a date."""
    return bool(hours_meant(word)) and not re.fullmatch(r"[\d.]+", word)


def split_part_of_day(words: list[str]) -> tuple[str | None, list[str]]:
    part = next((word for word in words if word in PARTS_OF_DAY), None)
    return part, [word for word in words if word != part]


def hour_as_typed(minutes: int) -> str:
    """Write a time of day so that it has one reading."""
    hour, minute = divmod(minutes % MIDNIGHT, 60)
    return f"{hour:02}:{minute:02}" + {10: "am", 11: "am", 12: "pm"}.get(hour, "")
