"""A server's setup of the daily deal: reading it, changing it, and checking its channel."""

import re
from typing import Any

import discord

from bot.delivery import checks
from bot.features.daily import days, sql
from bot.features.daily.refusals import DailyRefusal
from bot.features.daily.values import DailySetup, Day
from bot.features.moderation.sql import audit
from bot.features.moderation.values import AuditAction, AuditEntry
from bot.store import server_outbox, servers
from bot.store.database import Source
from bot.tables.service import Tables
from bot.values.refusals import Refusal
from bot.values.server import Server
from bot.values.typed_times import read_hour
from engine.errors import BadInput
from engine.game import Game
from engine.games import GAMES, game_named


async def status(source: Source, guild_id: int, now: float) -> tuple[DailySetup, Day | None]:
    """Return a server's setup, and its open day if it has one."""
    return await sql.setup(source, guild_id), await days.open_day(source, guild_id, now)


async def change(
    tables: Tables,
    server: Server,
    actor_id: int,
    *,
    is_on: bool | None,
    channel_id: int,
    games: str | None,
    hour: str | None,
    has_workers: bool,
) -> None:
    """Change what is given, and log it. An open day keeps its cards and its closing time.

    Until games are chosen, the shortest is played.
    """
    if is_on and not has_workers:
        raise Refusal(DailyRefusal.NEEDS_WORKERS)
    now = tables.clock.now()
    async with tables.database.transaction() as tx:
        await servers.upsert(tx, server)
        setup = await sql.setup(tx, server.id)
        setup.is_on = setup.is_on if is_on is None else is_on
        setup.channel_id = channel_id
        setup.games = _read_games(games) if games else setup.games
        setup.games = setup.games or [min(GAMES.values(), key=_cards_a_deal).key]
        setup.turns_at = read_hour(hour) if hour else setup.turns_at
        sql.save_setup(tx, server.id, setup)
        await days.deal_if_due(tx, server.id, now, tables.rng)
        server_outbox.wake(tx, server.id)
        act = AuditAction.STOPPED_DAILY if is_on is False else AuditAction.SET_UP_DAILY
        await audit.add(tx, AuditEntry(server.id, now, act, actor_id))


async def missing_permissions(client: discord.Client, channel_id: int) -> list[str] | None:
    """Return what the bot lacks to post in a channel, or `None` if it cannot reach it at all."""
    channel: object = client.get_channel(channel_id)
    if not isinstance(channel, discord.abc.GuildChannel):
        channel = await checks.fetched(client, channel_id)
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(home, discord.abc.GuildChannel):
        return None
    return list(checks.lacking_to_post(channel, home.permissions_for(home.guild.me)))


def _read_games(typed: str) -> list[str]:
    """Return the games that `euchre, squint` or `all` mean, in the order typed."""
    words = [word for word in re.split(r"[\s,;+&/]+", typed.lower()) if word not in ("", "and")]
    if words == ["all"]:
        return list(GAMES)
    try:
        return list(dict.fromkeys(game_named(word).key for word in words or [typed]))
    except BadInput:
        titles = ", ".join(game.title for game in GAMES.values())
        raise Refusal(DailyRefusal.BAD_GAMES, typed=typed, games=titles) from None


def _cards_a_deal(game: Game[Any]) -> int:
    return game.usual_seats * game.hand_size(game.usual_seats, game.rules())
