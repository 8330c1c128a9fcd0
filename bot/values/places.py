"""Cities, regions and countries with their time zones, from the list that `scripts/places` makes.

The list is sorted by name and searched as it is, so there is no index to build or to keep.
"""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from babel import Locale

from bot.values.language import LANGUAGES


class Place(NamedTuple):
    """What a typed name can mean. An offset, or a zone that goes by its own name, has no more."""

    zone: str
    name: str = ""
    region: str = ""
    country: str = ""
    """Its ISO code."""
    thousands: int = 0
    """Of people."""


def plain_words(typed: str) -> str:
    """Take away case, accents and extra spaces."""
    letters = unicodedata.normalize("NFKD", typed.casefold().replace("_", " "))
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def key_of(name: str) -> str:
    """Return the form in which the list has a name: `St. John's` is `st johns`."""
    words = re.findall(r"\w+", re.sub("['’‘ʻ.]", "", plain_words(name)))
    return " ".join("st" if word in ("saint", "sankt") else word for word in words)


def places_named(name: str) -> list[Place]:
    """Return the places of this name, the largest first."""
    return _starting(f"{key_of(name)}\t")


def places_like(start: str) -> list[Place]:
    """Return the places whose names begin like this, the largest first."""
    return _starting(key) if len(key := key_of(start)) > 2 else []


def lies_in(place: Place, area: str) -> bool:
    """Tell whether a place is in a region or a country, given by its name or its short form."""
    key = key_of(area)
    names = (Locale(language).territories.get(place.country, "") for language in LANGUAGES)
    return key in map(key_of, (place.country, *names)) or any(
        each.country == place.country and each.region in ("", place.region)
        for each in areas_named(area)
    )


def areas_named(name: str) -> list[Place]:
    """Return a region or a country once for each of its zones. `FL` is one too."""
    return [place for place in _starting(f"{key_of(name)}\t", short=True) if not place.name]


def _starting(start: str, *, short: bool = False) -> list[Place]:
    text = _text()
    found = []
    for begin in [f"\n{start}".encode(), f"\n,{start}".encode()][: 1 + short]:
        at = text.find(begin)
        while at >= 0 and text.startswith(begin, at):
            end = text.index(b"\n", at + 1)
            _key, zone, name, region, country, thousands = text[at + 1 : end].decode().split("\t")
            found.append(Place(zone, name, region, country, int(thousands)))
            at = end
    return sorted(dict.fromkeys(found), key=lambda place: -place.thousands)


@cache
def _text() -> bytes:
    listed = (files("data") / "places" / "places.tsv").read_bytes()
    return b"\n" + listed.replace(b"\r", b"")
