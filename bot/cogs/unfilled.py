"""The buttons that help a lobby which does not fill."""

from functools import partial

from bot.cogs import rights
from bot.cogs.access import require_member
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import show
from bot.cogs.own_server import require_this_server
from bot.cogs.showing import ask_for_zone, show_hand, update_lobby
from bot.delivery import checks
from bot.delivery.reply import Reply
from bot.present.ways import outdated_post, slowed_post
from bot.tables import role_pings, ways
from bot.values.table import Status, Way
from bot.values.taps import Stale


class Unfilled(Cog):
    @on_click("way")
    async def take_way(self, reply: Reply, table: int, way: str, people: int) -> None:
        found = await require_member(self.services, reply, table)
        if found.status is Status.EXPIRED:
            await require_this_server(self.services, reply, found.guild_id)
            await rights.require_channel_of(reply.interaction, found)
        try:
            state = await ways.take(self.tables, reply.person, table, Way(way), people)
        except Stale:
            found = (await self.tables.get(table)).table
            await show(reply, outdated_post(found, ways.open_to(found)))
            return
        if state.table.status is Status.LOBBY:
            await reply.private(slowed_post(state.table))
        else:
            await show_hand(self.services, reply, state.table.id)
        await ask_for_zone(self.services, reply, state)

    @on_click("ping")
    async def ping_role(self, reply: Reply, table: int) -> None:
        can_ping = partial(checks.require_pingable, reply.interaction)
        act = partial(
            self.tables.do, table, role_pings.ping, reply.person.id, reply.channel_id, can_ping
        )
        await update_lobby(self.services, reply, table, act)
