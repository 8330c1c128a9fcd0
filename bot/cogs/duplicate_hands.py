"""Answering the buttons of a hand in the daily deal or in a challenge."""

from collections.abc import Awaitable
from functools import partial

from bot.cogs.base import Cog
from bot.cogs.showing import is_from_before_a_restore
from bot.delivery.reply import Reply
from bot.features.duplicate.attempts import Attempts
from bot.features.duplicate.jobs import move_late_and_redraw
from bot.features.duplicate.values import Asked
from bot.values.player_state import Choice
from bot.values.taps import DoubleTap, Stale
from bot.work.worker import JobHandler
from engine.errors import BadInput, IllegalMove
from engine.moves import Move


class DuplicateHands:
    def __init__(self, cog: Cog, attempts: Attempts) -> None:
        self._cog = cog
        self._services = cog.services
        self._attempts = attempts

    def job_handler(self) -> JobHandler:
        services, attempts = self._services, self._attempts
        late = partial(
            move_late_and_redraw, services.tables, attempts, services.panels, services.renderer
        )
        return JobHandler(attempts.late_job, late)

    async def move(self, reply: Reply, id: int, choice: Choice) -> None:
        async def act() -> None:
            if is_from_before_a_restore(self._services, reply):
                raise Stale
            if reply.is_double_tap:
                raise DoubleTap
            await self._attempts.move(id, reply.person.id, choice)

        await self.show(reply, id, act())

    async def ask_to_confirm(self, reply: Reply, id: int, choice: Choice) -> None:
        asked = Asked(unconfirmed=Move.parse(choice.move))
        await self.show(reply, id, self._attempts.require_asked(id, reply.person.id, choice), asked)

    async def show(
        self,
        reply: Reply,
        id: int,
        act: Awaitable[object] | None = None,
        asked: Asked | None = None,
        *,
        in_place: bool = True,
    ) -> None:
        """Do something, let the computers answer if they can, and show the hand as it is then."""
        services, attempts, person = self._services, self._attempts, reply.person
        async with services.panels.answering(attempts.hand_key(id, person.id)) as cache:
            try:
                if act:
                    await act
            except (Stale, IllegalMove, BadInput) as error:
                asked = Asked(objection=error)
            await attempts.catch_up_or_queue(id, person, services.heartbeat.process)
            wording = await attempts.wording(id, person.id)
            post = await self._cog.drawn_for(reply, partial(wording, asked or Asked()))
            is_old = is_from_before_a_restore(services, reply)
            in_place = in_place and reply.is_on_private_message and not is_old
            cache.note(await (reply.update if in_place else reply.private)(post), post)
