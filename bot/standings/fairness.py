"""Whether a table is rated, and who may sit down at it."""

from bot.standings.refusals import Why
from bot.store import conduct
from bot.store.database import Transaction
from bot.values.refusals import Refusal
from bot.values.server import Server
from bot.values.table import Table, Unrated

MOST_AVOIDED = 25


def why_unrated(table: Table, server: Server) -> Unrated | None:
    """In a lobby, empty seats count as people to come."""
    if table.computers or table.is_lesson:
        return Unrated.COMPUTERS
    if table.plan.is_casual:
        return Unrated.CASUAL
    required = server.settings.rated_rules.get(table.plan.game, {})
    if any(table.plan.rules.get(option) != value for option, value in required.items()):
        return Unrated.RULES
    return None


async def admit(tx: Transaction, table: Table, user_id: int) -> None:
    """Refuse a barred member, and one who avoids or is avoided by somebody at the table."""
    if await conduct.is_barred(tx, table.guild_id, user_id):
        raise Refusal(Why.BARRED)
    company = [user_id, *(player.id for player in table.present)]
    avoidances = await conduct.avoidances_among(tx, table.guild_id, company)
    if any(avoider == user_id for avoider, _ in avoidances):
        raise Refusal(Why.AVOIDS_SOMEBODY)
    if any(avoided == user_id for _, avoided in avoidances):
        raise Refusal(Why.KEPT_APART)


async def avoid(tx: Transaction, guild_id: int, user_id: int, other: int, *, avoids: bool) -> None:
    """Keep two members from being seated together in a stored server, or no longer."""
    if other == user_id:
        raise Refusal(Why.AVOIDS_SELF)
    avoided = await conduct.avoided_by(tx, guild_id, user_id)
    if avoids and other not in avoided and len(avoided) >= MOST_AVOIDED:
        raise Refusal(Why.AVOIDS_TOO_MANY, most=MOST_AVOIDED)
    conduct.set_avoided(tx, guild_id, user_id, other, avoids)
