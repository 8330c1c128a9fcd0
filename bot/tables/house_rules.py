"""The rules that a server rates: reading them as typed, and dealing by them unasked."""

import re
from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from bot.tables import plans
from bot.values.moderation import Why
from bot.values.refusals import Refusal
from bot.values.server import ServerSettings
from bot.values.table import Plan
from engine.errors import BadInput
from engine.game import Game
from engine.options import Value, spelled

ANY = "any"
STANDARD = "standard"


def read(game: Game[Any], typed: str) -> dict[str, Value]:
    """Return the options that `american, target=7` fixes. A preset fixes all, and `any` none."""
    preset, given = None, dict[str, object]()
    switches = {option.key for option in game.options if isinstance(option.default, bool)}
    for item in filter(None, map(str.strip, re.split("[,;]", typed))):
        name, *value = map(str.strip, re.split(r"[=:]|\s(?=\d+$)", item, maxsplit=1))
        if value or spelled(name) in switches:
            given[spelled(name)] = value[0] if value else True
        elif preset is not None:
            raise Refusal(Why.TWO_PRESETS)
        elif spelled(name) != ANY:
            preset = spelled(name)
    try:
        rules = game.rules(given, None if preset == STANDARD else preset)
        if not plans.seat_counts(game, rules):
            game.check_seats(game.usual_seats, rules)
    except BadInput as error:
        raise Refusal(Why.BAD_RULES, cause=error) from None
    return {key: value for key, value in rules.items() if preset or key in given}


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
