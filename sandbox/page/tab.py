"""One browser tab: whose it is, what it has open, and keeping it up to date."""

import asyncio
import contextlib
from collections import OrderedDict

from aiohttp import web

from sandbox.errors import Json, Refused
from sandbox.interactions import Modal
from sandbox.member import Member
from sandbox.messages import Message
from sandbox.page import views
from sandbox.places import Channel, DirectChannel, Thread
from sandbox.world import World

_MESSAGES_AT_ONCE = 100
_VERSIONS_KEPT = 2000
_GATHER_SECONDS = 0.02
_TICK_SECONDS = 1


class Tab:
    def __init__(self, world: World, marks: views.ReadMarks, socket: web.WebSocketResponse) -> None:
        self.world = world
        self.modal: Modal | None = None
        self.watched = True
        self._marks = marks
        self._socket = socket
        self._member: Member | None = None
        self._channel: Channel | None = None
        self._depth = _MESSAGES_AT_ONCE
        self._sent: Json = {}
        self._sent_messages: dict[int, Json] = {}
        self._versions: OrderedDict[tuple[int, int], Message] = OrderedDict()

    @property
    def member(self) -> Member:
        if self._member is None:
            raise Refused("This sandbox has no members yet.")
        return self._member

    @property
    def channel(self) -> Channel:
        """The open channel or, once that is out of the member's sight, the nearest one."""
        member, opened = self.member, self._channel
        if isinstance(opened, DirectChannel):
            return member.dm
        nearby = [opened, opened.parent if isinstance(opened, Thread) else None]
        nearby += [text for g in self.world.guilds.values() for text in g.channels.values()]
        return next((c for c in nearby if c and c.shows_to(member)), member.dm)

    def open(self, member: str, channel: str) -> None:
        """Show a channel as a member, by id or name. What is unknown gives way to the first."""
        members = views.members(self.world)
        named = (m for m in members if member.casefold() in (str(m.id), m.name.casefold()))
        self._member = next(named, members[0] if members else None)
        self._channel = self.world.channels.get(int(channel)) if channel.isdecimal() else None
        self._depth = _MESSAGES_AT_ONCE

    def show_earlier(self) -> None:
        self._depth += _MESSAGES_AT_ONCE

    def version(self, id: int, edits: int) -> Message:
        """Return a message as the tab showed it, so that a click can be stale as on Discord."""
        if message := self._versions.get((id, edits)):
            return message
        raise Refused("That message has changed.")

    async def keep_current(self) -> None:
        while True:
            await self.push()
            change = asyncio.create_task(self.world.next_change())
            try:
                # Time passes, and with it deadlines and threads, without any change being told.
                await asyncio.wait([change], timeout=_TICK_SECONDS)
            finally:
                change.cancel()
            await asyncio.sleep(_GATHER_SECONDS)

    async def push(self, reply: Json | None = None) -> None:
        """Send what has changed since the last time, and with it the reply to an action."""
        frame = self._changes() if self._member else {}
        if reply:
            frame["reply"] = reply
        if frame:
            with contextlib.suppress(ConnectionError):
                await self._socket.send_json(frame)

    def _changes(self) -> Json:
        member, channel = self.member, self.channel
        messages = member.sees(channel)
        if self.watched and self._marks.read(member, channel):
            self.world.changed()
        shown = {m.id: views.message(m, member) for m in messages[-self._depth :]}
        state = views.overview(self.world, self._marks, member, channel)
        state["order"] = [str(id) for id in shown]
        state["known"] = views.known(self.world, member, messages[-self._depth :])
        state["earlier"] = len(messages) > len(shown)
        changes = {key: value for key, value in state.items() if self._sent.get(key) != value}
        if "me" in changes:
            self._sent_messages = {}
        fresh = {id: view for id, view in shown.items() if self._sent_messages.get(id) != view}
        self._sent, self._sent_messages = state, shown
        for id in fresh:
            self._remember(channel.by_id[id])
        return changes | {"messages": list(fresh.values())} if fresh else changes

    def _remember(self, message: Message) -> None:
        if message.rows:
            self._versions[message.id, message.edits] = message.snapshot()
            self._versions.move_to_end((message.id, message.edits))
            if len(self._versions) > _VERSIONS_KEPT:
                self._versions.popitem(last=False)
