"""The one module that uses discord.py's undocumented HTTP client.

`tests/delivery/test_internals.py` fails if an upgrade moves what is used here.
"""

import time
from collections.abc import Callable, Mapping
from typing import Any

import discord
from discord.http import Route

from bot.delivery.buckets import LONGEST_WAIT, Bucket

_FEWEST_TO_PRUNE = 256


async def request(
    client: discord.Client,
    route: str,
    *,
    body: object = None,
    query: Mapping[str, str] | None = None,
    **ids: Any,
) -> Any:
    """Make a request, such as `GET /guilds/{guild_id}`, and return the JSON of its answer.

    This is for what discord.py offers only on objects that the bot has no intents to cache.
    """
    method, path = route.split()
    json: dict[str, Any] = {} if body is None else {"json": body}
    return await client.http.request(Route(method, path, **ids), params=query, **json)


def install_buckets(client: discord.Client, now: Callable[[], float] = time.monotonic) -> None:
    """Have a client use `Bucket` for the rate limit of each route."""
    http = client.http
    known: dict[str, Bucket] = {}
    prune_at = _FEWEST_TO_PRUNE

    def bucket(key: str) -> Bucket:
        nonlocal prune_at
        if key not in known:
            if len(known) >= prune_at:
                for idle in [name for name, other in known.items() if other.is_idle]:
                    del known[idle]
                prune_at = _FEWEST_TO_PRUNE + 2 * len(known)
            known[key] = Bucket(now, lambda: http._global_over.set())
        return known[key]

    # discord.py files a bucket under a second key once Discord has named it.
    http._buckets = known  # type: ignore[assignment]
    http.get_ratelimit = bucket  # type: ignore[assignment, method-assign]
    http.max_ratelimit_timeout = LONGEST_WAIT
