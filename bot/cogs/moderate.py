"""`/moderate`: tables, players, results, the audit log and exports.

No command here has default permissions, because Discord would then hide it from a moderator role
that lacks them. Every command and click checks the member's rights itself.
"""

from collections.abc import Callable, Iterable

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.cogs import rights
from bot.cogs.access import require_moderator
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import season_choices
from bot.delivery.reply import Reply
from bot.features.moderation import exports
from bot.features.moderation import service as moderation
from bot.features.moderation.messages import moderation as words
from bot.features.moderation.messages.audit import MOST_ENTRIES_A_PAGE, log_post
from bot.features.moderation.values import (
    LONGEST_REASON,
    Actor,
    ListedTable,
    ModerationRefusal,
)
from bot.features.standings import seasons
from bot.present.post import MOST_IN_A_MENU, Post
from bot.present.reader import N_
from bot.tables import pauses
from bot.values.member import Person
from bot.values.refusals import Refusal
from bot.values.table import PauseCause

Reason = Range[str, 1, LONGEST_REASON]

_TABLE = N_("Which table; by default the one in this channel")
_REASON = N_("Why, for the audit log")
_CORRECTION = {
    "table": N_("The table whose result is meant"),
    "member": N_("Or every result of this member"),
    "closed_seasons": N_("Change closed seasons too, podiums and all"),
    "reason": _REASON,
}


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
        actor = await require_moderator(self.services, reply)
        table_id = await moderation.pause(self.tables, actor, table, reason)
        until = actor.now + pauses.LONGEST[PauseCause.MODERATOR]
        await reply.private(words.paused_post(table_id, until))

    @group.command(description=N_("Moderators: let a paused table go on"))
    @app_commands.describe(table=_TABLE)
    async def resume(self, interaction: discord.Interaction, table: int | None = None) -> None:
        reply = Reply.to(interaction)
        actor = await require_moderator(self.services, reply)
        await reply.private(words.resumed_post(await moderation.resume(self.tables, actor, table)))

    @group.command(description=N_("Moderators: end a table without a winner"))
    @app_commands.describe(table=N_("Which table"), reason=_REASON)
    async def end(self, interaction: discord.Interaction, table: int, reason: Reason = "") -> None:
        reply = Reply.to(interaction)
        actor = await require_moderator(self.services, reply)
        damaged = await moderation.end(self.tables, actor, table, reason)
        await reply.private(words.ended_post(table))
        if damaged:
            await self._post(actor, damaged.room_id, lambda: words.damaged_ended_post(table))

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
        actor = await require_moderator(self.services, reply)
        new = person_id(substitute) if substitute else None
        after = await moderation.replace(self.tables, actor, table, player.id, new, reason)
        is_asked = False
        if new is not None and after.is_open:
            is_asked = await self._post(actor, after.room_id, lambda: words.offer_post(after, new))
        offered = _person(substitute) if substitute else None
        await reply.private(words.replaced_post(after, _person(player), offered, is_asked))

    @pause.autocomplete("table")
    @resume.autocomplete("table")
    @end.autocomplete("table")
    @replace.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[int]]:
        server = await rights.moderated_or_none(interaction, self.tables)
        open = await moderation.open_tables(self.database, server.id) if server else []
        return table_choices(open, typed, interaction.channel_id)

    @group.command(description=N_("Moderators: keep a member from this server's tables"))
    @app_commands.describe(member=N_("Who; they leave their open tables too"), reason=_REASON)
    async def bar(
        self, interaction: discord.Interaction, member: discord.User, reason: Reason = ""
    ) -> None:
        reply = Reply.to(interaction)
        actor = await require_moderator(self.services, reply)
        left = await moderation.bar(self.tables, actor, person_id(member), reason)
        await reply.private(words.barred_post(_person(member), left))

    @group.command(description=N_("Moderators: lift a bar, or list who is barred"))
    @app_commands.describe(member=N_("Who may play again"))
    async def unbar(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        reply = Reply.to(interaction)
        actor = await require_moderator(self.services, reply)
        if member is None:
            post = words.bars_post(*await moderation.barred(self.database, actor.server.id))
        else:
            await moderation.unbar(self.database, actor, member.id)
            post = words.unbarred_post(_person(member))
        await reply.private(post)

    @group.command(description=N_("Moderators: strike a result from the server's boards"))
    @app_commands.describe(**_CORRECTION)
    async def void(
        self,
        interaction: discord.Interaction,
        table: int | None = None,
        member: discord.User | None = None,
        closed_seasons: bool = False,
        reason: Reason = "",
    ) -> None:
        await self._correct(interaction, table, member, closed_seasons, reason, is_void=True)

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
        await self._correct(interaction, table, member, closed_seasons, reason, is_void=False)

    @void.autocomplete("table")
    @restore.autocomplete("table")
    async def suggest_result(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[int]]:
        if (server := await rights.moderated_or_none(interaction, self.tables)) is None:
            return []
        is_void = interaction.command is self.restore
        found = await moderation.finished_tables(self.database, server.id, is_void=is_void)
        return table_choices(found, typed, interaction.channel_id)

    @group.command(name="log", description=N_("Moderators: read the audit log and the reports"))
    @app_commands.describe(member=N_("Only what concerns this member or their games"))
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
        actor = await require_moderator(self.services, reply)
        await reply.think()
        most = interaction.filesize_limit
        await reply.private(await exports.export(self.tables, actor, season, most))

    @export.autocomplete("season")
    async def suggest_season(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return season_choices(await seasons.labels(self.database, interaction.guild_id or 0), typed)

    async def _correct(
        self,
        interaction: discord.Interaction,
        table_id: int | None,
        member: discord.User | None,
        closed_seasons: bool,
        reason: str,
        *,
        is_void: bool,
    ) -> None:
        reply = Reply.to(interaction)
        actor = await require_moderator(self.services, reply)
        how = {"is_void": is_void, "in_closed_seasons": closed_seasons}
        if table_id is not None and member is None:
            result = await moderation.correct_result(self.database, actor, table_id, reason, **how)
            post = words.corrected_post(result)
        elif table_id is None and member is not None:
            done = await moderation.correct_member(self.database, actor, member.id, reason, **how)
            post = words.member_corrected_post(_person(member), *done, is_void=is_void)
        else:
            raise Refusal(ModerationRefusal.TABLE_OR_MEMBER)
        await reply.private(post)

    async def _log_page(self, reply: Reply, skip: int, member_id: int) -> Post:
        server = await rights.moderated(reply, self.tables)
        entries, names = await moderation.read_log(
            self.database, server.id, member_id, skip=skip, most=MOST_ENTRIES_A_PAGE + 1
        )
        return log_post(entries, skip, member_id, names)

    async def _tables_page(self, reply: Reply, page: int) -> Post:
        server = await rights.moderated(reply, self.tables)
        return words.tables_post(await moderation.open_tables(self.database, server.id), page)

    async def _post(self, actor: Actor, room_id: int, draw: Callable[[], Post]) -> bool:
        sender, renderer = self.services.sender, self.services.renderer
        return await moderation.post_at_table(sender, renderer, actor, room_id, draw)


def person_id(user: discord.User | discord.Member) -> int:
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
