"""Places and time zones, as people name them."""

import pytest

from bot.values.readings import Unclear
from bot.values.refusals import Refusal, TimeRefusal
from bot.values.zones import tzinfo_of, zone_named, zones_like


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("London, Ontario", "America/Toronto"),
        ("Melbourne, Florida", "America/New_York"),
        ("Cleveland", "America/New_York"),
        ("Philadelphia", "America/New_York"),
        ("Glasgow", "Europe/London"),
        ("Lyon", "Europe/Paris"),
        ("Eastern Time", "America/New_York"),
        ("London", "Europe/London"),
        ("london ontario", "America/Toronto"),
        ("Portland, ME", "America/New_York"),
        ("Portland, Oregon, USA", "America/Los_Angeles"),
        ("Valencia, España", "Europe/Madrid"),
        ("Saint Louis, MO", "America/Chicago"),
        ("Ohio", "America/New_York"),
        ("Deutschland", "Europe/Berlin"),
        ("India", "Asia/Kolkata"),
        ("Frankfurt", "Europe/Berlin"),
        ("Europe/Berlin", "Europe/Berlin"),
        (" tokyo ", "Asia/Tokyo"),
        ("Tokio", "Asia/Tokyo"),
        ("nueva york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("new york", "America/New_York"),
        ("München", "Europe/Berlin"),
        ("Paris, France", "Europe/Paris"),
        ("America/New York (07:00)", "America/New_York"),
        ("London, Ontario · America/Toronto (07:00)", "America/Toronto"),
        ("US/Eastern", "America/New_York"),
        ("EST", "America/New_York"),
        ("utc", "UTC"),
        ("UTC+2", "UTC+02:00"),
        ("GMT − 3", "UTC-03:00"),
        ("+5:30", "UTC+05:30"),
    ],
)
def test_a_zone_is_read_as_typed(typed, zone):
    assert zone_named(typed) == zone
    assert zone_named(zone) == zone
    assert tzinfo_of(zone)


@pytest.mark.parametrize(
    ("typed", "zones"),
    [
        ("CST", ["America/Chicago", "Asia/Shanghai"]),
        ("Birmingham", ["Europe/London", "America/Chicago", "America/Detroit"]),
        ("Berlin, Ohio", ["America/New_York"]),
        ("Stanley", ["Europe/London", "Atlantic/Stanley"]),
        ("Lyon, Narnia", ["Europe/Paris"]),
    ],
)
def test_an_unclear_place_is_asked_about(typed, zones):
    with pytest.raises(Unclear) as unclear:
        zone_named(typed)
    assert [place.zone for place in unclear.value.readings] == zones


@pytest.mark.parametrize("typed", ["Narnia", "UTC+15", "../../etc/passwd", ",", "\t", "x " * 3000])
def test_what_is_no_zone_is_refused(typed):
    with pytest.raises(Refusal) as refusal:
        zone_named(typed)
    assert refusal.value.reason is TimeRefusal.UNKNOWN_ZONE


def test_a_half_typed_city_is_suggested_first():
    assert zones_like("chic")[0].zone == "America/Chicago"
    assert zones_like("sao p")[0].zone == "America/Sao_Paulo"
    assert zones_like("Europe/Ber")[0].zone == "Europe/Berlin"
