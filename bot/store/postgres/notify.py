"""Telling the other processes of new jobs. If that fails, their next poll finds the jobs."""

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
_PAUSE_SECONDS = 0.02
_RETRY_SECONDS = 1.0
_DUE = msgspec.json.Decoder(dict[str, float])


class JobNotifier:
    """Notifies after the commit, not in it: commits that hold a NOTIFY go one at a time."""

    def __init__(self, host: Host, listeners: Sequence[Callable[[dict[str, float]], None]]):
        self.is_listening = asyncio.Event()
        self._host = host
        self._listeners = listeners
        self._unsent: dict[str, float] = {}
        self._wakeup = asyncio.Event()

    def notify(self, due: Mapping[str, float]) -> None:
        for kind, due_at in due.items():
            self._unsent[kind] = min(due_at, self._unsent.get(kind, inf))
            self._wakeup.set()

    async def run(self) -> None:
        while True:
            with suppress(StoreError), as_store_error():
                async with connected(self._host) as connection:
                    await self._serve(connection)
            self.is_listening.clear()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _serve(self, connection: asyncpg.Connection) -> None:
        connection.add_termination_listener(lambda _: self._wakeup.set())
        await connection.add_listener(_CHANNEL, self._on_notification)
        self.is_listening.set()
        while not connection.is_closed():
            await self._wakeup.wait()
            self._wakeup.clear()
            due, self._unsent = self._unsent, {}
            if due:
                payload = msgspec.json.encode(due).decode()
                await connection.execute("SELECT pg_notify($1, $2)", _CHANNEL, payload)
            await asyncio.sleep(_PAUSE_SECONDS)

    def _on_notification(
        self, connection: asyncpg.Connection, sender: int, _: str, payload: str
    ) -> None:
        if sender != connection.get_server_pid():
            with suppress(msgspec.DecodeError):
                due = _DUE.decode(payload)
                for listener in self._listeners:
                    listener(due)
