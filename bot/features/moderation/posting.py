"""Posting a member's report in the moderators' channel. It is in the log in any case."""

from bot.delivery.server_outbox import Announcement, Context
from bot.features.moderation.messages.conduct import held_up_post, report_post
from bot.features.moderation.sql import audit, oversight
from bot.features.moderation.values import Reported, ReportHeldUp
from bot.features.standings.sql import failures, ladders, results
from bot.features.standings.values.bulletins import Task
from bot.store import server_outbox
from bot.store.database import Database, Transaction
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
    table = found.table if found else None
    post = report_post(entry, table, await results.names(source, server.id, [entry.actor_id]))

    async def on_posted(tx: Transaction, _channel_id: int) -> None:
        failures.remove(tx, server.id, Task.REPORTS)

    async def on_refused(tx: Transaction) -> None:
        if await failures.add(tx, server.id, Task.REPORTS):
            held_up = ReportHeldUp(channel_id, table.channel_id if table else None)
            await server_outbox.add(tx, server.id, held_up)

    return Announcement([channel_id], [post], on_posted=on_posted, on_refused=on_refused)


async def announce_hold_up(context: Context, news: ReportHeldUp) -> Announcement:
    channels = [*await common_channels(context), news.table_channel_id]
    return Announcement(channels, [held_up_post(news.channel_id)], can_wait=False)


async def common_channels(context: Context) -> list[int | None]:
    """Return where the whole server is told things: its announcements, or its last game."""
    ladder = await ladders.get(context.source, context.server.id)
    return [context.server.settings.announcement_channel_id, ladder.channel_id]
