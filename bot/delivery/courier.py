"""The calls that the bot makes unasked, with Discord's errors sorted by what to do about them."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Final

import aiohttp
import discord

from bot.delivery import wire
from bot.delivery.pacing import Pacer
from bot.present.post import Post
from bot.work.worker import TryLater

_LONGEST_CALL = 60
_THREAD_STAYS_LISTED: Final = 10080

_UNKNOWN_MEMBER = 10007
_THREAD_EXISTS = 160004
_OUT_OF_REACH = {
    *(10003, 10004, 10013),  # Unknown channel, server, user.
    *(50001, 50009, 50013),  # No access; verification level too high; no permission.
    *(50007, 50278),  # DMs closed.
    *(160005, 160006),  # Thread locked; too many active threads to reopen one.
}
# Deleted; too many edits of old messages; in an archived thread.
_NOT_EDITABLE = {10008, 30046, 50083}
_DMS_OPENED_TOO_FAST = 40003


class Declined(Exception):
    """Discord will not do this, and asking again will not help."""

    def __init__(self, code: int) -> None:
        super().__init__(f"Discord's error {code}")
        self.code = code
        self.is_uneditable = code in _NOT_EDITABLE


class OutOfReach(Declined):
    """The channel is gone, or closed to the bot, or the member takes no DMs."""


def nonce_of(*identity: object) -> str:
    """Name a message, so that Discord drops a repeat of it within a few minutes."""
    return hashlib.blake2s(repr(identity).encode(), digest_size=12).hexdigest()


@asynccontextmanager
async def calling() -> AsyncIterator[None]:
    """Raise `TryLater` for a passing fault and `Declined` for a lasting one."""
    try:
        async with asyncio.timeout(_LONGEST_CALL):
            yield
    except discord.HTTPException as error:
        is_passing = error.status >= 500 or error.status == 429 or not error.code
        if error.code in _OUT_OF_REACH:
            raise OutOfReach(error.code) from None
        if error.code not in _NOT_EDITABLE and (is_passing or error.code == _DMS_OPENED_TOO_FAST):
            raise TryLater(f"Discord answered {error.status}") from None
        raise Declined(error.code) from error
    except (discord.RateLimited, aiohttp.ClientError, OSError) as error:
        # Only the kind of error: its message may hold an address with a token in it.
        raise TryLater(type(error).__name__) from None


class Courier:
    def __init__(self, client: discord.Client, pacer: Pacer) -> None:
        self.client = client
        self.is_crowded = pacer.is_crowded

    async def send(self, channel_id: int, post: Post, nonce: str) -> int:
        """Send a message, and return its id."""
        channel = self.client.get_partial_messageable(channel_id)
        async with self._calling():
            message = await wire.send(self.client, channel.send, post, nonce=nonce)
        # A repeated nonce returns the first message, which may have had less to say.
        if message.content != wire.content_of(post):
            await self.edit(channel_id, message.id, post)
        return message.id

    async def edit(self, channel_id: int, message_id: int, post: Post) -> bool:
        """Edit a message, or return `False` if it has to be posted afresh."""
        try:
            async with self._calling():
                await wire.edit(self.client, self._message(channel_id, message_id).edit, post)
        except Declined as error:
            if error.is_uneditable:
                return False
            raise
        except TryLater as error:
            # discord.py reports error 30046 as a long rate limit, without the code.
            if error.args == (discord.RateLimited.__name__,):
                return False
            raise
        return True

    async def delete(self, channel_id: int, message_id: int) -> None:
        """Delete a message of the bot's own, if it is still there and within reach."""
        with suppress(Declined):
            async with self._calling():
                await self._message(channel_id, message_id).delete()

    async def open_dm(self, user_id: int) -> int:
        async with self._calling():
            return (await self.client.create_dm(discord.Object(user_id))).id

    async def start_thread(self, channel_id: int, message_id: int, name: str) -> int | None:
        """Start a thread from a message and return its id, or `None` if none can be had."""
        try:
            async with self._calling():
                await self.client.http.start_thread_with_message(
                    channel_id, message_id, name=name, auto_archive_duration=_THREAD_STAYS_LISTED
                )
        except Declined as error:
            if error.code != _THREAD_EXISTS:
                return None
        return message_id

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        """Ask whether a member has left a server. Only a privileged intent would tell unasked."""
        try:
            async with self._calling():
                await self.client.http.get_member(guild_id, user_id)
        except Declined as error:
            return error.code == _UNKNOWN_MEMBER
        return False

    @asynccontextmanager
    async def _calling(self) -> AsyncIterator[None]:
        try:
            async with calling():
                yield
        except TryLater as error:
            if error.args == (TimeoutError.__name__,):
                # If the call that sits out a global 429 is cut short, discord.py never lets
                # another one through.
                self.client.http._global_over.set()
            raise

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
