"""A server's setup of the daily deal: reading it, changing it, and checking its channel."""

import re
from random import Random

import discord

from bot.delivery import checks
from bot.features.daily import days, sql
from bot.features.daily.refusals import DailyRefusal
from bot.features.daily.values import DailySetup, Day, DayOpened
from bot.features.moderation.sql import audit
from bot.features.moderation.values import AuditAction, AuditEntry
from bot.store import server_outbox, servers
from bot.store.database import Source, Transaction
from bot.tables.service import Tables
from bot.values.refusals import Refusal
from bot.values.server import Server
from bot.values.typed_times import read_hour
from engine.errors import BadInput
from engine.games import GAMES, game_named


async def status(source: Source, guild_id: int, now: float) -> tuple[DailySetup, Day | None]:
    """Return a server's setup, and its open day if it has one."""
    setup = await sql.setup(source, guild_id)
    setup.games = days.games_of(setup)
    return setup, await days.open_day(source, guild_id, now)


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
    """Change what is given, and log it. An open day keeps its cards and its closing time."""
    if is_on and not has_workers:
        raise Refusal(DailyRefusal.NEEDS_WORKERS)
    now = tables.clock.now()
    async with tables.database.transaction() as tx:
        server = await servers.upsert(tx, server)
        setup = await sql.setup(tx, server.id)
        setup.channel_id = channel_id
        setup.games = _read_games(games) if games else setup.games
        setup.games = days.games_of(setup)
        setup.turns_at = read_hour(hour) if hour else setup.turns_at
        if is_on and setup.is_on_request:
            await _announce_first_day(tx, server, setup, now, tables.rng)
        if is_on is not None:
            setup.is_on, setup.is_on_request = is_on, False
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


async def _announce_first_day(
    tx: Transaction, server: Server, setup: DailySetup, now: float, rng: Random
) -> None:
    """Where members have asked for deals already, their days and streaks run on as they were."""
    if await sql.latest_day(tx, server.id):
        day = await days.open_day(tx, server.id, now)
        day = day or await days.deal(tx, server, setup, now, rng)
        await server_outbox.add(tx, server.id, DayOpened(day.id))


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
