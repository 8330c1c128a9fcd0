"""Time zones, as people name them: a city, an abbreviation or an offset."""

import re
import unicodedata
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale

from bot.values.language import LANGUAGES
from bot.values.refusals import Refusal, TimeRefusal

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2})(?::?([0-5]\d))?")
_REGIONS = re.compile(r"(Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")
# An abbreviation stands for a place, so that daylight saving follows by itself. The cities are
# large ones after which no zone is named.
_OTHER_NAMES = {
    "UTC": "utc, gmt, z",
    "America/New_York": "est, edt, et, eastern, nyc, boston, washington, miami, atlanta",
    "America/Chicago": "cst, cdt, ct, central, houston, dallas, austin, minneapolis, milwaukee",
    "America/Denver": "mst, mdt, mt, mountain, salt lake city",
    "America/Phoenix": "mst, arizona",
    "America/Los_Angeles": "pst, pdt, pt, pacific, san francisco, seattle, san diego",
    "America/Sao_Paulo": "brt, rio de janeiro, brasilia",
    "America/Toronto": "ottawa",
    "Europe/London": "bst, gmt, uk, manchester, edinburgh",
    "Europe/Dublin": "ist",
    "Europe/Berlin": "cet, cest, mez, mesz, munich, munchen, hamburg, frankfurt, cologne, koln",
    "Europe/Madrid": "barcelona, valencia",
    "Europe/Rome": "milan",
    "Europe/Athens": "eet, eest",
    "Europe/Moscow": "msk",
    "Asia/Kolkata": "ist, india, delhi, new delhi, mumbai, bangalore, bengaluru",
    "Asia/Jerusalem": "ist",
    "Asia/Shanghai": "cst, china, beijing, shenzhen",
    "Asia/Tokyo": "jst, osaka",
    "Asia/Seoul": "kst",
    "Australia/Sydney": "aest, aedt",
    "Australia/Brisbane": "aest",
    "Pacific/Auckland": "nzst, nzdt, wellington",
}


def zone_named(typed: str) -> str:
    """Return the zone meant, in the form that is stored, or ask which of several it is."""
    zones = zones_named(typed)
    if len(zones) > 1:
        raise Refusal(TimeRefusal.AMBIGUOUS_ZONE, typed=typed, zones=", ".join(zones))
    return zones[0]


def zones_named(typed: str) -> list[str]:
    """Return each zone that a name can mean. There is at least one, or the name is refused."""
    # What follows is a country, or the time of day in a suggestion's label.
    name = re.split("[,(]", typed, maxsplit=1)[0]
    if offset := _offset(name):
        return [offset]
    zones = _names().get(_plain(name).removeprefix("us/").removeprefix("etc/"), [])
    if not zones:
        raise Refusal(TimeRefusal.UNKNOWN_ZONE, typed=typed)
    # Two zones of one city are an old and a new name for the same.
    return zones if len({zone.rpartition("/")[2] for zone in zones}) > 1 else zones[:1]


def zones_like(typed: str) -> list[str]:
    """Suggest zones for a half-typed name, the likeliest first."""
    if offset := _offset(typed):
        return [offset]
    start = _plain(typed)
    if not start:
        return list(_OTHER_NAMES)
    names = sorted((name for name in _names() if start in name), key=lambda n: (n.find(start), n))
    return list(dict.fromkeys(zone for name in names for zone in _names()[name]))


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


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold().replace("_", " "))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


@cache
def _names() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for zone, others in _OTHER_NAMES.items():
        for name in others.split(", "):
            names.setdefault(name, []).append(zone)
    for zone in sorted(filter(_REGIONS.match, available_timezones())):
        for name in (zone, zone.rpartition("/")[2]):
            names.setdefault(_plain(name), []).append(zone)
    for language in LANGUAGES:
        for zone, texts in Locale(language).time_zones.items():
            if "city" in texts and _REGIONS.match(zone):
                names.setdefault(_plain(texts["city"]), [zone])
    return names
