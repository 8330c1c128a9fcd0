"""Pointing discord.py at a sandbox instead of Discord."""

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from sandbox.api import PREFIX


def point_discord_py_at(base_url: str) -> None:
    """Send all of this process's discord.py traffic to the sandbox at `base_url`."""
    url = yarl.URL(base_url)
    Route.BASE = str(url.with_path(PREFIX))
    DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws").with_path("/gateway")
    discord.Asset.BASE = str(url.with_path("/cdn"))
