"""The buttons and menus of a lobby, and the rematch."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.cogs import rights
from bot.cogs.access import require_member
from bot.cogs.base import Cog, on_click
from bot.cogs.own_server import require_this_server
from bot.cogs.showing import ask_for_zone, show_hand, update_lobby
from bot.delivery.reply import Reply
from bot.features.moderation.values import ModerationRefusal
from bot.present.lobby import COMPUTER, DRAW, LEVELS, joined_post, setup_post
from bot.present.post import Post
from bot.tables import lobby, opening, partners, replanning
from bot.values.refusals import Refusal
from bot.values.table import Status
from bot.values.table_state import TableState


class Lobby(Cog):
    @on_click("join")
    async def join(self, reply: Reply, table: int) -> None:
        state = await self._act(reply, table, lobby.join, reply.person)
        await ask_for_zone(self.services, reply, state)

    @on_click("stand")
    async def stand_up(self, reply: Reply, table: int) -> None:
        await self._act(reply, table, lobby.leave, reply.person.id)

    @on_click("add")
    async def add_computer(self, reply: Reply, table: int) -> None:
        await self._act(reply, table, lobby.add_computer, reply.person.id)

    @on_click("remove")
    async def remove_computer(self, reply: Reply, table: int) -> None:
        await self._act(reply, table, lobby.remove_computer, reply.person.id)

    @on_click("partner")
    async def choose_partner(self, reply: Reply, table: int) -> None:
        if reply.values == [COMPUTER]:
            await self._act(reply, table, lobby.partner_a_computer, reply.person.id)
            return
        partner = None if reply.values == [DRAW] else int(reply.values[0])
        await self._act(reply, table, partners.choose, reply.person.id, partner)

    @on_click("start")
    async def start(self, reply: Reply, table: int) -> None:
        await self._act(reply, table, lobby.start, reply.person.id)

    @on_click("cancel")
    async def cancel(self, reply: Reply, table: int) -> None:
        server = (await self.tables.get(table)).server
        cancel = partial(lobby.cancel, is_moderator=rights.is_moderator(reply.interaction, server))
        await self._act(reply, table, cancel, reply.person.id)

    @on_click("setup")
    async def set_up(self, reply: Reply, table: int) -> None:
        state = await self.tables.do(table, lobby.require_opener, reply.person.id)
        await reply.private(_setup(state))

    @on_click("seats")
    async def resize(self, reply: Reply, table: int) -> None:
        """Only earlier releases have this menu under “Set up”."""
        state = await self.tables.do(
            table, replanning.resize, reply.person.id, int(reply.values[0])
        )
        await reply.update(_setup(state))

    @on_click("level")
    async def set_level(self, reply: Reply, table: int) -> None:
        level = next(level for level in LEVELS if level in reply.values)
        state = await self.tables.do(table, lobby.set_level, reply.person.id, level)
        await reply.update(_setup(state))

    @on_click("casual")
    async def set_casual(self, reply: Reply, table: int) -> None:
        is_casual = reply.values == ["casual"]
        state = await self.tables.do(table, lobby.set_casual, reply.person.id, is_casual)
        await reply.update(_setup(state))

    @on_click("invite")
    async def invite(self, reply: Reply, table: int) -> None:
        if reply.has_chosen_a_bot:
            raise Refusal(ModerationRefusal.IS_A_BOT)
        state = await self.tables.do(table, lobby.invite, reply.person.id, reply.chosen_members)
        await reply.update(_setup(state))

    @on_click("rematch")
    async def rematch(self, reply: Reply, table: int) -> None:
        played = await require_member(self.services, reply, table)
        if played.is_private:
            await require_this_server(self.services, reply, played.guild_id)
        elif reply.channel_id == played.channel_id:
            await rights.require_posting(reply.interaction)
        state = await opening.rematch(self.tables, reply.person, table)
        if state.table.status is Status.LOBBY:
            await reply.private(joined_post(state.table))
        else:
            await show_hand(self.services, reply, state.table.id)

    async def _act(
        self, reply: Reply, table: int, action: Callable[..., Awaitable[None] | None], *args: object
    ) -> TableState:
        act = partial(self.tables.do, table, action, *args)
        return await update_lobby(self.services, reply, table, act)


def _setup(state: TableState) -> Post:
    table = state.table
    if table.status is not Status.LOBBY:
        return joined_post(table)
    return setup_post(table)
