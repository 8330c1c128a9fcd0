"""Reaching a member by DM, and remembering who cannot be reached."""

import logging
from collections.abc import Awaitable, Callable

import msgspec

from bot.delivery.sender import Declined, OutOfReach, Sender
from bot.delivery.slots import Slots
from bot.present.post import Post
from bot.store import members, notes
from bot.store.database import Database
from bot.values.clock import DAY, HOUR, MINUTE, Clock
from bot.values.member import Member

log = logging.getLogger(__name__)

_TRY_CLOSED_DMS_AFTER = DAY
_OPENED_A_WINDOW = 4
"""Discord publishes no figure, and has refused a few dozen at once."""
_LONGEST_PAUSE = HOUR
_NOTE = "dm pause"

_UNKNOWN_CHANNEL = 10003
_OPENED_TOO_FAST = 40003
_CAUSES = {
    _OPENED_TOO_FAST: "it finds that too many were opened",
    20026: "it has flagged the bot as spam, which takes an appeal to Discord's support",
}


class _Pause(msgspec.Struct):
    """For how long no process opens a DM, after Discord has refused to let the bot."""

    code: int = 0
    seconds: float = 0
    until: float = 0


class DirectMessages:
    def __init__(
        self, database: Database, sender: Sender, clock: Clock, rate_window: float
    ) -> None:
        self._database = database
        self._sender = sender
        self._clock = clock
        self._rate_window = rate_window
        self._was_refused = False
        self._opening = Slots(lambda: _OPENED_A_WINDOW)

    async def send(self, user_id: int, post: Post, nonce: str) -> bool:
        """Send a member a DM, and tell whether it reached them."""
        return await self.reach(user_id, lambda dm: self._sender.send(dm, post, nonce))

    async def send_if_wanted(self, member: Member, post: Post, nonce: str) -> bool:
        """Like `send`, but a member who has turned DMs off is not reached."""
        return member.preferences.hands_by_dm and await self.send(member.id, post, nonce)

    async def reach(self, user_id: int, send: Callable[[int], Awaitable[object]]) -> bool:
        """Call `send` with the member's DM channel, and tell whether that reached them."""
        channel_id, closed_at = await members.contact(self._database, user_id)
        now = self._clock.now()
        if closed_at is not None and now - closed_at < _TRY_CLOSED_DMS_AFTER:
            return False
        try:
            if (channel_id := channel_id or await self._open(user_id)) is None:
                return False
            await send(channel_id)
        except Declined as error:
            if error.is_known and not isinstance(error, OutOfReach):
                log.error("Discord refused a DM.", exc_info=error)
            # `Sender` itself remembers a channel that refuses for an unknown reason.
            if error.is_known or channel_id is None:
                async with self._database.transaction() as tx:
                    members.save_dms_closed(tx, user_id, now)
                    if error.code == _UNKNOWN_CHANNEL:
                        members.save_dm_channel(tx, user_id, None)
            return False
        return True

    async def _open(self, user_id: int) -> int | None:
        """Return a member's DM channel, or `None` while Discord lets the bot open none."""
        await self._opening.take()
        rest = 0.0
        try:
            # Another job may have opened it meanwhile.
            if known := (await members.contact(self._database, user_id)).dm_channel_id:
                return known
            pause = _read(await notes.get(self._database, _NOTE))
            if self._clock.now() < pause.until:
                return None
            rest = self._rate_window
            channel_id = await self._sender.open_dm(user_id)
        except OutOfReach:
            raise
        except Declined as error:
            # An unknown refusal may be about this member alone. Twice running, it is about the bot.
            is_first, self._was_refused = not self._was_refused, True
            if error.code not in _CAUSES and is_first and not pause.until:
                raise
            await self._pause(error.code)
            return None
        finally:
            self._opening.give_back(after=rest)
        self._was_refused = False
        async with self._database.transaction() as tx:
            members.save_dm_channel(tx, user_id, channel_id)
            if pause.until:
                notes.put(tx, _NOTE, "")
        return channel_id

    async def _pause(self, code: int) -> None:
        """Stop opening DMs for a while. The host is told once, until one has been opened again."""
        now = self._clock.now()
        async with self._database.transaction() as tx:
            before = _read(await notes.get(tx, _NOTE))
            if now < before.until:
                return
            seconds = max(MINUTE, 2 * before.seconds) if code == _OPENED_TOO_FAST else HOUR
            seconds = min(seconds, _LONGEST_PAUSE)
            pause = _Pause(code, seconds, now + seconds)
            notes.put(tx, _NOTE, msgspec.json.encode(pause).decode())
        if not before.until or before.code != code:
            log.warning(
                "Discord will not let the bot open DMs (error %d): %s. Until it does, new "
                "players are mentioned at their tables.",
                code,
                _CAUSES.get(code, "the cause is not known"),
            )


def _read(note: str | None) -> _Pause:
    return msgspec.json.decode(note or "{}", type=_Pause)
