"""Posting a member's report in the moderators' channel. It is in the log in any case."""

from bot.delivery.server_outbox import Announcement, Context
from bot.features.moderation.messages.conduct import report_post
from bot.features.moderation.sql import audit, oversight
from bot.features.moderation.values import Reported
from bot.features.standings.sql import results
from bot.store import server_outbox
from bot.store.database import Database
from bot.values.clock import DAY
from bot.values.jobs import Job

_IS_NEWS_FOR = 7 * DAY


async def queue_report(database: Database, job: Job) -> None:
    """This is a job because other changes lock the outbox's counter before the audit log's."""
    async with database.transaction() as tx:
        if await audit.get(tx, job.part):
            await server_outbox.add(tx, job.subject, Reported(job.part))


async def announce(context: Context, news: Reported) -> Announcement | None:
    source, server, _, now = context
    entry, channel_id = await audit.get(source, news.number), server.settings.report_channel_id
    if entry is None or channel_id is None or now > entry.done_at + _IS_NEWS_FOR:
        return None
    found = await oversight.find(source, server.id, entry.table_id or 0)
    names = await results.names(source, server.id, [entry.actor_id])
    return Announcement([channel_id], [report_post(entry, found.table if found else None, names)])
