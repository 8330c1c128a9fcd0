"""The buttons with which an organiser or a moderator runs a league."""

from functools import partial

import discord

from bot.cogs import access, rights
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import show
from bot.delivery.reply import Reply
from bot.features.leagues import entries, service
from bot.features.leagues.messages.manage import (
    calling_time_post,
    cancelling_post,
    manage_post,
    removed_post,
    removing_post,
)
from bot.features.leagues.organising import Controls


async def requester(cog: Cog, interaction: discord.Interaction) -> service.Requester:
    is_moderator = await rights.moderated_or_none(interaction, cog.tables) is not None
    can_see = partial(access.can_see_channel, interaction)
    return service.Requester(interaction.guild_id or 0, interaction.user.id, is_moderator, can_see)


async def controls_of(cog: Cog, reply: Reply, league_id: int) -> Controls:
    """Return a league's controls, or refuse a member who may not run it."""
    league = await service.get(cog.database, league_id)
    return Controls(cog.tables, await requester(cog, reply.interaction), league)


class LeagueManage(Cog):
    @on_click("league-manage")
    async def show_controls(self, reply: Reply, league: int) -> None:
        await show(reply, manage_post((await controls_of(self, reply, league)).league))

    @on_click("league-start")
    async def start(self, reply: Reply, league: int) -> None:
        controls = await controls_of(self, reply, league)
        await reply.update(manage_post(await controls.start()))

    @on_click("league-extend")
    async def extend(self, reply: Reply, league: int, round: int) -> None:
        controls = await controls_of(self, reply, league)
        await reply.update(manage_post(await controls.extend_round(round)))

    @on_click("league-close")
    async def call_time(self, reply: Reply, league: int, round: int, is_sure: bool = False) -> None:
        if not is_sure:
            await reply.update(calling_time_post(league, round))
            return
        controls = await controls_of(self, reply, league)
        await reply.update(manage_post(await controls.close_round(round)))

    @on_click("league-remove")
    async def ask_to_remove(self, reply: Reply, league: int) -> None:
        if not reply.values:
            await self.show_controls(reply, league)
            return
        controls = await controls_of(self, reply, league)
        entrant = entries.require_other(controls.league, int(reply.values[0]))
        await reply.update(removing_post(controls.league, entrant))

    @on_click("league-take-off")
    async def remove(self, reply: Reply, league: int, member: int) -> None:
        controls = await controls_of(self, reply, league)
        await reply.update(removed_post(await controls.remove(member), member))

    @on_click("league-move")
    async def move(self, reply: Reply, league: int) -> None:
        await rights.require_room(self.tables, reply)
        controls, here = await controls_of(self, reply, league), reply.interaction
        moved = await controls.move(
            reply.channel_id, rights.parent_id(here), wants_threads=rights.can_start_threads(here)
        )
        await reply.update(manage_post(moved))

    @on_click("league-cancel")
    async def cancel(self, reply: Reply, league: int, is_sure: bool = False) -> None:
        if not is_sure:
            await reply.update(cancelling_post(league))
            return
        controls = await controls_of(self, reply, league)
        await reply.update(manage_post(await controls.cancel()))
