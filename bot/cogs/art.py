"""Keeping the card faces uploaded and known, and acting on art that Discord refuses."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from bot.cogs.base import Cog, Parts
from bot.delivery import faces
from bot.store.database import StoreError
from bot.values.clock import MINUTE
from bot.work.worker import Lane

_LEARN_EVERY = MINUTE


class Art(Cog):
    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self.faces = faces.Faces(parts.courier.client, parts.database, parts.clock, parts.readers)
        self._learning: asyncio.Task[None] | None = None

    def lanes(self) -> Iterable[Lane]:
        return [Lane(faces.JOB, self.faces.upload_missing)] if self.parts.painter.is_on else []

    async def cog_load(self) -> None:
        if self.parts.painter.is_on:
            await self.faces.learn()
            await self.faces.check_soon()
            self._learning = asyncio.create_task(self._keep_learning())

    async def cog_unload(self) -> None:
        if self._learning:
            self._learning.cancel()
            await asyncio.wait([self._learning])

    @Cog.listener()
    async def on_face_refused(self) -> None:
        self.parts.readers.use_faces({})
        with suppress(StoreError):
            await self.faces.check_soon()

    @Cog.listener()
    async def on_picture_refused(self, channel_id: int) -> None:
        self.parts.painter.spare(channel_id)

    async def _keep_learning(self) -> None:
        while True:
            await asyncio.sleep(_LEARN_EVERY)
            with suppress(StoreError):
                await self.faces.learn()
