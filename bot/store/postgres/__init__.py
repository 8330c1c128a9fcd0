"""PostgreSQL, through asyncpg. That is an extra, so import this package only once it is needed."""

from importlib.util import find_spec

from bot.values.errors import StoreError

if find_spec("asyncpg") is None:
    raise StoreError("PostgreSQL needs the package asyncpg; install the extra leftbower[postgres]")
