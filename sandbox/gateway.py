"""The gateway WebSocket: sessions, shards, intents, and replay after a RESUME."""

from __future__ import annotations

import asyncio
import contextlib
import secrets
from collections import deque
from typing import TYPE_CHECKING

import msgspec
from aiohttp import WSMsgType, web

from sandbox import payloads
from sandbox.errors import Json
from sandbox.places import Guild
from sandbox.ratelimits import Tally

if TYPE_CHECKING:
    from sandbox.world import World

GUILDS, GUILD_MESSAGES, DIRECT_MESSAGES = 1 << 0, 1 << 9, 1 << 12
GUILDS_PER_SHARD = 2500
_PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15
_DISPATCH, _HEARTBEAT, _IDENTIFY, _PRESENCE = 0, 1, 2, 3
_RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 6, 9, 10, 11
_REPLAYABLE_EVENTS = 1000
_HEARTBEAT_TRIP_SECONDS = 0.1


def _encode(frame: Json) -> str:
    return msgspec.json.encode(frame).decode()


class _Connection:
    """A socket with a queue before it, so that events keep their order without being awaited."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.outgoing: asyncio.Queue[str] = asyncio.Queue()
        self.session: _Session | None = None

    def send(self, op: int, data: object = None) -> None:
        self.outgoing.put_nowait(_encode({"op": op, "d": data}))

    async def write(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.outgoing.get())


class _Session:
    def __init__(self, intents: int, shard: list[int], connection: _Connection) -> None:
        self.id = secrets.token_hex(16)
        self.intents = intents
        self.shard = shard
        self.connection: _Connection | None = connection
        self.sequence = 0
        self.recent: deque[str] = deque(maxlen=_REPLAYABLE_EVENTS)

    def serves(self, guild: Guild | None) -> bool:
        number, count = self.shard
        return number == ((guild.id >> 22) % count if guild else 0)

    def dispatch(self, event: str, data: Json, copies: int = 1) -> None:
        self.sequence += 1
        frame = _encode({"op": _DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.connection:
            for _ in range(copies):
                self.connection.outgoing.put_nowait(frame)


class Gateway:
    def __init__(self, world: World) -> None:
        self._world = world
        self._sessions: dict[str, _Session] = {}
        self._connections: set[_Connection] = set()
        self.identifies = 0
        self.resumes = 0
        self.down = False
        self._logins = Tally(24 * 3600)
        self._to_repeat = 0.0

    @property
    def url(self) -> str:
        return self._world.url.replace("http", "ws", 1) + "/gateway"

    @property
    def online(self) -> bool:
        return any(session.connection for session in self._sessions.values())

    @property
    def shards(self) -> list[tuple[int, int]]:
        """The number and count of the shard on each live connection, in order."""
        return sorted((s.shard[0], s.shard[1]) for s in self._sessions.values() if s.connection)

    @property
    def identifies_left(self) -> int:
        return self._world.login_cap - self._logins.count(self._world.now())

    def has_intent(self, intent: int) -> bool:
        return any(session.intents & intent for session in self._sessions.values())

    def repeat(self, times: float = 1) -> None:
        """Deliver each of the next events twice; 0 stops it."""
        self._to_repeat = times

    def dispatch(self, event: str, data: Json, guild: Guild | None, intent: int = GUILDS) -> bool:
        """Send an event to each session that asked for it; return whether there was one."""
        # A guild can have the bot's commands without the bot.
        if guild and self._world.bot not in guild.members and event != "INTERACTION_CREATE":
            return False
        sessions = [
            session
            for session in self._sessions.values()
            if session.serves(guild) and session.intents & intent == intent
        ]
        twice = bool(sessions) and self._to_repeat > 0
        self._to_repeat -= twice
        for session in sessions:
            session.dispatch(event, data, copies=2 if twice else 1)
        return bool(sessions)

    async def drop(
        self, code: int = 4000, *, resume: bool = True, shard: int | None = None
    ) -> None:
        """Close the bot's sockets, or one shard's. Without `resume` their sessions are lost."""
        connections = [
            connection
            for connection in self._connections
            if shard is None or (connection.session and connection.session.shard[0] == shard)
        ]
        if not resume:
            sessions = self._sessions.items()
            self._sessions = {key: s for key, s in sessions if shard not in (None, s.shard[0])}
        for connection in connections:
            self._detach(connection)
        for connection in connections:
            await connection.socket.close(code=code)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        if self.down:
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        connection = _Connection(socket)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        connection.send(_HELLO, {"heartbeat_interval": 41250})
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                try:
                    close_code = self._receive(connection, msgspec.json.decode(frame.data))
                except (ValueError, LookupError, TypeError):
                    close_code = 4002
                if close_code:
                    await socket.close(code=close_code)
                self._world.changed()
            said_goodbye = frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001)
            if said_goodbye and connection.session:
                del self._sessions[connection.session.id]
        finally:
            writer.cancel()
            self._connections.discard(connection)
            self._detach(connection)
        return socket

    def _detach(self, connection: _Connection) -> None:
        if connection.session:
            connection.session.connection = None
            connection.session = None
        self._world.changed()

    def _receive(self, connection: _Connection, frame: Json) -> int | None:
        """Act on one frame; return a close code if it ends the connection."""
        op, data = frame["op"], frame["d"]
        if op == _HEARTBEAT:
            # discord.py notes the time of a heartbeat only after sending it, on another thread.
            # An answer that beats it to that is timed from the heartbeat before, 41 seconds back.
            loop = asyncio.get_running_loop()
            loop.call_later(_HEARTBEAT_TRIP_SECONDS, connection.send, _HEARTBEAT_ACK)
            return None
        if op not in (_IDENTIFY, _RESUME):
            return 4003 if not connection.session else None if op == _PRESENCE else 4001
        if connection.session:
            return 4005
        if self.down:
            return 4000
        if data["token"].removeprefix("Bot ") != self._world.token:
            return 4004
        if op == _RESUME:
            self._resume(connection, data)
            return None
        return 4014 if data["intents"] & _PRIVILEGED else self._identify(connection, data)

    def _identify(self, connection: _Connection, data: Json) -> int | None:
        world = self._world
        number, count = data.get("shard", [0, 1])
        if not 0 <= number < count:
            return 4010
        session = _Session(data["intents"], [number, count], connection)
        guilds = [g for g in world.guilds.values() if world.bot in g.members and session.serves(g)]
        if len(guilds) > GUILDS_PER_SHARD:
            return 4011
        if self.identifies_left <= 0:
            world.token = secrets.token_hex(16)
            return 4004
        self.identifies += 1
        self._logins.add(world.now())
        # A killed bot never says goodbye; its successor's login ends the session it left.
        self._sessions = {
            key: other
            for key, other in self._sessions.items()
            if other.connection or other.shard != session.shard
        }
        self._sessions[session.id] = connection.session = session
        ready = {
            "v": 10,
            "user": payloads.user(world.bot),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": session.shard,
            "application": {"id": str(world.bot.id), "flags": 0},
        }
        session.dispatch("READY", ready)
        for guild in guilds if session.intents & GUILDS else ():
            payload = payloads.guild_create(guild, world.owner, world.bot)
            session.dispatch("GUILD_CREATE", payload | {"unavailable": False})
        return None

    def _resume(self, connection: _Connection, data: Json) -> None:
        session = self._sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else -1
        if session is None or not 0 <= missed <= len(session.recent):
            connection.send(_INVALID_SESSION, False)
            return
        self.resumes += 1
        if session.connection:
            self._detach(session.connection)
        session.connection, connection.session = connection, session
        for frame in list(session.recent)[len(session.recent) - missed :]:
            connection.outgoing.put_nowait(frame)
        session.dispatch("RESUMED", {})
