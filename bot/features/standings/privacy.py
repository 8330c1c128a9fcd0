"""Hiding a member from the boards, and erasing them from results, in every server."""

from bot.features.standings.sql import exclusions, ladders, results, standings, titles
from bot.features.standings.values.standings import CHAMPION, PINNED_BOARD
from bot.store import counters, jobs, restrictions
from bot.store.database import Database, Source, Transaction
from bot.values.jobs import Job


async def is_hidden(source: Source, user_id: int) -> bool:
    return await restrictions.is_hidden(source, user_id)


async def set_hidden(database: Database, user_id: int, now: float, *, is_hidden: bool) -> None:
    """Keep a member off boards and podiums, or no longer. Their games are rated as before."""
    async with database.transaction() as tx:
        restrictions.set_hidden(tx, user_id, is_hidden)
        _redraw(tx, await results.servers_of(tx, user_id), now)


async def erase(tx: Transaction, user_id: int, now: float) -> dict[int, int]:
    """Put a nameless alias in a member's place, a different one in each server, and return them.

    Nobody else's games or ratings change. A bar stays, and so does others' wish to avoid them.
    The rows of `tables`, `seats` and `members` are the caller's to clear.
    """
    guild_ids = await results.servers_of(tx, user_id)
    aliases = {guild_id: -await counters.next_id(tx, "alias") for guild_id in guild_ids}
    for guild_id, alias in aliases.items():
        ladder = await ladders.lock(tx, guild_id)
        ladder.revision += 1
        ladders.save(tx, ladder)
        for store in (results, standings, titles, exclusions):
            store.anonymise(tx, guild_id, user_id, alias)
    restrictions.forget(tx, user_id)
    _redraw(tx, guild_ids, now)
    return aliases


def _redraw(tx: Transaction, guild_ids: list[int], now: float) -> None:
    kinds = (PINNED_BOARD, CHAMPION)
    jobs.schedule(tx, *(Job(kind, id, due_at=now) for kind in kinds for id in guild_ids))
