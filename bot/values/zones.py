"""Time zones, as people name them: a city, a region, a country, an abbreviation or an offset."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale

from bot.values.language import LANGUAGES
from bot.values.places import (
    Place,
    areas_named,
    key_of,
    lies_in,
    places_like,
    places_named,
)
from bot.values.readings import Unclear, only
from bot.values.refusals import Refusal, TimeRefusal

WELL_KNOWN_THOUSANDS = 200

_LONGEST = 100
_MOST_WORDS = 8
_TIMES_LARGER = 10
"""A name means its largest place if that is so much larger than any with another time."""
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2})(?::?([0-5]\d))?")
_CONTINENTS = re.compile(r"(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")
_AROUND_A_NAME = re.compile(
    r"^(us|etc|in|en|hora(rio)?( del?)?) | ((standard|daylight|summer) )?(time( ?zone)?|zeit)$"
)
# An abbreviation stands for a place, so that daylight saving follows by itself.
_OTHER_NAMES = {
    "UTC": "utc, gmt, z, greenwich mean",
    "America/New_York": "est, edt, et, eastern, este, nyc, dc, washington dc",
    "America/Chicago": "cst, cdt, ct, central",
    "America/Denver": "mst, mdt, mt, mountain",
    "America/Phoenix": "mst",
    "America/Los_Angeles": "pst, pdt, pt, pacific, pacifico",
    "America/Sao_Paulo": "brt",
    "America/Halifax": "ast, adt, atlantic",
    "America/Puerto_Rico": "ast",
    "Europe/London": "bst, gmt, british",
    "Europe/Dublin": "ist",
    "Europe/Berlin": "cet, cest, mez, mesz, central european, mitteleuropaische, deutscher",
    "Europe/Madrid": "peninsular, espanola",
    "Europe/Athens": "eet, eest, eastern european",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist",
    "Asia/Jerusalem": "ist",
    "Asia/Shanghai": "cst",
    "Asia/Tokyo": "jst",
    "Asia/Seoul": "kst",
    "Australia/Sydney": "aest, aedt",
    "Australia/Brisbane": "aest",
    "Pacific/Auckland": "nzst, nzdt",
}
COMMON_ZONES = tuple(_OTHER_NAMES)


def zone_named(typed: str) -> str:
    """Return the zone meant, in the form that is stored."""
    return read_place(typed).zone


def read_place(typed: str) -> Place:
    """Read `Lyon`, `London, Ontario`, `Texas`, `Eastern Time`, `Asia/Tokyo` or `UTC+2`."""
    # What follows is the rest of a suggestion's label.
    name = re.split("[·(]", typed[:_LONGEST])[0]
    if found := places_meant(name):
        return only(found, typed)
    town, _, area = name.partition(",")
    if found := areas_named(area.partition(",")[0]) or places_meant(area) or places_meant(town):
        raise Unclear(TimeRefusal.UNKNOWN_TOWN, typed, _one_for_each_time(found))
    raise Refusal(TimeRefusal.UNKNOWN_ZONE, typed=typed)


def places_meant(name: str) -> list[Place]:
    """Return one place for a clear name, one for each time if it is unclear, or else none."""
    if offset := _offset(name):
        return [Place(offset)]
    key = _AROUND_A_NAME.sub("", key_of(name))
    if zones := _zone_names().get(key):
        return [Place(zone) for zone in zones]
    found = _one_for_each_time(_places(name, key))
    if key in _zone_cities() and not any(p.thousands >= WELL_KNOWN_THOUSANDS for p in found):
        return _one_for_each_time([*found, Place(_zone_cities()[key])])
    is_clear = len(found) > 1 and found[0].thousands > _TIMES_LARGER * found[1].thousands
    return found[:1] if is_clear else found


def zones_like(typed: str) -> list[Place]:
    """Suggest places for a half-typed name: what it means as it is, and then the largest."""
    name = re.split("[·(]", typed[:_LONGEST])[0]
    if not (key := key_of(name)):
        return [Place(zone) for zone in COMMON_ZONES]
    town, comma, _area = name.partition(",")
    try:
        meant = [read_place(name)]
    except Unclear as unclear:
        meant = [each for each in unclear.readings if isinstance(each, Place)]
    except Refusal:
        meant = []
    namesakes = _one_for_each_time(places_named(town))
    longer = [] if comma else places_like(town)
    zones = (zones for each, zones in _zone_names().items() if each.startswith(key))
    return list(dict.fromkeys([*meant, *namesakes, *longer, *(Place(z[0]) for z in zones)]))


def tzinfo_of(zone: str) -> tzinfo:
    if found := _OFFSET.fullmatch(zone.lower()):
        size = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(-size if found[1] == "-" else size)
    return ZoneInfo(zone)


def _offset(typed: str) -> str | None:
    found = _OFFSET.fullmatch("".join(typed.lower().replace("−", "-").split()))
    if found is None or int(found[2]) > 14:
        return None
    return f"UTC{found[1]}{int(found[2]):02}:{found[3] or '00'}"


def _places(name: str, key: str) -> list[Place]:
    """Find a name as it is, or as a town and the areas around it, with or without commas."""
    if found := places_named(name) or places_named(key):
        return found
    words = key.split(maxsplit=_MOST_WORDS)
    splits = [[" ".join(words[:cut]), " ".join(words[cut:])] for cut in range(1, len(words))]
    for town, *areas in [name.split(","), *reversed(splits)]:
        if found := [p for p in places_named(town) if all(lies_in(p, area) for area in areas)]:
            return found
    return []


def _one_for_each_time(places: Iterable[Place]) -> list[Place]:
    """Of places whose clocks agree all year, keep the first."""
    kept: dict[object, Place] = {}
    for place in places:
        if place.zone in _all_zones() or _offset(place.zone):
            kept.setdefault(_offsets_of_a_year(place.zone), place)
    return list(kept.values())


@cache
def _offsets_of_a_year(zone: str) -> tuple[timedelta | None, ...]:
    """The year is one to come, for which the zone's present rules hold."""
    first = datetime(2037, 1, 1, 12, tzinfo=tzinfo_of(zone))
    return tuple((first + timedelta(weeks=week)).utcoffset() for week in range(52))


@cache
def _all_zones() -> frozenset[str]:
    return frozenset(filter(_CONTINENTS.match, available_timezones())) | {"UTC"}


@cache
def _zone_names() -> dict[str, list[str]]:
    names = {key_of(zone): [zone] for zone in sorted(_all_zones() - {"UTC"})}
    for zone, others in _OTHER_NAMES.items():
        for name in others.split(", "):
            names.setdefault(name, []).append(zone)
    return names


@cache
def _zone_cities() -> dict[str, str]:
    """Some zones are named after an island or a village."""
    names = {key_of(zone.rpartition("/")[2]): zone for zone in sorted(_all_zones())}
    for language in LANGUAGES:
        for zone, texts in Locale(language).time_zones.items():
            if "city" in texts and zone in _all_zones():
                names.setdefault(key_of(texts["city"]), zone)
    return names
