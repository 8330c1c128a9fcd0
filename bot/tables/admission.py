"""Who may sit down at a table, given bars and `/avoid`, and whether the table is rated."""

from bot.store import restrictions
from bot.store.database import Source, Transaction
from bot.tables.change import Change
from bot.values import rule_sets
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import Server
from bot.values.table import Player, Status, Table, Unrated

MOST_AVOIDED = 25


async def set_stakes(change: Change) -> None:
    """Note whether a table that is yet to be played is rated, and in full."""
    table = change.table
    table.unrated = _why_unrated(table, change.state.server)
    table.counts_for_less = (
        not table.unrated
        and not table.free_seats
        and await change.hooks.counts_for_less(change.tx, table, change.now)
    )


def _why_unrated(table: Table, server: Server) -> Unrated | None:
    """In a lobby, empty seats count as people to come."""
    if table.computers:
        return Unrated.COMPUTERS
    if table.plan.is_casual:
        return Unrated.CASUAL
    terms = table.plan.terms
    if not rule_sets.are_rated(terms.game, terms.rules, table.plan.options, server.settings):
        return Unrated.RULES
    return None


async def admit(source: Source, table: Table, user_id: int) -> None:
    if why := await why_not_admitted(source, table, user_id):
        raise Refusal(why)


async def why_not_admitted(source: Source, table: Table, user_id: int) -> TableRefusal | None:
    """Keep out a barred member, and a newcomer who avoids or is avoided by somebody at the table.

    Whoever avoids a guest stays away too. If they sat down first, the guest would be turned away
    from a seat that was kept for them, and would know why.
    """
    if await restrictions.is_barred(source, table.guild_id, user_id):
        return TableRefusal.BARRED
    if table.player(user_id):
        return None
    seated = {player.id for player in _company(table)}
    expected = table.invited if table.status is Status.LOBBY else {}
    avoidances = await restrictions.avoidances_among(
        source, table.guild_id, {user_id, *seated, *expected}
    )
    if any(avoider == user_id for avoider, _ in avoidances):
        return TableRefusal.AVOIDS_SOMEBODY
    if any(avoided == user_id and avoider in seated for avoider, avoided in avoidances):
        return TableRefusal.KEPT_APART
    return None


def _company(table: Table) -> list[Player]:
    """Return those at the table, and those who left it and may yet come back."""
    return [player for player in table.players if not (player.is_away and player.was_removed)]


async def avoid(tx: Transaction, guild_id: int, user_id: int, other: int, *, avoids: bool) -> None:
    """Keep two members from being seated together in a stored server, or no longer."""
    if other == user_id:
        raise Refusal(TableRefusal.AVOIDS_SELF)
    avoided = await restrictions.avoided_by(tx, guild_id, user_id)
    if avoids and other not in avoided and len(avoided) >= MOST_AVOIDED:
        raise Refusal(TableRefusal.AVOIDS_TOO_MANY, most=MOST_AVOIDED)
    restrictions.set_avoided(tx, guild_id, user_id, other, avoids)
