"""When a league begins, as people type it. It is Wednesday 16 June 2027, 18:00, in Berlin."""

import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.present.reader import Reader, read_by
from bot.present.readings import Setting, in_one_line, items_for
from bot.values.readings import Unclear
from bot.values.refusals import Refusal, TimeRefusal
from bot.values.typed_starts import read_start

BERLIN = "Europe/Berlin"


def berlin(text):
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=ZoneInfo(BERLIN)).timestamp()


def shown(at):
    return f"{datetime.fromtimestamp(at, ZoneInfo(BERLIN)):%m-%d %H:%M}"


NOW = berlin("06-16 18:00")


def readings(typed, language="en", now=NOW):
    try:
        return [read_start(typed, BERLIN, now, language)]
    except Unclear as unclear:
        return unclear.readings


CLEAR = {
    "7pm my time": "06-16 19:00",
    "morgen 19 Uhr meiner Zeit": "06-17 19:00",
    "Thursday 7-9pm": "06-17 19:00",
    "Thursday from 7:30 to 9 pm": "06-17 19:30",
    "Thursday 11-1pm": "06-17 11:00",
    "Thursday 10–1am": "06-17 22:00",
    "Thursday 7pm - 9pm London": "06-17 20:00",
    "July 9 - 8pm": "07-09 20:00",
    "the 15th at 7pm": "07-15 19:00",
    "the 16th at 7pm": "06-16 19:00",
    "the 31st at 7pm": "07-31 19:00",
    "Friday the 18th 7pm": "06-18 19:00",
    "today at 7:30": "06-16 19:30",
    "midnight tonight": "06-17 00:00",
    "next Wednesday 8pm": "06-23 20:00",
    "12:30 am Freitag": "06-18 12:30",
    "8pm Eastern Time": "06-17 02:00",
    "8pm New York": "06-17 02:00",
    "Friday July 9 8pm": "07-09 20:00",
    "19:30": "06-16 19:30",
    "19.30": "06-16 19:30",
    "07:30": "06-17 07:30",
    " 7.30 PM ": "06-16 19:30",
    "tonight at 8": "06-16 20:00",
    "tonight at 12": "06-17 00:00",
    "1am tonight": "06-17 01:00",
    "Friday night at 1": "06-19 01:00",
    "Friday 24:00": "06-19 00:00",
    "8pm tomorrow": "06-17 20:00",
    "tomorrow at 12 noon": "06-17 12:00",
    "tomorrow morning at half past nine": "06-17 09:30",
    "Friday, 20:00": "06-18 20:00",
    "Friday 20": "06-18 20:00",
    "friday@8pm!": "06-18 20:00",
    "Friday - 8pm": "06-18 20:00",
    "in 3 days at 8pm": "06-19 20:00",
    "2027-07-31T19:00": "07-31 19:00",
    "fri 8 pm": "06-18 20:00",
    "12:30 am Friday": "06-18 00:30",
    "Wednesday 11am": "06-23 11:00",
    "next Monday 8pm": "06-21 20:00",
    "Friday next week 8pm": "06-25 20:00",
    "31 July 7pm": "07-31 19:00",
    "7pm on the 31st of July": "07-31 19:00",
    "July 20 19": "07-20 19:00",
    "2027-07-31 19:00": "07-31 19:00",
    "31.7. 19h30": "07-31 19:30",
    "Friday 7/9 8pm": "07-09 20:00",
    "8pm EST Friday": "06-19 02:00",
    "8pm in Las Vegas": "06-17 05:00",
    "tomorrow 8pm London, Ontario": "06-18 02:00",
    "20:00 UTC+1": "06-16 21:00",
    "in 2 hours": "06-16 20:00",
    "in an hour": "06-16 19:00",
    f"<t:{berlin('07-09 18:00'):.0f}:F>": "07-09 18:00",
    "Freitag um 20 Uhr": "06-18 20:00",
    "Freitagabend um halb acht": "06-18 19:30",
    "heute Abend um 8": "06-16 20:00",
    "morgen früh um 9 Uhr 15": "06-17 09:15",
    "übermorgen 20 Uhr": "06-18 20:00",
    "Fr, 9. Juli, 20:00 Uhr": "07-09 20:00",
    "el viernes a las 8 de la tarde": "06-18 20:00",
    "mañana a las 9 de la mañana": "06-17 09:00",
    "pasado mañana a las 20:00": "06-18 20:00",
    "esta noche a las nueve y media": "06-16 21:30",
    "el miércoles que viene a las 20h": "06-23 20:00",
    "9 de julio a las 20:00 hora de México": "07-10 04:00",
    "dentro de 2 horas": "06-16 20:00",
}
UNCLEAR = {
    "7:30": ["06-16 19:30", "06-17 07:30"],
    "8pm CST": ["06-17 03:00", "06-17 14:00"],
    "20:00 GMT": ["06-16 22:00", "06-16 21:00"],
    "next Friday 8pm": ["06-18 20:00", "06-25 20:00"],
    "Friday midnight": ["06-19 00:00", "06-18 00:00"],
    "7/8 8pm": ["07-08 20:00", "08-07 20:00"],
    "8 am Freitag": ["06-18 20:00", "06-18 08:00"],
    "morgen halb acht": ["06-17 19:30", "06-17 07:30"],
    "8pm Ende": ["06-17 14:00"],
}
REPEATING = {
    "every Thursday 7pm": ["06-17 19:00", "06-24 19:00"],
    "Thursdays at 19:00": ["06-17 19:00", "06-24 19:00"],
    "jeden Donnerstag um 19 Uhr": ["06-17 19:00", "06-24 19:00"],
    "donnerstags 19:00": ["06-17 19:00", "06-24 19:00"],
    "todos los jueves a las 7 de la tarde": ["06-17 19:00", "06-24 19:00"],
    "cada jueves 19:00": ["06-17 19:00", "06-24 19:00"],
    "every Wednesday 5pm": ["06-23 17:00", "06-30 17:00"],
    "every Tuesday and Thursday 7pm": ["06-17 19:00", "06-22 19:00", "06-24 19:00"],
    "every other Monday 7pm": ["06-21 19:00", "07-05 19:00", "07-19 19:00"],
    "alle zwei Wochen montags 19 Uhr": ["06-21 19:00", "07-05 19:00"],
    "first Friday of the month 7pm": ["07-02 19:00", "08-06 19:00"],
    "jeden letzten Freitag im Monat 19 Uhr": ["06-25 19:00", "07-30 19:00"],
    "el primer viernes de cada mes a las 19:00": ["07-02 19:00", "08-06 19:00"],
    "2nd Tuesday of the month 7pm": ["07-13 19:00", "08-10 19:00"],
    "1. Freitag im Monat 19 Uhr": ["07-02 19:00", "08-06 19:00"],
    "Thursday nights at 7": ["06-17 19:00", "06-24 19:00"],
    "Sunday afternoons at 3": ["06-20 15:00", "06-27 15:00"],
    "every 1st Friday 7pm": ["07-02 19:00", "08-06 19:00"],
    "every weekday 7pm": ["06-16 19:00", "06-17 19:00", "06-18 19:00", "06-21 19:00"],
    "jeden Morgen 8 Uhr": ["06-17 08:00", "06-18 08:00"],
    "every day 7pm": ["06-16 19:00", "06-17 19:00"],
    "every Friday night at 1": ["06-19 01:00", "06-26 01:00"],
    "every Thursday 7pm Chicago": ["06-18 02:00", "06-25 02:00"],
}


