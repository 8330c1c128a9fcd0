"""The requests that the bot makes unasked, with Discord's errors sorted by their remedy."""

import asyncio
import hashlib
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord
from cachetools import TTLCache

from bot.delivery import payloads
from bot.delivery.buckets import LONGEST_REQUEST
from bot.delivery.internals import request
from bot.delivery.pacing import TOO_MANY_OLD_EDITS, Pacer
from bot.present.post import Post
from bot.values.clock import MINUTE, Clock
from bot.work.worker import TryLater

log = logging.getLogger(__name__)

_THREAD_STAYS_LISTED = 10080
_CHANNEL = "/channels/{channel_id}"
_MEMBER = "/guilds/{guild_id}/members/{user_id}"
_UNKNOWN_REFUSAL_HOLDS = 55 * MINUTE
"""A little less than a table that is cut off waits before it tries again."""

_UNKNOWN_MEMBER = 10007
_THREAD_EXISTS = 160004
_OUT_OF_REACH = {
    *(10003, 10004, 10013),  # Unknown channel, server, user.
    *(50001, 50009, 50013),  # No access; verification level too high; no permission.
    *(50007, 50033, 50278),  # DMs closed, or no possible recipient.
    *(160005, 160006),  # Thread locked; too many active threads to reopen one.
}
# Deleted; too many edits of old messages; in an archived thread.
_NOT_EDITABLE = {10008, TOO_MANY_OLD_EDITS, 50083}
# Empty; invalid body; blocked by AutoMod, for its text or a thread's name; harmful link.
_BAD_CONTENT = {50006, 50035, 200000, 200001, 240000}
_KNOWN = {*_OUT_OF_REACH, *_NOT_EDITABLE, *_BAD_CONTENT, _UNKNOWN_MEMBER, _THREAD_EXISTS}


class Declined(Exception):
    """Discord will not do this, and asking again will not help."""

    def __init__(self, code: int) -> None:
        super().__init__(f"Discord's error {code}")
        self.code = code
        self.is_uneditable = code in _NOT_EDITABLE
        self.is_known = code in _KNOWN


class OutOfReach(Declined):
    """The channel is gone, or closed to the bot, or the member takes no DMs."""


class LongRateLimit(TryLater):
    """A rate limit lasts for longer than a call waits."""


def nonce_of(*identity: object) -> str:
    """Name a message, so that Discord drops a repeat of it within a few minutes."""
    return hashlib.blake2s(repr(identity).encode(), digest_size=12).hexdigest()


@asynccontextmanager
async def requesting(within: float | None = LONGEST_REQUEST) -> AsyncIterator[None]:
    """Raise `TryLater` for a passing fault and `Declined` for a lasting one."""
    try:
        async with asyncio.timeout(within):
            yield
    except discord.HTTPException as error:
        if error.code in _OUT_OF_REACH:
            raise OutOfReach(error.code) from None
        # A 401 without a code is about the bot's token, and no fault of this channel's.
        is_passing = error.status >= 500 or error.status == 429
        is_passing |= error.status == 401 and not error.code
        if is_passing and error.code not in _NOT_EDITABLE:
            raise TryLater(f"Discord answered {error.status}") from None
        raise Declined(error.code) from error
    except discord.RateLimited as error:
        raise LongRateLimit("a rate limit", seconds=error.retry_after) from None
    except (aiohttp.ClientError, OSError) as error:
        # Only the kind of error: its message may hold an address with a token in it.
        raise TryLater(type(error).__name__) from None


async def start_thread(client: discord.Client, channel_id: int, message_id: int, name: str) -> None:
    route = "POST /channels/{channel_id}/messages/{message_id}/threads"
    body = {"name": name, "auto_archive_duration": _THREAD_STAYS_LISTED}
    await request(client, route, body=body, channel_id=channel_id, message_id=message_id)


