"""Trying each kind of call that the bot relies on in one channel, and clearing up afterwards."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot.delivery import payloads, sync
from bot.delivery.internals import request
from bot.delivery.sender import start_thread
from bot.present.faces import pack
from bot.present.pictures.cards import emoji_png
from bot.present.post import Attachment, Button, Post, action
from bot.terminal.call_errors import CALL_FAILED, explained
from bot.terminal.report import Report
from bot.terminal.responses import ResponseLog

_TIMEOUT = 10.0
"""Seconds for one step."""
_CHANNEL = "/channels/{channel_id}"
_ARCHIVED = {"archived": True}
_THREAD_NAME = "leftbower doctor"
_ALREADY_GONE = {10003, 10008, 10014}
_NOT_ALLOWED = {50001, 50013}
_WITH_THREADS = {discord.ChannelType.text.value, discord.ChannelType.news.value}
_THREADS = {kind.value for kind in discord.ChannelType if kind.name.endswith("_thread")}
_NOT_FOR_TABLES = {
    discord.ChannelType[name].value for name in ("private", "group", "category", "forum", "media")
}
# The button is disabled, or a bot that is running would get its clicks.
_BUTTON = Button("Test", action("never-mind"), is_enabled=False)
_POST = Post("A test by the host of this bot. It is removed in a moment.", ((_BUTTON,),))

Call = Callable[[], Awaitable[object]]


class _Failed(Exception):
    """The message gives the cause, and what to do."""


@dataclass(frozen=True, slots=True)
class _Made:
    what: str
    remove: Call
    archive: Call | None = None


class Trial:
    """It makes the bot's own calls, but without the fallbacks that would hide a failure."""

    def __init__(
        self, client: discord.Client, channel_id: int, responses: ResponseLog, report: Report
    ) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(channel_id)
        self._responses = responses
        self._report = report
        self._channel_type: int | None = None
        self._message: discord.Message | None = None
        self._made: list[_Made] = []
        self._may_have_lost_track = False
        self._has_pinned = False

    async def run(self) -> None:
        try:
            for name, step, permission in self._steps():
                attempt = asyncio.create_task(self._attempt(name, step, permission))
                try:
                    await asyncio.shield(attempt)
                except asyncio.CancelledError:
                    self._report.say("note", "stopped", "Cleaning up first")
                    # Or what the step is making would be unknown, and stay.
                    await attempt
                    raise
        finally:
            await self._clean_up()

    def _steps(self) -> Iterator[tuple[str, Callable[[], Awaitable[str]], str]]:
        """Yield each step with the permission that it needs, once those before it have run."""
        yield "channel", self._look, "View Channel"
        if self._channel_type is not None:
            is_thread = self._channel_type in _THREADS
            yield "post", self._post, "Send Messages in Threads" if is_thread else "Send Messages"
        if self._message:
            yield "edit", self._edit, "View Channel"
            yield "attach", self._attach, "Attach Files"
            if self._channel_type in _WITH_THREADS:
                needed = "Create Public Threads and Send Messages in Threads"
                yield "thread 1", partial(self._start_thread, 1), needed
                yield "thread 2", partial(self._start_thread, 2), needed
            else:
                self._report.say("skipped", "threads", "only a text channel can have them")
            yield "pin", self._pin, "Pin Messages"
        else:
            needs = (
                "they need a post, and also Attach Files, Create Public Threads and Pin Messages"
            )
            self._report.say("skipped", "edit, attach, threads, pin", needs)
        yield "emoji", self._add_emoji, "View Channel"
        yield "DM", self._send_dm, ""
        yield "commands", self._read_commands, ""

    async def _attempt(
        self, name: str, step: Callable[[], Awaitable[str]], permission: str
    ) -> None:
        self._responses.last = None
        try:
            async with asyncio.timeout(_TIMEOUT):
                self._report.say("ok", name, await step())
        except _Failed as error:
            self._report.fail(name, str(error))
        except CALL_FAILED as error:
            self._may_have_lost_track |= self._responses.is_in_doubt
            self._report.fail(name, explained(error, self._responses.last, permission))

    async def _look(self) -> str:
        kind = (await request(self._client, f"GET {_CHANNEL}", channel_id=self._channel.id))["type"]
        if kind in _NOT_FOR_TABLES:
            raise _Failed("that is a category, a forum or a DM; give a server's text channel")
        self._channel_type = kind
        return f"the bot can see it (type {kind})"

    async def _post(self) -> str:
        self._message = await self._send(self._channel, "a message")
        return "sent a message with a button"

    async def _edit(self) -> str:
        await self._redraw(replace(_POST, text=f"{_POST.text} Edited."))
        return "changed that message"

    async def _attach(self) -> str:
        card = Attachment("card.png", emoji_png(*pack(False)[0]), "A playing card")
        await self._send(self._channel, "a message with a picture", replace(_POST, files=(card,)))
        return "sent a picture"

    async def _start_thread(self, number: int) -> str:
        client, name = self._client, f"{_THREAD_NAME} {number}"
        starter = await self._send(self._channel, "a message")
        await start_thread(client, self._channel.id, starter.id, name)
        self._made.append(
            _Made(
                f"the thread “{name}”",
                partial(request, client, f"DELETE {_CHANNEL}", channel_id=starter.id),
                partial(
                    request, client, f"PATCH {_CHANNEL}", body=_ARCHIVED, channel_id=starter.id
                ),
            )
        )
        await self._send(self._client.get_partial_messageable(starter.id), "a message in a thread")
        return "started a thread from a message, and posted in it"

    async def _pin(self) -> str:
        assert self._message
        await self._message.pin()
        self._has_pinned = True
        return "pinned a message"

    async def _add_emoji(self) -> str:
        emoji = await self._client.create_application_emoji(
            name=f"doctor_{secrets.token_hex(4)}", image=emoji_png(*pack(False)[0])
        )
        self._made.append(_Made("an emoji on the Developer Portal's Emojis page", emoji.delete))
        if not self._message:
            return "uploaded a card face"
        await self._redraw(replace(_POST, rows=((_BUTTON._replace(emoji=str(emoji)),),)))
        return "uploaded a card face, and put it on a button"

    async def _send_dm(self) -> str:
        application = self._client.application
        assert application
        team_owner_id = application.team.owner_id if application.team else None
        dm = await self._client.create_dm(discord.Object(team_owner_id or application.owner.id))
        await self._send(dm, "a DM to the owner")
        return f"reached the owner of the application{'’s team' if team_owner_id else ''}"

    async def _read_commands(self) -> str:
        names = sync.slash_names(await sync.registered(self._client))
        if "play" not in names:
            raise _Failed("Discord lacks the bot's commands; start the bot, and read its log")
        return f"Discord has {len(names)} slash commands"

    async def _send(
        self, channel: discord.abc.Messageable, what: str, post: Post = _POST
    ) -> discord.Message:
        message: discord.Message = await channel.send(**payloads.to_send(post))
        self._made.append(_Made(what, message.delete))
        return message

    async def _redraw(self, post: Post) -> None:
        assert self._message
        await self._channel.get_partial_message(self._message.id).edit(**payloads.to_edit(post))

    async def _clean_up(self) -> None:
        say, removed = partial(self._report.say, name="clean-up"), 0
        try:
            while self._made:
                made = self._made[-1]
                if (cause := await self._try(made.remove, made)) is None:
                    removed += 1
                elif made.archive and await self._try(made.archive, made) is None:
                    say("left", text=f"{made.what} is closed, but not deleted: {cause}")
                else:
                    say("left", text=f"{made.what}: {cause}")
                self._made.pop()
        finally:
            for made in self._made:
                say("left", text=f"{made.what}: interrupted")
        if self._may_have_lost_track:
            say("left", text="perhaps a message, thread or emoji whose making got no clear answer")
        if self._has_pinned:
            say("left", text="Discord's own line about the pin, which a moderator can delete")
        say("ok", text=f"removed {removed} things that this check made")

    async def _try(self, call: Call, made: _Made) -> str | None:
        """Return why a call failed, if it did."""
        self._responses.last = None
        try:
            async with asyncio.timeout(_TIMEOUT):
                await call()
        except CALL_FAILED as error:
            code = error.code if isinstance(error, discord.HTTPException) else 0
            if made.archive and code in _NOT_ALLOWED:
                return "that takes Manage Threads, which the bot does not otherwise need"
            if code not in _ALREADY_GONE:
                return explained(error, self._responses.last, "View Channel")
        return None
