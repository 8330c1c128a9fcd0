"""Telling the other processes of new jobs. A ring that is lost costs only the wait for a poll."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from math import inf

import asyncpg
import msgspec

from bot.store.addresses import Host
from bot.store.postgres.connections import as_store_error, connected
from bot.values.errors import StoreError

_CHANNEL = "leftbower_jobs"
_REST_SECONDS = 0.02
_RETRY_SECONDS = 1.0
_DUE = msgspec.json.Decoder(dict[str, float])


class JobNotifier:
    """Rings after the commit, not in it: commits that hold a NOTIFY go one at a time."""

    def __init__(self, host: Host, listeners: Sequence[Callable[[dict[str, float]], None]]):
        self.is_listening = asyncio.Event()
        self._host = host
        self._listeners = listeners
        self._untold: dict[str, float] = {}
        self._stirred = asyncio.Event()

    def ring(self, due: Mapping[str, float]) -> None:
        for kind, due_at in due.items():
            self._untold[kind] = min(due_at, self._untold.get(kind, inf))
            self._stirred.set()

    async def run(self) -> None:
        while True:
            with suppress(StoreError), as_store_error():
                async with connected(self._host) as connection:
                    await self._serve(connection)
            self.is_listening.clear()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _serve(self, connection: asyncpg.Connection) -> None:
        connection.add_termination_listener(lambda _: self._stirred.set())
        await connection.add_listener(_CHANNEL, self._hear)
        self.is_listening.set()
        while not connection.is_closed():
            await self._stirred.wait()
            self._stirred.clear()
            due, self._untold = self._untold, {}
            if due:
                news = msgspec.json.encode(due).decode()
                await connection.execute("SELECT pg_notify($1, $2)", _CHANNEL, news)
            await asyncio.sleep(_REST_SECONDS)

    def _hear(self, connection: asyncpg.Connection, sender: int, _: str, news: str) -> None:
        if sender != connection.get_server_pid():
            with suppress(msgspec.DecodeError):
                due = _DUE.decode(news)
                for listener in self._listeners:
                    listener(due)
