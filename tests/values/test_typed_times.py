"""Times as people type them."""

from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.values.dates import next_time_of_day
from bot.values.refusals import Refusal, TimeRefusal
from bot.values.typed_times import read_hour, read_start

BERLIN = "Europe/Berlin"


def berlin(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(BERLIN)).timestamp()


MONDAY_NOON = berlin("2027-03-01 12:00")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("19:30", "03-01 19:30"),
        (" 7.30 PM ", "03-01 19:30"),
        ("9", "03-02 09:00"),
        ("tonight at 8", "03-01 20:00"),
        ("8pm tomorrow", "03-02 20:00"),
        ("Friday, 20:00", "03-05 20:00"),
        ("fri 8 pm", "03-05 20:00"),
        ("Monday 11am", "03-08 11:00"),
        ("Freitag um 20 Uhr", "03-05 20:00"),
        ("31 March 7pm", "03-31 19:00"),
        ("7pm March 31", "03-31 19:00"),
        ("2027-03-31 19:00", "03-31 19:00"),
        ("31.3. 19h30", "03-31 19:30"),
        ("8pm EST", "03-02 02:00"),
        ("in 2 hours", "03-01 14:00"),
        ("in an hour", "03-01 13:00"),
        (f"<t:{berlin('2027-03-09 18:00'):.0f}:F>", "03-09 18:00"),
    ],
)
def test_a_start_is_read_in_the_members_zone(typed, meant):
    assert read_start(typed, BERLIN, MONDAY_NOON) == berlin(f"2027-{meant}")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("soon", TimeRefusal.BAD_START),
        ("", TimeRefusal.BAD_START),
        ("Friday", TimeRefusal.BAD_START),
        ("March 12", TimeRefusal.BAD_START),
        ("25:00", TimeRefusal.BAD_START),
        ("3/4 8pm", TimeRefusal.BAD_START),
        ("8pm " * 1000, TimeRefusal.BAD_START),
        ("today 9am", TimeRefusal.START_IS_PAST),
        ("in 200 days", TimeRefusal.START_IS_FAR),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unclear_start_is_refused(typed, reason):
    with pytest.raises(Refusal) as refusal:
        read_start(typed, BERLIN, MONDAY_NOON)
    assert refusal.value.reason is reason


def test_hours():
    assert list(map(read_hour, ["7", "7pm", "12am", "Noon", "24:00"])) == [420, 1140, 0, 720, 0]


@pytest.mark.parametrize("first", ["2027-03-26", "2027-10-29"])
def test_an_hour_that_is_skipped_or_repeated_comes_once_a_day(first):
    moments = [berlin(f"{first} 02:30")]
    for _ in range(4):
        moments.append(next_time_of_day(150, BERLIN, moments[-1]))
    hours = sorted((later - earlier) / 3600 for earlier, later in pairwise(moments))
    assert hours in ([23, 24, 24, 24], [24, 24, 24, 25])
