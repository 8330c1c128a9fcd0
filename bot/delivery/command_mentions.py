"""Turning the commands that a text names, such as `/hand`, into mentions that can be tapped."""

import re
from collections.abc import Mapping
from weakref import WeakKeyDictionary

import discord

from bot.present.post import MOST_CHARACTERS, length

# Members' own text never matches, because `names.safe` escapes both the backtick and the slash.
_COMMAND = re.compile(r"`/(?P<name>[\w-]+(?: [\w-]+)*)(?: (?P<options>\w+:[^`\n]*))?`")

_ids: WeakKeyDictionary[discord.Client, Mapping[str, int]] = WeakKeyDictionary()


def use_ids(client: discord.Client, ids: Mapping[str, int]) -> None:
    """Note the id of each command that can be run, by its full name: `hand`, `setup show`."""
    _ids[client] = ids


def tappable(client: discord.Client, text: str) -> str:
    """Mention the commands whose ids are known, unless that makes the text too long.

    A group such as `/play` cannot be run, so it stays as it is. A mention cannot hold options,
    so they follow it.
    """
    ids = _ids.get(client, {})

    def mention(found: re.Match[str]) -> str:
        name, options = found.groups()
        if name not in ids:
            return found[0]
        return f"</{name}:{ids[name]}>" + (f" `{options}`" if options else "")

    mentioned, count = _COMMAND.subn(mention, text)
    return mentioned if count and length(mentioned) <= MOST_CHARACTERS else text
