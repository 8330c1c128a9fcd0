"""The rules that a table gets unasked: those that its server has saved or rates."""

from collections.abc import Collection

from msgspec.structs import replace

from bot.store import members
from bot.tables import plans
from bot.tables.change import Change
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
    counting = [option for option in game.options if option.key != "target" or not plan.length]
    return replace(plan, rules_name=rule_sets.name_of(game, rules, counting, settings))


def note_choice(change: Change) -> None:
    """Keep a table's rules as its opener's last choice, unless `/play` gives them anyway."""
    table, settings = change.table, change.state.server.settings
    usual = replace(table.plan, rules=dict(rule_sets.default(table.game, settings)))
    rules = table.plan.terms.rules
    is_own = rules != rated(usual, settings, (), seats=None).terms.rules
    members.save_last_rules(change.tx, table.opener, table.game, rules if is_own else None)
