"""What Discord does not let the bot do in each server, as far as the server has been told."""

from bot.features.standings.values.bulletins import Task
from bot.store.database import Transaction


async def add(tx: Transaction, guild_id: int, task: Task) -> bool:
    """Note a failure, and tell whether it is new. A server that has been deleted has none."""
    sql = """INSERT INTO failures (guild_id, task) SELECT id, ? FROM servers WHERE id = ?
             FOR KEY SHARE ON CONFLICT DO NOTHING RETURNING task"""
    return bool(await tx.fetch(sql, task.value, guild_id))


def remove(tx: Transaction, guild_id: int, task: Task) -> None:
    tx.write("DELETE FROM failures WHERE guild_id = ? AND task = ?", guild_id, task.value)
