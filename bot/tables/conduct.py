"""What players can do about each other: report a game, and avoid somebody."""

from bot.standings import fairness
from bot.store import audit, conduct, jobs, servers
from bot.store.database import Database
from bot.values.clock import DAY
from bot.values.forgotten import NOBODY
from bot.values.jobs import Job
from bot.values.moderation import REPORT, Act, Deed, Why
from bot.values.refusals import Refusal
from bot.values.server import Server

MOST_REPORTS_A_DAY = 5


async def report(database: Database, seen: Server, deed: Deed) -> Server:
    """Log a report, and have it posted if the server has a channel for them."""
    if not deed.detail.strip():
        raise Refusal(Why.EMPTY_REPORT)
    async with database.transaction() as tx:
        server = await servers.meet(tx, seen)
        earlier = await audit.reports_by(tx, server.id, deed.actor_id)
        if any(old.table_id == deed.table_id for old in earlier):
            raise Refusal(Why.ALREADY_REPORTED)
        if sum(old.done_at > deed.done_at - DAY for old in earlier) >= MOST_REPORTS_A_DAY:
            raise Refusal(Why.TOO_MANY_REPORTS, most=MOST_REPORTS_A_DAY)
        number = await audit.add(tx, deed)
        if server.settings.report_channel_id:
            jobs.schedule(tx, Job(REPORT, server.id, number, deed.done_at))
    return server


async def avoid(
    database: Database, seen: Server, user_id: int, other: int, now: float, *, avoids: bool
) -> None:
    """Keep two members apart in a server, or no longer. Only a real change is logged."""
    async with database.transaction() as tx:
        await servers.meet(tx, seen)
        before = await conduct.avoided_by(tx, seen.id, user_id)
        await fairness.avoid(tx, seen.id, user_id, other, avoids=avoids)
        if await conduct.avoided_by(tx, seen.id, user_id) != before:
            act = Act.AVOIDED if avoids else Act.STOPPED_AVOIDING
            await audit.add(tx, Deed(seen.id, now, act, user_id, max(other, NOBODY)))