@pytest.mark.parametrize(("typed", "meant"), CLEAR.items())
def test_a_clear_start_is_read_in_the_members_zone(typed, meant):
    start = read_start(typed, BERLIN, NOW)
    assert (shown(start.at), start.repeat) == (meant, None)


@pytest.mark.parametrize(("typed", "meant"), UNCLEAR.items())
def test_an_unclear_start_is_asked_about(typed, meant):
    with pytest.raises(Unclear) as unclear:
        read_start(typed, BERLIN, NOW)
    assert [shown(start.at) for start in unclear.value.readings] == meant


def test_a_time_that_is_also_a_day_is_asked_about():
    assert [shown(s.at) for s in readings("20.07")][:2] == ["06-16 20:07", "07-20 19:00"]


def test_zones_that_agree_need_no_question():
    assert read_start("20:00 GMT", BERLIN, berlin("01-13 18:00")).at == berlin("01-13 21:00")


def test_am_before_a_date_is_a_german_word_to_a_german():
    assert [shown(s.at) for s in readings("12:30 am 9.7.", "de")] == ["07-09 12:30"]
    assert [shown(s.at) for s in readings("12:30 am 9.7.", "en")] == ["07-09 00:30"]


@pytest.mark.parametrize("typed", ["March 20 2027", "March 20", "20.3.27", "Saturday next week"])
def test_a_day_alone_asks_for_the_hour(typed):
    with pytest.raises(Unclear) as unclear:
        read_start(typed, BERLIN, berlin("03-10 18:00"))
    assert unclear.value.reason is TimeRefusal.NO_HOUR
    assert shown(unclear.value.readings[0].at) == "03-20 19:00"


