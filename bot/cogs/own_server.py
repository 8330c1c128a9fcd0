"""Which server an interaction is about: the one it comes from or, in a DM, one of the member's.

A command or click that works in a DM begins with `require_server`. From then on `reply.server` and
`reply.person` are as they would be in that server. An answer with buttons or menus that need the
server again goes through `kept_to_server`.
"""

import asyncio
from dataclasses import replace
from enum import Enum

from discord import app_commands

from bot.cogs import rights
from bot.delivery.reply import Reply
from bot.present.own_server import about_server
from bot.present.post import Post
from bot.present.reader import N_, reader, set_reader
from bot.services import Services
from bot.values.refusals import Refusal
from bot.values.server import Server
from bot.work.worker import TryLater

works_in_dms = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
"""Said outright, since Discord was told before that these commands are for servers only."""


class ServerRefusal(Enum):
    NONE_KNOWN = N_(
        "That needs a server, and I know of none that we share. Play once in a channel of yours, "
        "starting from `/help`. After that it works here too."
    )
    HAS_LEFT = N_("That belongs to a server which you or I have left.")
    UNCHECKED = N_("Discord does not tell me just now which servers you are in. Please try again.")


class WhichServer(Exception):
    """The member has several servers. The answer is a button for each, which does `then`."""

    def __init__(self, servers: list[Server], then: str) -> None:
        super().__init__(then)
        self.servers, self.then = servers, then


async def require_server(services: Services, reply: Reply, then: str) -> Server:
    """Return the server that is meant, or raise what has the member asked or refused.

    `then` is the `action` that does the same as this interaction, in at most 78 characters.
    """
    if rights.is_without_bot(reply.interaction):
        raise rights.WithoutBot
    if reply.has_server:
        return reply.server
    known = await services.tables.servers_of(reply.person.id)
    names = await asyncio.gather(*(_name_in(services, reply, server.id) for server in known))
    own = [(server, name) for server, name in zip(known, names, strict=True) if name]
    if not own:
        raise Refusal(ServerRefusal.NONE_KNOWN)
    if len(own) > 1:
        raise WhichServer([_named(reply, server) for server, _ in own], then)
    _enter(reply, *own[0])
    return reply.server


async def require_this_server(services: Services, reply: Reply, guild_id: int) -> None:
    """Take a click in a DM to be about a server that it names, unless the member has left that."""
    if not reply.has_server:
        if (name := await _name_in(services, reply, guild_id)) is None:
            raise Refusal(ServerRefusal.HAS_LEFT)
        _enter(reply, await services.tables.server(guild_id), name)


def kept_to_server(reply: Reply, post: Post) -> Post:
    """In a DM, make a post name its server, and have each click on it checked and given that."""
    return about_server(reply.server, post) if reply.is_in_dm else post


async def _name_in(services: Services, reply: Reply, guild_id: int) -> str | None:
    try:
        return await services.sender.name_in(guild_id, reply.person.id)
    except TryLater:
        raise Refusal(ServerRefusal.UNCHECKED) from None


def _enter(reply: Reply, server: Server, name: str) -> None:
    reply.server, reply.person = _named(reply, server), reply.person._replace(name=name)
    set_reader(replace(reader(), server_language=server.language))


def _named(reply: Reply, server: Server) -> Server:
    """The stored name may be old, but only the server's own shard knows the present one."""
    guild = reply.interaction.client.get_guild(server.id)
    return replace(server, name=guild.name) if guild and guild.name else server
