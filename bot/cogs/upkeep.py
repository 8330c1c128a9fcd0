"""The jobs that keep tables going between clicks."""

from collections.abc import Iterable

from bot.cogs.base import Cog
from bot.delivery.calls import Calls
from bot.delivery.hands import Hands
from bot.delivery.rooms import Rooms
from bot.tables.computers import Computers
from bot.tables.deadlines import Deadlines
from bot.tables.rooms import show_afresh
from bot.values import jobs
from bot.work.worker import WIDE, Lane


class Upkeep(Cog):
    def lanes(self) -> Iterable[Lane]:
        parts, tables = self.parts, self.tables
        calls = Calls(tables, parts.courier, parts.panels, parts.direct, parts.readers)
        hands = Hands(tables, parts.panels, parts.direct, parts.readers, parts.courier.is_crowded)
        rooms = Rooms(tables, parts.courier, parts.panels, parts.readers, parts.painter)
        return (
            Lane(jobs.DEADLINE, Deadlines(tables, parts.pulse), width=8),
            Lane(jobs.RESTORED, self._show_afresh),
            Lane(jobs.COMPUTERS, Computers(tables, parts.thinkers), width=64),
            Lane(jobs.HAND, hands, width=WIDE),
            Lane(jobs.TABLE_POSTS, rooms, width=WIDE, rest=parts.tempo.table_rests),
            Lane(jobs.CALL, calls.call, width=WIDE),
            Lane(jobs.ROLL_CALL, calls.call_the_roll, width=WIDE),
            Lane(jobs.HOLIDAY_END, calls.end_holiday, width=WIDE),
        )

    async def _show_afresh(self, job: jobs.Job) -> None:
        await self.tables.do(job.subject, show_afresh)
