"""Going on from a database that an earlier demo left. The sandbox itself remembers nothing."""

from bot.features.leagues import sql as leagues
from bot.features.leagues.values import SHEET
from bot.features.standings.sql import titles
from bot.features.standings.values.standings import CHAMPION, PINNED_BOARD
from bot.store import jobs, outages, panels, tables
from bot.store.database import Database
from bot.values.clock import Clock
from bot.values.jobs import HAND, TABLE_POSTS, Job
from bot.work.heartbeat import BEAT_SECONDS

_MOST = 1000


async def resume(database: Database, clock: Clock, guild_id: int) -> bool:
    """Keep the time that was skipped, and have all panels posted again. Tell if there is a past."""
    if (last_seen := await outages.last_seen(database)) is None:
        return False
    # A demo that was killed ran a little beyond its last heartbeat.
    clock.skip(max(0, last_seen + BEAT_SECONDS - clock.now()))
    due = [Job(PINNED_BOARD, guild_id), Job(CHAMPION, guild_id)]
    for table in await tables.of_server(database, guild_id, most=_MOST):
        due.append(Job(TABLE_POSTS, table.id))
        if table.started_at is not None:
            due += [Job(HAND, table.id, player.id) for player in table.players]
    for league in await leagues.of_server(database, guild_id, most=_MOST):
        due.append(Job(SHEET, guild_id, league.id))
    async with database.transaction() as tx:
        panels.clear_all(tx)
        for user_id, role_id in await titles.role_holders(tx, guild_id):
            titles.set_role_holder(tx, guild_id, user_id, role_id, False)
        jobs.schedule(tx, *due)
    return True
