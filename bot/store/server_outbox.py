"""The news that has yet to be posted in each server, in order. A table keeps its own.

A piece of news is a tagged struct of facts, stored as JSON and worded only when it is posted.
Each league has a queue of its own, and all other news shares one.
"""

import msgspec

from bot.store import counters, jobs
from bot.store.database import Source, Transaction
from bot.values.jobs import SERVER_NEWS, Job

NO_LEAGUE = 0


async def add(
    tx: Transaction, guild_id: int, news: msgspec.Struct, league_id: int = NO_LEAGUE
) -> None:
    tx.write(
        "INSERT INTO server_outbox (id, guild_id, league_id, news) VALUES (?, ?, ?, ?)",
        await counters.next_id(tx, "club news"),
        guild_id,
        league_id,
        msgspec.json.encode(news).decode(),
    )
    wake(tx, guild_id, league_id)


def wake(tx: Transaction, guild_id: int, league_id: int = NO_LEAGUE) -> None:
    """Have the news that is waiting tried again."""
    jobs.schedule(tx, Job(SERVER_NEWS, guild_id, league_id))


async def waiting(source: Source, guild_id: int, league_id: int) -> dict[int, str]:
    sql = "SELECT id, news FROM server_outbox WHERE guild_id = ? AND league_id = ? ORDER BY id"
    return {row[0]: row[1] for row in await source.fetch(sql, guild_id, league_id)}


async def servers_with_news(source: Source) -> list[int]:
    return [row[0] for row in await source.fetch("SELECT DISTINCT guild_id FROM server_outbox")]


async def queues_with_news(source: Source, guild_id: int) -> list[int]:
    sql = "SELECT DISTINCT league_id FROM server_outbox WHERE guild_id = ? ORDER BY league_id"
    return [league_id for (league_id,) in await source.fetch(sql, guild_id)]


def mark_sent(tx: Transaction, id: int) -> None:
    tx.write("DELETE FROM server_outbox WHERE id = ?", id)
