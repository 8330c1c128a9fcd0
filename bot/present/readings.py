"""How a typed time, day, hour or place was read, for a suggestion or for a question."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from babel import Locale
from babel.dates import format_date, format_time, get_day_names

from bot.present.post import MOST_IN_A_MENU, Item, Menu, Post, action, clipped
from bot.present.reader import N_, _, reader
from bot.present.refusals import refused
from bot.present.settings import zone_label
from bot.present.times import duration, time_of_day
from bot.present.words import listed
from bot.values.dates import midnight, next_time_of_day
from bot.values.places import Place
from bot.values.readings import Unclear
from bot.values.repeats import LAST, Repeat
from bot.values.typed_hours import hour_as_typed
from bot.values.typed_starts import Start
from bot.values.typed_times import LONGEST, Sleep
from bot.values.zones import tzinfo_of

_MONTHLY = {
    1: N_("Every first {days} of the month, {hour}"),
    2: N_("Every second {days} of the month, {hour}"),
    3: N_("Every third {days} of the month, {hour}"),
    4: N_("Every fourth {days} of the month, {hour}"),
    LAST: N_("Every last {days} of the month, {hour}"),
}


class Setting(NamedTuple):
    """When and where something is typed. A member without a zone has the server's."""

    now: float
    own_zone: str
    server_zone: str


def items_for(readings: Iterable[object], setting: Setting) -> list[Item]:
    """Say each reading in full. Its value is a text that can be read in no other way."""
    items: dict[str, Item] = {}
    for reading in readings:
        item = _item(reading, setting)
        items.setdefault(item.value, item)
        if len(items) == MOST_IN_A_MENU:
            break
    return list(items.values())


def in_one_line(item: Item) -> str:
    return clipped(" · ".join(filter(None, (item.label, item.description))), LONGEST)


def question_post(unclear: Unclear, setting: Setting, key: int) -> Post:
    items = (
        item._replace(label=clipped(item.label, LONGEST))
        for item in items_for(unclear.readings, setting)
    )
    menu = Menu(_("Choose what you mean"), action("meant", key), tuple(items))
    return Post(refused(unclear).text, (menu,))


def repeat_text(repeat: Repeat) -> str:
    """`Every Thursday, 7:00 PM (Europe/Berlin)`."""
    names = get_day_names(
        "wide" if len(repeat.weekdays) < 3 else "abbreviated", locale=reader().language
    )
    if len(repeat.weekdays) == len(names):
        text = N_("Every day, {hour}")
    elif repeat.fortnight_from:
        text = N_("Every other {days}, {hour}")
    else:
        text = _MONTHLY.get(repeat.week_of_month or 0, N_("Every {days}, {hour}"))
    days = listed(names[day] for day in repeat.weekdays)
    return _in(_(text, days=days, hour=_hour(repeat.minutes)), repeat.zone)


def _item(reading: object, setting: Setting) -> Item:
    now, own, server = setting
    match reading:
        case Start(at, zone, None):
            there = _clock(at, zone) if zone and zone != own else None
            return Item(_in_full(at, own), reading.as_typed(own), there)
        case Start(at, _, Repeat() as repeat):
            first = _("from {when}", when=_in_full(at, own, "medium", repeat.zone != own))
            return Item(repeat_text(repeat), reading.as_typed(own), first)
        case Place(zone):
            if not (name := _place_name(reading)):
                return Item(zone_label(zone, now), zone)
            return Item(name, zone, zone_label(zone, now))
        case Sleep(begins, ends):
            span = _("{begins} to {ends}", begins=time_of_day(begins), ends=time_of_day(ends))
            hours, minutes = divmod(reading.minutes, 60)
            long = " ".join(duration(part) for part in (hours * 3600, minutes * 60) if part)
            return Item(span, f"{hour_as_typed(begins)}-{hour_as_typed(ends)}", long)
        case date():
            end = midnight(reading + timedelta(days=1), server)
            ends_at = _("ends {when}", when=_in_full(end, own, "medium")) if own != server else None
            day = format_date(reading, "full", reader().language)
            return Item(_in(day, server), str(reading), ends_at)
        case int():
            here = _clock(next_time_of_day(reading, server, now), own) if own != server else None
            return Item(_in(_hour(reading), server), hour_as_typed(reading), here)
    return Item(_("No sleep hours"), "none")


def _place_name(place: Place) -> str:
    country = Locale(reader().language).territories.get(place.country)
    return ", ".join(filter(None, (place.name, place.region or country)))


def _in_full(at: float, zone: str, length: str = "full", with_hour: bool = True) -> str:
    local = datetime.fromtimestamp(at, tzinfo_of(zone))
    day = format_date(local, length, reader().language)
    return f"{day}, {_clock(at, zone)}" if with_hour else day


def _clock(at: float, zone: str) -> str:
    local = datetime.fromtimestamp(at, tzinfo_of(zone))
    return _in(_hour(local.hour * 60 + local.minute), zone)


def _hour(minutes: int) -> str:
    """English has AM and PM. The other languages get a leading zero, which is as clear."""
    if reader().language != "en":
        return time_of_day(minutes)
    return format_time(datetime.min + timedelta(minutes=minutes), "h:mm a", locale="en")


def _in(text: str, zone: str) -> str:
    return f"{text} ({zone.replace('_', ' ')})"
