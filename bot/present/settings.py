"""A member's settings and holidays."""

from collections.abc import Sequence
from datetime import datetime

from bot.present.post import (
    MOST_IN_A_MENU,
    Button,
    Item,
    Menu,
    Post,
    Style,
    action,
    lines,
    paragraphs,
)
from bot.present.reader import N_, _, ngettext
from bot.present.times import moment, time_of_day
from bot.present.words import small
from bot.values.member import Preferences
from bot.values.zones import tzinfo_of

TIPS = {
    "first": (None, N_("Tips in my first two games")),
    "always": (True, N_("Tips always")),
    "never": (False, N_("No tips")),
}


def switch(label: str, is_on: bool, verb: str, *args: object) -> Button:
    """A button whose id ends with the state that it asks for, so that a double click is one."""
    id = action(verb, *args, int(not is_on))
    return Button(f"✓ {label}", id, Style.GOOD) if is_on else Button(label, id)


def forced_moves_warning() -> str:
    return _(
        "With **Play my forced cards** on, your only legal card is played for you at once. To the "
        "others it looks like a card decided ahead, but speed can still hint that it was forced."
    )


def settings_post(preferences: Preferences, now: float, holiday_left: int) -> Post:
    if preferences.zone:
        zone = _("Time zone: **{zone}**", zone=zone_label(preferences.zone, now))
    else:
        zone = _("Time zone: **not set**, so your sleep hours do not apply yet")
    text = paragraphs(
        lines(
            _("### Your settings"),
            zone,
            _sleep_line(preferences),
            holiday_line(preferences, now, holiday_left),
            small(_("Change these with `/settings zone:`, `/settings sleep:` and `/holiday`.")),
        ),
        small(forced_moves_warning()),
    )
    tips = (Item(_(text), key, None, on is preferences.tips) for key, (on, text) in TIPS.items())
    rows = (
        (
            switch(_("Hands by DM"), preferences.hands_by_dm, "prefer", "dm"),
            switch(_("Play my forced cards"), preferences.plays_forced_moves, "prefer", "forced"),
        ),
        (
            switch(_("Cards in words"), preferences.cards_in_words, "prefer", "words"),
            switch(_("Four-colour cards"), preferences.four_colours, "prefer", "colours"),
        ),
        (switch(_("Confirm every move"), preferences.confirms_moves, "prefer", "confirm"),),
        Menu(_("Tips"), action("tips"), tuple(tips)),
    )
    return Post(text, rows)


def zone_label(zone: str, now: float) -> str:
    return f"{zone.replace('_', ' ')} ({datetime.fromtimestamp(now, tzinfo_of(zone)):%H:%M})"


def zone_question(zones: Sequence[str], now: float, menu_id: str | None = None) -> Post:
    text = lines(
        _("**What is your time zone?**"),
        _("In slow games your clock stops while you sleep, and I never ping you at night."),
        small(_("Not in the list? `/settings zone:` finds any city.")),
    )
    eastward = sorted(
        zones[:MOST_IN_A_MENU],
        key=lambda z: datetime.fromtimestamp(now, tzinfo_of(z)).replace(tzinfo=None),
    )
    items = tuple(Item(zone_label(zone, now), zone) for zone in eastward)
    return Post(text, (Menu(_("Choose your time zone"), menu_id or action("zone"), items),))


def holiday_line(preferences: Preferences, now: float, left: int) -> str:
    balance = ngettext("{n} holiday day is left.", "{n} holiday days are left.", left)
    if until := preferences.holiday_until(now):
        return _("🏖️ On holiday until {until}. {balance}", until=moment(until), balance=balance)
    return balance


def holiday_post(preferences: Preferences, now: float, left: int, deadline: float | None) -> Post:
    """Tell of a holiday that has just begun or ended."""
    if preferences.holiday_until(now):
        said = _(
            "Your clocks at slow tables are stopped. `/holiday days:0` ends your holiday early."
        )
    else:
        said = _("Your holiday is over, and your clocks are running again.")
    if deadline:
        next_up = _("Your next deadline is {when}.", when=moment(deadline))
    else:
        next_up = _("No table is waiting for you.")
    return Post(lines(said, holiday_line(preferences, now, left), next_up), is_loud=True)


def _sleep_line(preferences: Preferences) -> str:
    if preferences.sleep is None:
        return _("Sleep hours: **none**")
    begins, ends = map(time_of_day, preferences.sleep)
    return _("Sleep hours: **{begins} to {ends}**", begins=begins, ends=ends)
