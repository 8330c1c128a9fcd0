"""The rules that a server rates: reading them as typed, and dealing by them unasked."""

import re
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from bot.tables import plans
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import ServerSettings
from bot.values.table import Plan
from engine.errors import BadInput
from engine.game import Game
from engine.options import Option, Value, spelled

ANY = "any"
STANDARD = "standard"


def read(game: Game[Any], typed: str) -> dict[str, Value]:
    """Return the options that `american, target=7` fixes. A preset fixes all, and `any` none."""
    preset, given = None, dict[str, Value]()
    options = {option.key: option for option in game.options}
    for item in filter(None, map(str.strip, re.split("[,;]", typed))):
        name, *value = map(str.strip, re.split(r"[=:]|\s(?=\d+$)", item, maxsplit=1))
        if (key := spelled(name)) in options:
            given[key] = _value(options[key], value[0] if value else "true")
        elif value or key not in (ANY, STANDARD, *game.presets):
            raise Refusal(TableRefusal.NO_SUCH_RULE, game=game.title, typed=name)
        elif preset is not None:
            raise Refusal(TableRefusal.TWO_PRESETS)
        elif key != ANY:
            preset = key
    rules = game.rules(given, None if preset == STANDARD else preset)
    if not plans.seat_counts(game, rules):
        raise Refusal(TableRefusal.RULES_CLASH)
    return {key: value for key, value in rules.items() if preset or key in given}


def suggestions(game: Game[Any], typed: str) -> list[str]:
    """Complete the last of the items between the commas."""
    *done, last = (item.strip() for item in typed.lower().split(","))
    whole = [] if done else [ANY, *(game.presets or [STANDARD])]
    single = [
        f"{option.key}={value}".lower()
        for option in game.options
        for value in option.choices or ([option.default] if option.bounds else [True, False])
    ]
    return [", ".join([*done, item]) for item in (*whole, *single) if last in item]


def _value(option: Option, typed: str) -> Value:
    try:
        return option.read(typed)
    except BadInput:
        if option.bounds:
            least, most = option.bounds
            raise Refusal(TableRefusal.OUT_OF_BOUNDS, least=least, most=most, typed=typed) from None
        raise Refusal(TableRefusal.BAD_VALUE, typed=typed) from None


def rated(
    plan: Plan, settings: ServerSettings, chosen: Collection[str], *, seats: int | None
) -> Plan:
    """Give every option that the opener left out the value that this server rates."""
    required = settings.rated_rules.get(plan.game, {})
    rules = plan.rules | {key: value for key, value in required.items() if key not in chosen}
    house = replace(plan, rules=rules)
    counts = plans.seat_counts(house.terms.game, house.terms.rules)
    if plan.seats in counts:
        return house
    return plans.resized(house, counts[0]) if counts and seats is None else plan
