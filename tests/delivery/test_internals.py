import inspect
import re
from pathlib import Path

import discord
from discord.http import HTTPClient, Ratelimit

import bot
from bot.delivery.buckets import Bucket


def test_discord_py_still_keeps_its_limits_where_the_buckets_replace_them():
    http = discord.Client(intents=discord.Intents.none()).http
    request = inspect.getsource(HTTPClient.request)

    for name in ("_buckets", "_global_over", "get_ratelimit", "max_ratelimit_timeout"):
        assert hasattr(http, name)
        assert f"self.{name}" in request


def test_a_bucket_has_all_that_discord_py_asks_of_one():
    asked = set(re.findall(r"\bratelimit\.(\w+)", inspect.getsource(HTTPClient.request)))

    assert asked == {"remaining", "update"}
    assert list(inspect.signature(Bucket.update).parameters) == list(
        inspect.signature(Ratelimit.update).parameters
    )


def test_no_other_module_uses_the_http_client():
    root = Path(bot.__file__).parent
    use = re.compile(r"(?<!discord)\.http\b|from discord\.http")

    users = [path.name for path in root.rglob("*.py") if use.search(path.read_text("utf-8"))]

    assert users == ["internals.py"]
