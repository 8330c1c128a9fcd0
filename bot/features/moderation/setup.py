"""Moderators' changes to a server's settings and seasons. Each is logged in its transaction."""

from collections.abc import Callable

import msgspec

from bot.features.moderation.sql import audit
from bot.features.moderation.values import MOST_PLAY_CHANNELS, Actor, AuditAction, ModerationRefusal
from bot.features.standings import seasons
from bot.features.standings.settings import changing
from bot.features.standings.sql import ladders
from bot.features.standings.values.seasons import Season
from bot.store import servers
from bot.store.database import Database, Source
from bot.values import dates
from bot.values.refusals import Refusal
from bot.values.server import Server, ServerSettings


async def change_settings(
    database: Database, actor: Actor, alter: Callable[[Server], None]
) -> tuple[ServerSettings, str]:
    """Let `alter` change the settings in place. Return them, and the changed ones as JSON."""
    async with database.transaction() as tx:
        async with changing(tx, actor.server, actor.now) as server:
            settings = server.settings
            before = msgspec.to_builtins(settings)
            alter(server)
            if len(settings.play_channel_ids) > MOST_PLAY_CHANNELS:
                raise Refusal(ModerationRefusal.TOO_MANY_CHANNELS, most=MOST_PLAY_CHANNELS)
            if (role_id := settings.champion_role_id) and role_id == settings.moderator_role_id:
                raise Refusal(ModerationRefusal.SAME_ROLE)
        after = msgspec.to_builtins(settings)
        changed = {field: value for field, value in after.items() if value != before[field]}
        changes = msgspec.json.encode(changed).decode()
        if changed:
            await audit.add(tx, actor.did(AuditAction.SET_UP, changes))
    return settings, changes


async def stored_season(source: Source, guild_id: int) -> Season | None:
    """Return the open season, without opening a first one or closing one that is over."""
    return await ladders.open_season(source, guild_id)


async def current_season(database: Database, actor: Actor) -> Season:
    async with database.transaction() as tx:
        return (await seasons.lock(tx, await servers.upsert(tx, actor.server), actor.now))[1]


async def rename_season(database: Database, actor: Actor, name: str, which: str | None) -> Season:
    """Name the season that was typed, by default the open one."""
    async with database.transaction() as tx:
        server = await servers.upsert(tx, actor.server)
        number = await seasons.read(tx, server.id, which, or_all_time=False) if which else None
        season = await seasons.rename(tx, server, name, actor.now, number=number)
        entry = actor.did(AuditAction.NAMED_SEASON, season.name or "", count=season.number)
        await audit.add(tx, entry)
    return season


async def extend_season(database: Database, actor: Actor, until: str) -> Season:
    async with database.transaction() as tx:
        server = await servers.upsert(tx, actor.server)
        season = await seasons.end_on(tx, server, until, actor.now)
        assert season.ends_at is not None
        last_day = dates.day_of(season.ends_at - 1, server.settings.zone).isoformat()
        await audit.add(tx, actor.did(AuditAction.MOVED_SEASON_END, last_day, count=season.number))
    return season


async def end_season(database: Database, actor: Actor, number: int) -> Season:
    """End the open season if it has this number, so that a second click does not end the next."""
    async with database.transaction() as tx:
        season = await seasons.end(tx, await servers.upsert(tx, actor.server), actor.now)
        if season.number != number:
            raise Refusal(ModerationRefusal.SEASON_HAS_ENDED)
        await audit.add(tx, actor.did(AuditAction.ENDED_SEASON, count=number))
    return season