class Sender:
    def __init__(self, client: discord.Client, pacer: Pacer, clock: Clock) -> None:
        self.client = client
        self.is_crowded = pacer.is_crowded
        self.restored_at = 0.0
        """When the database last went back to a backup. Nonces are counted again from there."""
        self._suspect: TTLCache[tuple[str, int], None] = TTLCache(
            20_000, _UNKNOWN_REFUSAL_HOLDS, clock.now
        )
        self._refused: TTLCache[tuple[str, int], int] = TTLCache(
            20_000, _UNKNOWN_REFUSAL_HOLDS, clock.now
        )

    async def send(self, channel_id: int, post: Post, nonce: str) -> int:
        """Send a message, and return its id. Any refusal but of its content is `OutOfReach`."""
        channel = self.client.get_partial_messageable(channel_id)
        nonce = nonce_of(nonce, self.restored_at) if self.restored_at else nonce
        try:
            async with self._requesting("send", channel_id):
                message = await payloads.send(self.client, channel.send, post, nonce=nonce)
        except Declined as error:
            if error.code in _BAD_CONTENT:
                raise
            raise OutOfReach(error.code) from None
        # A repeated nonce returns the first message, which may have had less to say.
        if message.content != payloads.content_of(self.client, post):
            await self.edit(channel_id, message.id, post)
        return message.id

    async def edit(self, channel_id: int, message_id: int, post: Post) -> bool:
        """Edit a message, or return `False` if it has to be posted afresh."""
        if ("edit", message_id) in self._refused:
            return False
        try:
            async with self._requesting("edit", channel_id):
                await payloads.edit(self.client, self._message(channel_id, message_id).edit, post)
        except Declined as error:
            if error.is_uneditable or not error.is_known:
                return False
            self._refused["edit", message_id] = error.code
            raise
        except LongRateLimit:
            return False
        return True

    async def delete(self, channel_id: int, message_id: int) -> None:
        """Delete a message of the bot's own, if it is still there and within reach."""
        with suppress(Declined, LongRateLimit):
            async with self._requesting("delete", channel_id):
                await self._message(channel_id, message_id).delete()

    async def pin(self, channel_id: int, message_id: int) -> None:
        async with requesting():
            await self._message(channel_id, message_id).pin()

    async def set_role(self, guild_id: int, user_id: int, role_id: int, *, has: bool) -> None:
        route = f"{'PUT' if has else 'DELETE'} {_MEMBER}/roles/{{role_id}}"
        async with requesting():
            await request(self.client, route, guild_id=guild_id, user_id=user_id, role_id=role_id)

    def try_again(self, channel_id: int) -> None:
        """Forget that a channel has refused messages for an unknown reason."""
        self._refused.pop(("send", channel_id), None)

    async def open_dm(self, user_id: int) -> int:
        async with requesting(within=None):
            return (await self.client.create_dm(discord.Object(user_id))).id

    async def start_thread(self, channel_id: int, message_id: int, name: str) -> int | None:
        """Start a thread from a message and return its id, or `None` if none can be had soon."""
        try:
            async with self._requesting("start a thread", channel_id):
                await start_thread(self.client, channel_id, message_id, name)
        except Declined as error:
            if error.code != _THREAD_EXISTS:
                return None
        except LongRateLimit:
            return None
        return message_id

    async def rename_thread(self, thread_id: int, name: str) -> None:
        """Rename a thread of the bot's own, if that can be done soon."""
        with suppress(Declined, LongRateLimit):
            # An archived thread takes no other change.
            await self._edit_thread(thread_id, name=name, archived=False)

    async def correct_thread_name(self, thread_id: int, name: str) -> None:
        """Rename a thread if there is one within reach, and leave it archived if it was."""
        with suppress(Declined):
            async with requesting(within=None):
                thread = await request(self.client, f"GET {_CHANNEL}", channel_id=thread_id)
            if thread["name"] != name:
                await self._edit_thread(thread_id, name=name, archived=False)
                if thread["thread_metadata"]["archived"]:
                    await self._edit_thread(thread_id, archived=True)

    async def _edit_thread(self, thread_id: int, **changes: object) -> None:
        async with self._requesting("rename a thread", thread_id):
            await request(self.client, f"PATCH {_CHANNEL}", body=changes, channel_id=thread_id)

    async def has_left(self, guild_id: int, user_id: int) -> bool:
        """Ask whether a member has left a server. Only a privileged intent would tell unasked."""
        try:
            await self._member_name(guild_id, user_id)
        except Declined as error:
            return error.code == _UNKNOWN_MEMBER
        return False

    async def name_in(self, guild_id: int, user_id: int) -> str | None:
        """Ask for a member's name in a server. Return `None` if they or the bot have left it."""
        try:
            return await self._member_name(guild_id, user_id)
        except Declined:
            return None

    async def _member_name(self, guild_id: int, user_id: int) -> str:
        async with self._requesting("look a member up", guild_id):
            found = await request(self.client, f"GET {_MEMBER}", guild_id=guild_id, user_id=user_id)
        return str(
            found.get("nick") or found["user"].get("global_name") or found["user"]["username"]
        )

    @asynccontextmanager
    async def _requesting(self, what: str, where: int) -> AsyncIterator[None]:
        """Make a call, unless Discord has lately refused its like for an unknown reason.

        It may queue for as long as its channel takes, and its bucket then times it.
        """
        if (code := self._refused.get((what, where))) is not None:
            raise Declined(code)
        try:
            async with requesting(within=None):
                yield
        except Declined as error:
            if not error.code and (what, where) not in self._suspect:
                # A refusal without a code may be a proxy's, and is believed only the second time.
                self._suspect[what, where] = None
                raise TryLater("a refusal without a code") from None
            if not error.is_known:
                self._refused[what, where] = error.code
                log.warning("Discord will not let the bot %s in %d (%s).", what, where, error)
            raise
        self._suspect.pop((what, where), None)

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
