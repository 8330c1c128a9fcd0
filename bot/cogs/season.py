"""`/season`: naming, extending and ending a season."""

import dataclasses

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs import rights
from bot.cogs.base import Cog, on_click
from bot.delivery.reply import Reply
from bot.features.moderation.messages import moderation as words
from bot.features.moderation.sql import audit
from bot.features.moderation.values import AuditAction, AuditEntry, ModerationRefusal
from bot.features.standings import seasons
from bot.features.standings.messages.seasons import season_label
from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.sql import ladders
from bot.features.standings.values.seasons import Season
from bot.present.post import MOST_IN_A_MENU
from bot.present.reader import N_
from bot.store import servers
from bot.store.database import Source
from bot.values import dates
from bot.values.refusals import Refusal


class Seasons(Cog):
    group = app_commands.Group(
        name="season", description=N_("For moderators: the season under way"), guild_only=True
    )

    @group.command(name="name", description=N_("Moderators: give a season a name"))
    @app_commands.describe(
        name=N_("Leave it out, and the season goes by its number again"),
        season=N_("By default, the one under way"),
    )
    async def rename(
        self, interaction: discord.Interaction, name: str = "", season: str | None = None
    ) -> None:
        reply, now = Reply.to(interaction), self.clock.now()
        server = await rights.moderated(reply, self.database)
        number = (await season_meant(self.database, server.id, season)).number if season else None
        async with self.database.transaction() as tx:
            server = await servers.upsert(tx, reply.server)
            named = await seasons.rename(tx, server, name, now, number=number)
            entry = AuditEntry(
                server.id, now, AuditAction.NAMED_SEASON, reply.person.id, count=named.number
            )
            await audit.add(tx, dataclasses.replace(entry, detail=named.name or ""))
        await reply.private(words.season_post(named))

    @rename.autocomplete("season")
    async def suggest_season(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await season_choices(self.database, interaction, typed)

    @group.command(description=N_("Moderators: set the season's last day, later or sooner"))
    @app_commands.describe(until=N_("Its last day, such as 31 March or 2027-03-31"))
    async def extend(self, interaction: discord.Interaction, until: str) -> None:
        reply, now = Reply.to(interaction), self.clock.now()
        await rights.moderated(reply, self.database)
        async with self.database.transaction() as tx:
            server = await servers.upsert(tx, reply.server)
            season = await seasons.end_on(tx, server, until, now)
            assert season.ends_at is not None
            last_day = dates.day_of(season.ends_at - 1, server.settings.zone)
            entry = AuditEntry(
                server.id, now, AuditAction.MOVED_SEASON_END, reply.person.id, count=season.number
            )
            await audit.add(tx, dataclasses.replace(entry, detail=last_day.isoformat()))
        await reply.private(words.season_post(season))

    @group.command(description=N_("Moderators: end the season now, and begin the next"))
    async def end(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        await rights.moderated(reply, self.database)
        async with self.database.transaction() as tx:
            server = await servers.upsert(tx, reply.server)
            _, season = await seasons.lock(tx, server, self.clock.now())
        await reply.private(words.season_ending_post(season))

    @on_click("season-end")
    async def confirm_end(self, reply: Reply, number: int) -> None:
        await rights.moderated(reply, self.database)
        now = self.clock.now()
        async with self.database.transaction() as tx:
            server = await servers.upsert(tx, reply.server)
            season = await seasons.end(tx, server, now)
            if season.number != number:
                # A second click must not end the next season too. This undoes the transaction.
                raise Refusal(ModerationRefusal.SEASON_HAS_ENDED)
            entry = AuditEntry(
                server.id, now, AuditAction.ENDED_SEASON, reply.person.id, count=number
            )
            await audit.add(tx, entry)
        await reply.update(words.season_ended_post(season))

    @on_click("never-mind")
    async def never_mind(self, reply: Reply) -> None:
        await reply.update(words.unchanged_post())


async def season_choices(
    source: Source, interaction: discord.Interaction, typed: str
) -> list[Choice[str]]:
    wanted = typed.strip().casefold()
    return [
        Choice(name=season_label(season), value=str(season.number))
        for season in reversed(await ladders.seasons(source, interaction.guild_id or 0))
        if wanted in f"{season.number} {season_label(season)}".casefold()
    ][:MOST_IN_A_MENU]


async def season_meant(source: Source, guild_id: int, typed: str) -> Season:
    """Return the season with this number or, failing that, the latest with this name."""
    wanted, known = typed.strip().casefold(), await ladders.seasons(source, guild_id)
    by_number = (season for season in known if str(season.number) == wanted)
    by_name = (season for season in known[::-1] if season_label(season).casefold() == wanted)
    if season := next(by_number, None) or next(by_name, None):
        return season
    raise Refusal(StandingsRefusal.NO_SUCH_SEASON, typed=typed)
