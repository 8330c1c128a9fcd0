"""Finding tables and following them: `/games`, `/table`, “Why?” and looking back."""

from functools import partial

import discord
from discord import app_commands

from bot.cogs import rights
from bot.cogs.access import can_see, challenges_open_to, may_look_back
from bot.cogs.base import Cog, on_click
from bot.cogs.showing import show_hand
from bot.delivery.hand_poster import table_key
from bot.delivery.reply import Reply
from bot.delivery.table_poster import drawn_lobby, lobby_key
from bot.features.challenges import overview as challenges
from bot.features.challenges.messages import list_post
from bot.present.explain import why_post
from bot.present.listing import games_post
from bot.present.post import MOST_IN_A_MENU, Post, joined_if_they_fit
from bot.present.reader import N_
from bot.present.story import look_back_post
from bot.present.table import deal_post, table_post
from bot.tables import overview, rooms, scenes
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import PauseCause, Status, Table


class Watch(Cog):
    @app_commands.command(description=N_("List your tables and challenges, and those open to you"))
    async def games(self, interaction: discord.Interaction) -> None:
        reply, open = Reply.to(interaction), []
        user_id = reply.person.id
        own = [table for table, _ in await overview.tables_of(self.database, user_id)]
        if interaction.guild_id:
            why_not = self.tables.hooks.why_no_substitute
            found = [
                table
                for table in await overview.open_to(self.database, interaction.guild_id, user_id)
                if not await why_not(self.database, table, user_id)
            ]
            open = [table for table in found if can_see(interaction, table)]
        posts = [games_post(user_id, own[:MOST_IN_A_MENU], open[:MOST_IN_A_MENU])]
        playing = await challenges.of_member(self.database, user_id)
        if (offered := await challenges_open_to(self.services, reply)) or playing:
            posts = [*(posts if own or open else ()), list_post(user_id, playing, offered)]
        for post in joined_if_they_fit(*posts):
            await reply.private(post)

    @on_click("open")
    async def open_listed(self, reply: Reply) -> None:
        state = await self.tables.get(int(reply.values[0]))
        if state.match is None:
            await reply.private(drawn_lobby(self.services.renderer, state))
        else:
            await show_hand(self.services, reply, state.table.id)

    @app_commands.command(description=N_("Show the table in this channel, and restore its message"))
    @app_commands.guild_only()
    async def table(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        self.services.sender.try_again(reply.channel_id)
        found = await self._find(reply)
        self.services.panels.forget(lobby_key(found.id))
        self.services.panels.forget(table_key(found.id))
        await self.tables.post_again(found.id)
        state = await self.tables.get(found.id)
        if state.table.status is Status.PLAYING:
            post = await self.drawn_for(reply, partial(table_post, scenes.scene(state)))
        else:
            post = drawn_lobby(self.services.renderer, state)
        await reply.private(post)

    @on_click("watch")
    async def watch_deal(self, reply: Reply, table: int) -> None:
        scene, number = scenes.scene(await self.tables.get(table)), int(reply.values[0])
        if number in scene.views:
            await reply.private(await self.drawn_for(reply, partial(deal_post, scene, number)))
        else:
            await self.look_back(reply, table, number)

    @on_click("why")
    async def why(self, reply: Reply, table: int, deal: int) -> None:
        state = await self.tables.get(table)
        view, barred = scenes.to_explain(state, reply.person.id, deal)
        await reply.private(
            await self.drawn_for(reply, partial(why_post, scenes.scene(state), view, barred))
        )

    @on_click("back")
    async def look_back(self, reply: Reply, table: int, deal: int) -> None:
        await reply.private(await self._look_back_post(reply, table, deal, 0))

    @on_click("story")
    async def turn_page(self, reply: Reply, table: int, deal: int, page: int) -> None:
        await reply.update(await self._look_back_post(reply, table, deal, page))

    @on_click("stories")
    async def choose_deal(self, reply: Reply, table: int) -> None:
        await self.turn_page(reply, table, int(reply.values[0]), 0)

    async def _look_back_post(self, reply: Reply, table_id: int, number: int, page: int) -> Post:
        state = await self.tables.get(table_id)
        if not may_look_back(reply.interaction, state):
            raise Refusal(TableRefusal.OUT_OF_SIGHT)
        history = await self.tables.deal(table_id, number)
        if history is None or state.match is None:
            raise Refusal(TableRefusal.NO_SUCH_DEAL)
        numbers = [*state.match.finished, *state.match.live]
        view, events = history.deal.view(None), scenes.told(history)
        draw = partial(look_back_post, state.table, view, events, page, numbers)
        return await self.drawn_for(reply, draw)

    async def _find(self, reply: Reply) -> Table:
        """Return the table meant. A table of the member's that is cut off is brought here."""
        guild_id, user_id = reply.server.id, reply.person.id
        own = [
            t for t, _ in await overview.tables_of(self.database, user_id) if t.guild_id == guild_id
        ]
        cut_off = next((table for table in own if table.is_paused_by(PauseCause.CUT_OFF)), None)
        here = await overview.in_channel(self.database, guild_id, reply.channel_id)
        if cut_off:
            place = reply.channel_id, rights.parent_id(reply.interaction)
            try:
                await rights.require_room(self.tables, reply)
                return (await self.tables.do(cut_off.id, rooms.move_to, user_id, *place)).table
            except Refusal:
                # Another table that is here may well be the one meant.
                if all(table.id == cut_off.id for table in here):
                    raise
        if not here:
            raise Refusal(TableRefusal.NO_TABLE_HERE)
        return next((table for table in here if table.player(user_id)), here[0])