@pytest.mark.parametrize("day", ["03-28", "10-31"])
def test_an_hour_that_is_skipped_or_repeated_is_asked_about(day):
    now = berlin(f"{day} 00:00")
    first, second = readings(f"2027-{day} 02:30", now=now)
    assert second.at - first.at == 3600
    assert [readings(s.as_typed(BERLIN), now=now) for s in (first, second)] == [[first], [second]]


@pytest.mark.parametrize(("typed", "nights"), REPEATING.items())
def test_a_start_can_repeat(typed, nights):
    start = read_start(typed, BERLIN, NOW)
    found = [start.at]
    while len(found) < len(nights):
        found.append(start.repeat.next_after(found[-1]))
    assert list(map(shown, found)) == nights


def test_every_second_thursday_has_two_meanings():
    fortnightly, monthly = readings("jeden zweiten Donnerstag 19 Uhr")
    assert (shown(fortnightly.at), shown(monthly.at)) == ("06-17 19:00", "07-08 19:00")


def test_a_repeat_keeps_the_hour_of_its_own_zone_when_clocks_change():
    repeat = read_start("every Thursday 1pm New York", BERLIN, NOW).repeat
    after = [berlin(f"{day} 00:00") for day in ("03-11", "03-18", "04-01")]
    assert [shown(repeat.next_after(day))[6:] for day in after] == ["19:00", "18:00", "19:00"]


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_a_suggestion_means_what_it_shows(language):
    for typed in (*CLEAR, *UNCLEAR, *REPEATING, "every second Sunday", "tomorrow"):
        for start in readings(typed):
            with read_by(Reader(language)):
                (item,) = items_for([start], Setting(NOW, BERLIN, "UTC"))
            again = read_start(item.value, BERLIN, NOW, language)
            assert (again.at, again.repeat) == (start.at, start.repeat), item
            by_label = readings(in_one_line(item), language)
            assert (start.at, start.repeat) in [(each.at, each.repeat) for each in by_label], item


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *(
            (typed, TimeRefusal.BAD_START)
            for typed in ("soon", "", "25:00", "8pm sharp", "every 7pm", "30 Feb 8pm", "7pm 8pm")
        ),
        ("8pm " * 1000, TimeRefusal.BAD_START),
        ("Friday 8pm - 10", TimeRefusal.BAD_START),
        ("today 9am", TimeRefusal.START_IS_PAST),
        ("15 June 8pm", TimeRefusal.START_IS_PAST),
        ("Friday July 8 8pm", TimeRefusal.WRONG_WEEKDAY),
        ("in 200 days", TimeRefusal.START_IS_FAR),
        ("9999-12-31 24:00", TimeRefusal.START_IS_FAR),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_start_is_refused(typed, reason):
    with pytest.raises(Refusal) as refusal:
        read_start(typed, BERLIN, NOW)
    assert refusal.value.reason is reason


WORDS = sorted({word for typed in (*CLEAR, *UNCLEAR, *REPEATING) for word in typed.split()})


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text("0129:./-@²٣ ,(\t", max_size=6), max_size=16))
def test_any_words_are_read_or_refused_quickly(words):
    began = time.process_time()
    try:
        assert read_start(" ".join(words), BERLIN, NOW).at > NOW
    except Refusal:
        assert time.process_time() - began < 1
