"""The real `leftbower` command, with discord.py pointed at a sandbox. See `process.py`."""

import json
import signal
import sys
from typing import Any
from unittest.mock import patch

from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.app import Bot
from bot.cli import main
from bot.values.clock import NO_PAUSES
from sandbox import point_discord_py_at


def launch(options: dict[str, Any], arguments: list[str]) -> None:
    # A shell starts a job in the background with Ctrl-C ignored, and its children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    point_discord_py_at(options["url"])
    if options["gateway"]:
        DiscordWebSocket.DEFAULT_GATEWAY = URL(options["gateway"])

    def bot(*args: Any, has_art: bool, **settings: Any) -> Bot:
        tempo = None if options["pauses"] else NO_PAUSES
        return Bot(*args, tempo=tempo, has_art=has_art and options["art"], **settings)

    patch("bot.terminal.run.Bot", bot).start()
    if not options["backs_off"]:
        patch.multiple("bot.logins", SECONDS_A_LOGIN=0, SECONDS_BETWEEN_SHARDS=0).start()
    for name, value in options["constants"].items():
        patch(name, value).start()
    main(arguments, prog_name="leftbower")


if __name__ == "__main__":
    launch(json.loads(sys.argv[1]), sys.argv[2:])
