"""Keeping the card faces uploaded and known, and acting on art that Discord refuses."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from bot.cogs.base import Cog
from bot.delivery import faces
from bot.services import Services
from bot.values.clock import MINUTE
from bot.values.errors import StoreError
from bot.work.worker import JobHandler


class Art(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.faces = faces.Faces(
            services.sender.client, services.database, services.clock, services.renderer
        )
        self._reloading: asyncio.Task[None] | None = None

    def job_handlers(self) -> Iterable[JobHandler]:
        if self.services.pictures.is_on:
            yield JobHandler(faces.JOB, self.faces.upload_missing)

    async def cog_load(self) -> None:
        if self.services.pictures.is_on:
            await self.faces.learn()
            await self.faces.check_soon()
            self._reloading = asyncio.create_task(self._keep_reloading())

    async def cog_unload(self) -> None:
        if self._reloading:
            self._reloading.cancel()
            await asyncio.wait([self._reloading])

    @Cog.listener()
    async def on_face_refused(self) -> None:
        self.services.renderer.use_faces({})
        with suppress(StoreError):
            await self.faces.check_soon()

    @Cog.listener()
    async def on_picture_refused(self, channel_id: int) -> None:
        self.services.pictures.pause_in(channel_id)

    async def _keep_reloading(self) -> None:
        """Reload the faces' ids, which another process may have uploaded."""
        while True:
            await asyncio.sleep(MINUTE)
            with suppress(StoreError):
                await self.faces.learn()
