"""`/moderate`: tables, players, results, the audit log and exports.

No command here has default permissions, because Discord would then hide it from a moderator role
that lacks them. Every command and click checks the member's rights itself.
"""

import dataclasses
from collections.abc import Iterable

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.cogs import rights
from bot.cogs.base import Cog, on_click
from bot.cogs.season import season_choices, season_meant
from bot.delivery.reply import Reply
from bot.delivery.sender import Declined, nonce_of
from bot.features.moderation import service as moderation
from bot.features.moderation.exports import export_post
from bot.features.moderation.messages import moderation as words
from bot.features.moderation.messages.audit import MOST_ENTRIES_A_PAGE, log_post
from bot.features.moderation.sql import audit, oversight
from bot.features.moderation.values import (
    LONGEST_REASON,
    AuditAction,
    AuditEntry,
    ListedTable,
    ModerationRefusal,
)
from bot.features.standings import corrections
from bot.features.standings.sql import results
from bot.present.post import MOST_IN_A_MENU, Post
from bot.present.reader import N_
from bot.store import restrictions, servers
from bot.tables import pauses
from bot.values.member import Person
from bot.values.refusals import Refusal
from bot.values.server import Server
from bot.values.table import PauseCause
from bot.work.worker import TryLater

Reason = Range[str, 1, LONGEST_REASON]

_TABLE = N_("Which table; by default the one in this channel")
_REASON = N_("Why, for the audit log")
_CORRECTION = {
    "table": N_("The table whose result is meant"),
    "member": N_("Or every result of this member"),
    "closed_seasons": N_("Change closed seasons too, podiums and all"),
    "reason": _REASON,
}
_RESULTS_SUGGESTED = 200


