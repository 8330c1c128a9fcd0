"""Times as people type them."""

from datetime import date, datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.values.dates import next_time_of_day
from bot.values.readings import Unclear
from bot.values.refusals import TimeRefusal
from bot.values.typed_times import read_hour, read_last_day, read_sleep
from tests.tables.parlour import refused

BERLIN = "Europe/Berlin"


def berlin(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(BERLIN)).timestamp()


def asked(read, *args):
    with pytest.raises(Unclear) as unclear:
        read(*args)
    return unclear.value.readings


def test_hours():
    typed = ["07", "7pm", "12am", "Noon", "24:00", "halb acht abends", "7 de la mañana"]
    assert list(map(read_hour, typed)) == [420, 1140, 0, 720, 0, 1170, 420]
    assert asked(read_hour, "7") == [420, 1140]


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("23-7", (23, 7)),
        ("22:30 to 06:00", (22.5, 6)),
        ("11pm–7am", (23, 7)),
        ("11-7am", (23, 7)),
        ("10:30 P.M. until 6 a.m.", (22.5, 6)),
        ("2300-0700", (23, 7)),
        ("midnight to 8", (0, 8)),
        ("24-8", (0, 8)),
        ("9-17", (9, 17)),
        ("von 23 bis 7 Uhr", (23, 7)),
        ("de 11 de la noche a 7 de la mañana", (23, 7)),
    ],
)
def test_sleep_hours_are_read_as_typed(typed, hours):
    assert read_sleep(typed) == (hours[0] * 60, hours[1] * 60)


def test_sleep_hours_that_could_be_by_day_or_by_night_are_asked_about():
    assert asked(read_sleep, "11-7") == [(23 * 60, 7 * 60), (11 * 60, 19 * 60)]


def test_sleep_hours_can_be_none_but_not_all_day():
    assert [read_sleep(typed) for typed in ("None", "No sleep hours")] == [None, None]
    for typed in ("18-7", "6pm-7"):
        with refused(TimeRefusal.LONG_SLEEP):
            read_sleep(typed)
    for typed in ("7-7", "25-3", "13pm-2am", "late"):
        with refused(TimeRefusal.BAD_SLEEP):
            read_sleep(typed)


def test_a_last_day_on_christmas_day():
    today = date(2026, 12, 25)
    assert read_last_day("31.12.26", today) == date(2026, 12, 31)
    assert asked(read_last_day, "24 December", today) == [date(2027, 12, 24)]
    assert asked(read_last_day, "3/4/2027", today) == [date(2027, 3, 4), date(2027, 4, 3)]


@pytest.mark.parametrize("first", ["2027-03-26", "2027-10-29"])
def test_an_hour_that_is_skipped_or_repeated_comes_once_a_day(first):
    moments = [berlin(f"{first} 02:30")]
    for _ in range(4):
        moments.append(next_time_of_day(150, BERLIN, moments[-1]))
    hours = sorted((later - earlier) / 3600 for earlier, later in pairwise(moments))
    assert hours in ([23, 24, 24, 24], [24, 24, 24, 25])
