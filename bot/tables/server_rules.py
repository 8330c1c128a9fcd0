"""The rules that a table gets unasked: those that its server has saved or rates."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.tables import plans
from bot.values import rule_sets
from bot.values.server import ServerSettings
from bot.values.table import Plan


def rated(
    plan: Plan, settings: ServerSettings, chosen: Collection[str], *, seats: int | None
) -> Plan:
    """Give every option that the opener left out the value that this server rates.

    A server that has made its own rules the default gets those, rated or not.
    """
    game = plan.terms.game
    if rule_sets.own_default(game, settings):
        return plan
    required = rule_sets.rated(game, settings)
    rules = plan.rules | {key: value for key, value in required.items() if key not in chosen}
    house = replace(plan, rules=rules)
    counts = plans.seat_counts(game, house.terms.rules)
    if plan.seats in counts:
        return house
    return plans.resized(house, counts[0]) if counts and seats is None else plan


def named(plan: Plan, settings: ServerSettings) -> Plan:
    """Give a plan the name of the saved rules that it plays by, if any."""
    game, rules = plan.terms.game, plan.terms.rules
    return replace(plan, rules_name=rule_sets.name_of(game, rules, plan.options, settings))
