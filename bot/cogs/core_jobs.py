"""The jobs that keep tables going between clicks, and the one that posts a server's news."""

from collections.abc import Iterable
from functools import partial

from bot.cogs.base import Cog
from bot.delivery.hand_poster import HandPoster
from bot.delivery.server_outbox import ServerOutbox
from bot.delivery.table_poster import TablePoster
from bot.delivery.thread_titles import retitle
from bot.delivery.turn_notices import TurnNotices
from bot.features.hooks import ANNOUNCERS
from bot.tables.computers import Computers
from bot.tables.deadlines import Deadlines
from bot.tables.rooms import show_afresh
from bot.values import jobs
from bot.work.worker import WIDE, JobHandler


class CoreJobs(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        services, tables = self.services, self.tables
        notices = TurnNotices(
            tables, services.sender, services.panels, services.direct, services.renderer
        )
        hands = HandPoster(
            tables, services.panels, services.direct, services.renderer, services.sender.is_crowded
        )
        poster = TablePoster(
            tables, services.sender, services.panels, services.renderer, services.pictures
        )
        outbox = ServerOutbox(
            self.database, self.clock, services.sender, services.pictures, ANNOUNCERS
        )
        titles = partial(retitle, tables, services.sender, services.renderer)
        return (
            JobHandler(jobs.DEADLINE, Deadlines(tables, services.heartbeat), width=8),
            JobHandler(jobs.RESTORED, self._show_afresh),
            JobHandler(jobs.COMPUTERS, Computers(tables, services.search_pool), width=64),
            JobHandler(jobs.HAND, hands, width=WIDE),
            JobHandler(jobs.TABLE_POSTS, poster, width=WIDE, rest=services.tempo.table_rests),
            JobHandler(jobs.SERVER_NEWS, outbox, width=WIDE, rest=services.tempo.table_rests),
            JobHandler(jobs.TURN_NOTICE, notices.notify, width=WIDE),
            JobHandler(jobs.ALERT, notices.alert, width=WIDE),
            JobHandler(jobs.REMATCH_INVITATION, notices.invite_to_rematch, width=WIDE),
            JobHandler(jobs.LOBBY_NOTICE, notices.offer_ways, width=WIDE),
            JobHandler(jobs.MEMBERSHIP_CHECK, notices.check_membership, width=WIDE),
            JobHandler(jobs.HOLIDAY_END, notices.end_holiday, width=WIDE),
            JobHandler(jobs.THREAD_TITLE, titles, width=1),
        )

    async def _show_afresh(self, job: jobs.Job) -> None:
        await self.tables.do(job.subject, show_afresh)
