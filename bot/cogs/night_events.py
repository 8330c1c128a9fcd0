"""The job that lists club nights among a server's scheduled events."""

from collections.abc import Iterable
from functools import partial

from bot.cogs.base import Cog
from bot.features.leagues.events import keep_listed
from bot.features.leagues.values import EVENTS
from bot.work.worker import JobHandler


class NightEvents(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        run = partial(keep_listed, self.database, self.services.sender.client, self.clock)
        # Every entrant who joins brings this job about, and need not have a run of their own.
        return (JobHandler(EVENTS, run, width=16, rest=5 * self.services.tempo.table_rests),)
