"""The backups that a running bot makes of a SQLite file: one a day, and the latest few kept."""

import asyncio
import logging
import shutil
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from bot.store.addresses import File
from bot.store.backups import back_up, remove_abandoned_drafts
from bot.values.clock import HOUR, MINUTE, Clock
from bot.values.errors import StoreError
from bot.values.forgotten import GONE_FROM_BACKUPS_DAYS

log = logging.getLogger(__name__)

MOST_KEPT = GONE_FROM_BACKUPS_DAYS - 2
"""Also the age in days at which a backup goes, even if no newer one could be made."""

_FIRST_CHECK_SECONDS = 5 * MINUTE
_CHECK_SECONDS = HOUR
_SPARE_BYTES = 50_000_000
_NAME = "automatic-%Y-%m-%d.db"


class DailyBackups:
    """The files' names are the only record, so a restart or a restore changes nothing."""

    def __init__(self, database: File, kept: int, clock: Clock) -> None:
        self.folder = database.path.with_name(f"{database.path.name}.backups")
        self._database = database
        self._kept = kept
        self._clock = clock

    async def run(self) -> None:
        """Check hourly, beginning once the work of a start is over."""
        await asyncio.sleep(_FIRST_CHECK_SECONDS)
        while True:
            await self.check()
            await asyncio.sleep(_CHECK_SECONDS)

    async def check(self) -> None:
        """Make today's backup if it is missing, and delete old ones. A failure is only logged."""
        today = datetime.fromtimestamp(self._clock.now(), UTC).date()
        # Copying blocks, so it gets a thread and an event loop of its own.
        await asyncio.to_thread(lambda: asyncio.run(self._check(today)))

    def made(self) -> dict[date, Path]:
        """Return the backups by their day. A file of any other name is the host's own."""
        found = {}
        for path in self.folder.glob("*.db"):
            with suppress(ValueError):
                day = datetime.strptime(path.name, _NAME).date()
                if path.name == day.strftime(_NAME):
                    found[day] = path
        return found

    async def _check(self, today: date) -> None:
        for step, failure in (
            (self._make, "Today's backup could not be made"),
            (self._delete_old, "An old backup could not be deleted"),
        ):
            try:
                await step(today)
            except (StoreError, OSError) as error:
                log.warning("%s; trying again in an hour: %s", failure, error)

    async def _make(self, today: date) -> None:
        await remove_abandoned_drafts(self.folder)
        if not self._kept or today in self.made():
            return
        self.folder.mkdir(0o700, exist_ok=True)
        # A copy that filled the disk, even for a moment, would have moves refused.
        needed = self._database.path.stat().st_size + _SPARE_BYTES
        if shutil.disk_usage(self.folder).free < needed:
            raise StoreError(f"the disk of {self.folder} has less than {needed // 10**6} MB free")
        path = self.folder / today.strftime(_NAME)
        await back_up(self._database, path)
        log.info("Backed up the database to %s.", path)

    async def _delete_old(self, today: date) -> None:
        made = self.made()
        # One dated ahead by a wrong clock counts as the oldest, or it would never go.
        newest_first = sorted(made, key=lambda day: (day <= today, day), reverse=True)
        for place, day in enumerate(newest_first):
            if place >= self._kept or (today - day).days >= MOST_KEPT:
                made[day].unlink()
