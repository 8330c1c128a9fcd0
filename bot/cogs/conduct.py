"""`/report` and `/avoid`, and the posting of reports."""

import logging
from collections.abc import Iterable, Mapping

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.base import Cog, on_click
from bot.cogs.moderate import Reason, person_id, table_choices
from bot.delivery.reply import Reply
from bot.delivery.sender import Declined, nonce_of
from bot.features.moderation import conduct
from bot.features.moderation import service as moderation
from bot.features.moderation.messages.conduct import avoided_post, report_post, reported_post
from bot.features.moderation.sql import audit, oversight
from bot.features.moderation.values import REPORT, AuditAction, AuditEntry
from bot.features.standings.sql import results
from bot.present.post import Post
from bot.present.reader import N_
from bot.store import servers
from bot.store.restrictions import avoided_by
from bot.values.jobs import Job
from bot.work.worker import WIDE, JobHandler

log = logging.getLogger(__name__)

_TABLES_SUGGESTED = 100


class Conduct(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        return (JobHandler(REPORT, self._post_report, width=WIDE),)

    @app_commands.command(description=N_("Tell this server's moderators about a game"))
    @app_commands.describe(
        reason=N_("What happened"), table=N_("Which table; by default the one in this channel")
    )
    @app_commands.guild_only()
    async def report(
        self, interaction: discord.Interaction, reason: Reason, table: int | None = None
    ) -> None:
        reply = Reply.to(interaction)
        seen, now = reply.server, self.clock.now()
        found = await moderation.find(self.database, seen.id, table, reply.channel_id)
        entry = AuditEntry(
            seen.id, now, AuditAction.REPORTED, reply.person.id, table_id=found.id, detail=reason
        )
        server = await conduct.report(self.database, seen, entry)
        is_posted = server.settings.report_channel_id is not None
        await reply.private(reported_post(found.id, is_posted=is_posted))

    @report.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[int]]:
        own = await oversight.played_at(
            self.database, interaction.guild_id or 0, interaction.user.id, most=_TABLES_SUGGESTED
        )
        return table_choices(own, typed, interaction.channel_id)

    @app_commands.command(description=N_("Never be seated with somebody, or list whom you avoid"))
    @app_commands.describe(member=N_("Whom to avoid; they are not told"))
    @app_commands.guild_only()
    async def avoid(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        reply, names, lobbies_left = Reply.to(interaction), {}, 0
        if member:
            lobbies_left = await self._avoid(reply, person_id(member), avoids=True)
            names[member.id] = member.display_name
        await reply.private(await self._avoided(reply, names, lobbies_left))

    @on_click("unavoid")
    async def stop_avoiding(self, reply: Reply) -> None:
        await self._avoid(reply, int(reply.values[0]), avoids=False)
        await reply.update(await self._avoided(reply, {}))

    async def _avoid(self, reply: Reply, other: int, *, avoids: bool) -> int:
        now, user_id = self.clock.now(), reply.person.id
        return await conduct.avoid(self.tables, reply.server, user_id, other, now, avoids=avoids)

    async def _avoided(self, reply: Reply, names: Mapping[int, str], lobbies_left: int = 0) -> Post:
        guild_id = reply.server.id
        avoided = await avoided_by(self.database, guild_id, reply.person.id)
        known = await results.names(self.database, guild_id, avoided)
        return avoided_post(avoided, {**known, **names}, lobbies_left)

    async def _post_report(self, job: Job) -> None:
        server = await servers.get(self.database, job.subject)
        entry = await audit.get(self.database, job.part)
        if entry is None or (channel_id := server.settings.report_channel_id) is None:
            return
        found = await oversight.find(self.database, server.id, entry.table_id or 0)
        table = found.table if found else None
        names = await results.names(self.database, server.id, [entry.actor_id])
        post = self.services.renderer.for_server(server, lambda: report_post(entry, table, names))
        try:
            await self.services.sender.send(channel_id, post, nonce_of(*job[:3]))
        except Declined as error:
            log.info("A report stays in the log of server %d only (%s).", server.id, error)