class Moderate(Cog):
    group = app_commands.Group(
        name="moderate", description=N_("For moderators: tables, players, results"), guild_only=True
    )

    @group.command(name="tables", description=N_("Moderators: list the open tables"))
    async def list_tables(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        await reply.private(await self._tables_page(reply, 0))

    @on_click("overseen")
    async def turn_tables_page(self, reply: Reply, page: int) -> None:
        await reply.update(await self._tables_page(reply, page))

    @group.command(description=N_("Moderators: stop play and the clocks at a table"))
    @app_commands.describe(table=_TABLE, reason=_REASON)
    async def pause(
        self, interaction: discord.Interaction, table: int | None = None, reason: Reason = ""
    ) -> None:
        reply = Reply.to(interaction)
        _, found = await self._find(reply, table)
        entry = self._entry(reply, AuditAction.PAUSED, reason, table_id=found.id)
        await moderation.pause(self.tables, found.id, entry)
        until = entry.done_at + pauses.LONGEST[PauseCause.MODERATOR]
        await reply.private(words.paused_post(found.id, until))

    @group.command(description=N_("Moderators: let a paused table go on"))
    @app_commands.describe(table=_TABLE)
    async def resume(self, interaction: discord.Interaction, table: int | None = None) -> None:
        reply = Reply.to(interaction)
        _, found = await self._find(reply, table)
        entry = self._entry(reply, AuditAction.RESUMED, table_id=found.id)
        await moderation.resume(self.tables, found.id, entry)
        await reply.private(words.resumed_post(found.id))

    @group.command(description=N_("Moderators: end a table without a winner"))
    @app_commands.describe(table=N_("Which table"), reason=_REASON)
    async def end(self, interaction: discord.Interaction, table: int, reason: Reason = "") -> None:
        reply = Reply.to(interaction)
        server, found = await self._find(reply, table)
        entry = self._entry(reply, AuditAction.ENDED, reason, table_id=found.id)
        was_whole = await moderation.end(self.tables, found, entry)
        await reply.private(words.ended_post(found.id))
        if not was_whole:
            post = self.services.renderer.for_server(
                server, lambda: words.damaged_ended_post(found.id)
            )
            await self._tell(reply, found.room_id, post)

    @group.command(description=N_("Moderators: take a player off a table, and offer the seat"))
    @app_commands.describe(
        player=N_("Who has to go"),
        substitute=N_("Who is offered the seat; a computer plays meanwhile"),
        table=_TABLE,
        reason=_REASON,
    )
    async def replace(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        substitute: discord.User | None = None,
        table: int | None = None,
        reason: Reason = "",
    ) -> None:
        reply = Reply.to(interaction)
        server, found = await self._find(reply, table)
        new = person_id(substitute) if substitute else None
        entry = self._entry(
            reply, AuditAction.REMOVED, reason, member_id=player.id, table_id=found.id
        )
        after = await moderation.replace(self.tables, found.id, player.id, new, entry)
        is_asked = False
        if new is not None and after.is_open:
            offer = self.services.renderer.for_server(server, lambda: words.offer_post(after, new))
            is_asked = await self._tell(reply, after.room_id, offer)
        offered = _person(substitute) if substitute else None
        await reply.private(words.replaced_post(after, _person(player), offered, is_asked))

    @pause.autocomplete("table")
    @resume.autocomplete("table")
    @end.autocomplete("table")
    @replace.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[int]]:
        server = await rights.moderated_or_none(interaction, self.database)
        open = await oversight.open_tables(self.database, server.id) if server else []
        return table_choices(open, typed, interaction.channel_id)

    @group.command(description=N_("Moderators: keep a member from this server's tables"))
    @app_commands.describe(member=N_("Who; they leave their open tables too"), reason=_REASON)
    async def bar(
        self, interaction: discord.Interaction, member: discord.User, reason: Reason = ""
    ) -> None:
        reply = Reply.to(interaction)
        await self._stored_server(reply)
        entry = self._entry(reply, AuditAction.BARRED, reason, member_id=person_id(member))
        left = await moderation.bar(self.tables, member.id, entry)
        await reply.private(words.barred_post(_person(member), left))

    @group.command(description=N_("Moderators: lift a bar, or list who is barred"))
    @app_commands.describe(member=N_("Who may play again"))
    async def unbar(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        reply = Reply.to(interaction)
        server = await rights.moderated(reply, self.database)
        if member is None:
            barred = await restrictions.barred(self.database, server.id)
            names = await results.names(self.database, server.id, barred)
            await reply.private(words.bars_post(barred, names))
            return
        entry = self._entry(reply, AuditAction.UNBARRED, member_id=member.id)
        await moderation.unbar(self.tables, member.id, entry)
        await reply.private(words.unbarred_post(_person(member)))

    @group.command(description=N_("Moderators: strike a result, as if it had never been played"))
    @app_commands.describe(**_CORRECTION)
    async def void(
        self,
        interaction: discord.Interaction,
        table: int | None = None,
        member: discord.User | None = None,
        closed_seasons: bool = False,
        reason: Reason = "",
    ) -> None:
        reply = Reply.to(interaction)
        await self._correct(reply, table, member, closed_seasons, reason, is_void=True)

    @group.command(description=N_("Moderators: let a void result count again"))
    @app_commands.describe(**_CORRECTION)
    async def restore(
        self,
        interaction: discord.Interaction,
        table: int | None = None,
        member: discord.User | None = None,
        closed_seasons: bool = False,
        reason: Reason = "",
    ) -> None:
        reply = Reply.to(interaction)
        await self._correct(reply, table, member, closed_seasons, reason, is_void=False)

    @void.autocomplete("table")
    @restore.autocomplete("table")
    async def suggest_result(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[int]]:
        if (server := await rights.moderated_or_none(interaction, self.database)) is None:
            return []
        is_void = interaction.command is self.restore
        found = await oversight.with_results(
            self.database, server.id, is_void=is_void, most=_RESULTS_SUGGESTED
        )
        return table_choices(found, typed, interaction.channel_id)

    @group.command(name="log", description=N_("Moderators: read the audit log and the reports"))
    @app_commands.describe(member=N_("Only what this member did, or was done to them"))
    async def read_log(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        reply = Reply.to(interaction)
        await reply.private(await self._log_page(reply, 0, member.id if member else 0))

    @on_click("audit")
    async def turn_log_page(self, reply: Reply, skip: int, member_id: int) -> None:
        await reply.update(await self._log_page(reply, max(0, skip), member_id))

    @group.command(description=N_("Moderators: download standings and results as CSV"))
    @app_commands.describe(season=N_("By default, all time"))
    async def export(self, interaction: discord.Interaction, season: str | None = None) -> None:
        reply = Reply.to(interaction)
        server = await self._stored_server(reply)
        meant = await season_meant(self.database, server.id, season) if season else None
        await reply.think()
        post = await export_post(self.database, server, meant, interaction.filesize_limit)
        async with self.database.transaction() as tx:
            await audit.add(tx, self._entry(reply, AuditAction.EXPORTED))
        await reply.private(post)

    @export.autocomplete("season")
    async def suggest_season(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await season_choices(self.database, interaction, typed)

    async def _correct(
        self,
        reply: Reply,
        table_id: int | None,
        member: discord.User | None,
        closed_seasons: bool,
        reason: str,
        *,
        is_void: bool,
    ) -> None:
        server, now = await self._stored_server(reply), self.clock.now()
        how = {"is_void": is_void, "in_closed_seasons": closed_seasons}
        async with self.database.transaction() as tx:
            if table_id is not None and member is None:
                await corrections.correct_result(tx, server, table_id, now, **how)
                act = AuditAction.VOIDED if is_void else AuditAction.RESTORED
                await audit.add(tx, self._entry(reply, act, reason, table_id=table_id))
                post = words.corrected_post(table_id, is_void=is_void)
            elif table_id is None and member is not None:
                done = await corrections.correct_member(tx, server, member.id, now, **how)
                if done.changed:
                    act = AuditAction.VOIDED_MEMBER if is_void else AuditAction.RESTORED_MEMBER
                    entry = self._entry(reply, act, reason, member_id=member.id)
                    await audit.add(tx, dataclasses.replace(entry, count=done.changed))
                post = words.member_corrected_post(_person(member), *done, is_void=is_void)
            else:
                raise Refusal(ModerationRefusal.TABLE_OR_MEMBER)
        await reply.private(post)

    async def _log_page(self, reply: Reply, skip: int, member_id: int) -> Post:
        server = await rights.moderated(reply, self.database)
        entries = await audit.latest(
            self.database, server.id, member_id=member_id, skip=skip, most=MOST_ENTRIES_A_PAGE + 1
        )
        concerned = {id for entry in entries for id in (entry.actor_id, entry.member_id) if id}
        names = await results.names(self.database, server.id, concerned)
        return log_post(entries, skip, member_id, names)

    async def _tables_page(self, reply: Reply, page: int) -> Post:
        server = await rights.moderated(reply, self.database)
        return words.tables_post(await oversight.open_tables(self.database, server.id), page)

    async def _find(self, reply: Reply, table_id: int | None) -> tuple[Server, ListedTable]:
        server = await rights.moderated(reply, self.database)
        return server, await moderation.find(self.database, server.id, table_id, reply.channel_id)

    async def _stored_server(self, reply: Reply) -> Server:
        """Store the server by itself: tables are locked before their server, never after."""
        await rights.moderated(reply, self.database)
        async with self.database.transaction() as tx:
            return await servers.upsert(tx, reply.server)

    def _entry(
        self,
        reply: Reply,
        act: AuditAction,
        reason: str = "",
        *,
        member_id: int | None = None,
        table_id: int | None = None,
    ) -> AuditEntry:
        now, actor_id = self.clock.now(), reply.person.id
        return AuditEntry(reply.server.id, now, act, actor_id, member_id, table_id, detail=reason)

    async def _tell(self, reply: Reply, room_id: int, post: Post) -> bool:
        """Post at a table, and tell whether that worked."""
        try:
            await self.services.sender.send(room_id, post, nonce_of(reply.interaction.id))
        except (Declined, TryLater):
            return False
        return True


def person_id(user: discord.User) -> int:
    if user.bot:
        raise Refusal(ModerationRefusal.IS_A_BOT)
    return user.id


def _person(user: discord.User) -> Person:
    return Person(user.id, user.display_name)


def table_choices(found: Iterable[ListedTable], typed: str, here: int | None) -> list[Choice[int]]:
    """Suggest the tables that fit what was typed, with that of this channel first."""
    # Discord sends a half-typed number sometimes as text and sometimes as a number.
    wanted = str(typed).strip().removeprefix("#").casefold()
    ordered = sorted(found, key=lambda one: (str(one.id) != wanted, one.room_id != here))
    labelled = ((words.table_label(one), one.id) for one in ordered)
    fitting = [Choice(name=name, value=id) for name, id in labelled if wanted in name.casefold()]
    return fitting[:MOST_IN_A_MENU]
