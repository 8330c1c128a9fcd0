"""Reaching a member by DM, and remembering who cannot be reached."""

import logging
from collections.abc import Awaitable, Callable

from bot.delivery.courier import Courier, Declined, OutOfReach
from bot.store import members
from bot.store.database import Database
from bot.values.clock import DAY, Clock

log = logging.getLogger(__name__)

_TRY_CLOSED_DMS_AFTER = DAY
_UNKNOWN_CHANNEL = 10003


class DirectMessages:
    def __init__(self, database: Database, courier: Courier, clock: Clock) -> None:
        self._database = database
        self._courier = courier
        self._clock = clock

    async def reach(self, user_id: int, send: Callable[[int], Awaitable[object]]) -> bool:
        """Call `send` with the member's DM channel, and tell whether their DMs are open."""
        channel_id, closed_at = await members.contact(self._database, user_id)
        now = self._clock.now()
        if closed_at is not None and now - closed_at < _TRY_CLOSED_DMS_AFTER:
            return False
        try:
            await send(channel_id or await self._open(user_id))
        except OutOfReach as error:
            async with self._database.transaction() as tx:
                members.save_dms_closed(tx, user_id, now)
                if error.code == _UNKNOWN_CHANNEL:
                    members.save_dm_channel(tx, user_id, None)
            return False
        except Declined as error:
            log.error("Discord refused a DM.", exc_info=error)
            return False
        return True

    async def _open(self, user_id: int) -> int:
        channel_id = await self._courier.open_dm(user_id)
        async with self._database.transaction() as tx:
            members.save_dm_channel(tx, user_id, channel_id)
        return channel_id
