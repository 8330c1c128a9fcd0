"""The rules that a member last chose for a table, which are offered to them again."""

from msgspec.structs import replace

from bot.store import members
from bot.tables import server_rules
from bot.tables.change import Change
from bot.values import rule_sets


def note(change: Change) -> None:
    """Keep a table's rules as its opener's last choice, unless `/play` gives them anyway."""
    if not _are_usual(change):
        table = change.table
        members.save_last_rules(change.tx, table.opener, table.game, table.plan.terms.rules)


def lapse(change: Change) -> None:
    """An opener who plays by the usual rules again is no longer asked about others."""
    table = change.table
    if _are_usual(change) and not table.rematch_of:
        members.save_last_rules(change.tx, table.opener, table.game, None)


def _are_usual(change: Change) -> bool:
    table, settings = change.table, change.state.server.settings
    usual = replace(table.plan, rules=dict(rule_sets.default(table.game, settings)))
    return table.plan.terms.rules == server_rules.rated(usual, settings, (), seats=None).terms.rules
