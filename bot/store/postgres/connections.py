"""Connecting to PostgreSQL, translating SQL for it, and translating its errors."""

import itertools
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache
from typing import Any

import asyncpg

from bot.store.addresses import Host
from bot.store.database import Connection, Query, Row, Write
from bot.values.errors import StoreError

_CONNECT_SECONDS = 10.0
_ANSWER_SECONDS = 20.0
_SETTINGS = {
    "application_name": "leftbower",
    # Without these the server would keep a vanished machine's locks for two hours.
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "5",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "25s",
}
_TIMEOUTS = {
    # Longer than the second after which PostgreSQL looks for a deadlock.
    "lock_timeout": "1500ms",
    "statement_timeout": "15s",
    "idle_in_transaction_session_timeout": "30s",
}
_PARAMETER_OR_TEXT = re.compile(r"\?|'[^']*'|--.*")
# Bad data, broken constraints and bad SQL, apart from a missing privilege.
_BUG_SQLSTATES = re.compile(r"21|22|23|42(?!501)")


class BadStatement(Exception):
    """A mistake in the bot. Unlike asyncpg's errors it quotes no value, which might be a hand."""


class PgConnection(Connection):
    def __init__(self, connection: asyncpg.Connection) -> None:
        self._connection = connection

    async def run(self, writes: Sequence[Write], queries: Sequence[Query]) -> list[list[Row]]:
        for sql, rows in writes:
            with as_store_error(sql):
                await self._connection.executemany(numbered(sql), rows)
        results = []
        for sql, args in queries:
            with as_store_error(sql):
                records = await self._connection.fetch(numbered(sql), *args)
            results.append(list[Row](map(tuple, records)))
        return results


def options(host: Host, *, has_timeouts: bool) -> dict[str, Any]:
    """Return asyncpg's arguments. Migrating and copying need a connection without timeouts."""
    return {
        "dsn": host.dsn,
        "timeout": _CONNECT_SECONDS,
        "command_timeout": _ANSWER_SECONDS if has_timeouts else None,
        "statement_cache_size": 500,
        "server_settings": _SETTINGS
        | (_TIMEOUTS if has_timeouts else dict.fromkeys(_TIMEOUTS, "0")),
    }


async def prepare(connection: asyncpg.Connection) -> None:
    if connection.get_settings().server_encoding not in ("UTF8", "SQL_ASCII"):
        raise StoreError("it cannot hold every name; create it with ENCODING 'UTF8'")
    # A sum or an average would come as a Decimal, where SQLite gives an int or a float.
    await connection.set_type_codec("numeric", schema="pg_catalog", encoder=str, decoder=_number)


@asynccontextmanager
async def connected(host: Host, *, has_timeouts: bool = True) -> AsyncIterator[asyncpg.Connection]:
    with as_store_error():
        try:
            connection = await asyncpg.connect(**options(host, has_timeouts=has_timeouts))
        except (OSError, asyncpg.PostgresError) as error:
            raise StoreError(f"no connection to {host}: {_reason(error)}") from None
        except ValueError:
            raise StoreError(f"the options in the URL of {host} are not understood") from None
    try:
        with as_store_error():
            await prepare(connection)
        yield connection
    finally:
        connection.terminate()


@lru_cache(maxsize=1024)
def numbered(sql: str) -> str:
    """Turn each `?` into `$1`, `$2` and so on."""
    count = itertools.count(1)
    return _PARAMETER_OR_TEXT.sub(lambda m: f"${next(count)}" if m[0] == "?" else m[0], sql)


@contextmanager
def as_store_error(sql: str = "") -> Iterator[None]:
    try:
        yield
    except (
        asyncpg.PostgresError,
        asyncpg.InterfaceError,
        asyncpg.InternalClientError,
        OSError,
    ) as error:
        if isinstance(error, ValueError) or _BUG_SQLSTATES.match(getattr(error, "sqlstate", "")):
            raise BadStatement(f"{_reason(error).partition(':')[0]}, in: {sql}") from None
        raise StoreError(_reason(error)) from None


def _reason(error: Exception) -> str:
    """The first line only: the details that follow quote rows."""
    if isinstance(error, TimeoutError):
        return "PostgreSQL did not answer in time"
    return str(error).partition("\n")[0] or type(error).__name__


def _number(text: str) -> float:
    return int(text) if text.lstrip("-").isdigit() else float(text)
