"""Uploading the card faces as the application's emoji, and telling every process their ids."""

import asyncio
import json
import logging

import discord

from bot.delivery.picture_renderer import drawing_thread
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Declined, requesting
from bot.delivery.slots import Urgency, urgency
from bot.present.faces import pack
from bot.present.pictures.cards import emoji_png
from bot.store import jobs, notes
from bot.store.database import Database
from bot.values.clock import HOUR, Clock
from bot.values.jobs import Job

log = logging.getLogger(__name__)

JOB = "card faces"

_CHECK_EVERY = HOUR


class Faces:
    """The upload is a job, so that one process does it, and it resumes from Discord's own list."""

    def __init__(
        self, client: discord.Client, database: Database, clock: Clock, renderer: Renderer
    ) -> None:
        self._client = client
        self._database = database
        self._clock = clock
        self._renderer = renderer
        self._note = f"emoji of {client.application_id}"

    async def learn(self) -> None:
        """Take up the ids that whichever process ran the job has stored."""
        self._renderer.use_faces(json.loads(await notes.get(self._database, self._note) or "{}"))

    async def check_soon(self) -> None:
        async with self._database.transaction() as tx:
            jobs.schedule(tx, Job(JOB, 0))

    async def upload_missing(self, job: Job) -> float:
        urgency.set(Urgency.COSMETIC)
        try:
            async with requesting():
                emojis = await self._client.fetch_application_emojis()
            ids = {emoji.name: emoji.id for emoji in emojis}
            await self._publish(ids)
            for four_colours in (False, True):
                if missing := [face for face in pack(four_colours) if face.name not in ids]:
                    log.info("Uploading %d card faces as emoji.", len(missing))
                    for face in missing:
                        image = await asyncio.wrap_future(drawing_thread.submit(emoji_png, *face))
                        ids[face.name] = await self._upload(face.name, image)
                    await self._publish(ids)
        except Declined as error:
            log.warning("Cards may show as text: a face was refused (%s).", error)
        return self._clock.now() + _CHECK_EVERY

    async def _upload(self, name: str, image: bytes) -> int:
        async with requesting():
            return (await self._client.create_application_emoji(name=name, image=image)).id

    async def _publish(self, ids: dict[str, int]) -> None:
        async with self._database.transaction() as tx:
            notes.put(tx, self._note, json.dumps(ids))
        self._renderer.use_faces(ids)
