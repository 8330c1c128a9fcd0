"""`/history`: past games, and their deal records."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cogs.access import may_look_back, may_see_challenge
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import GAME_CHOICES, show_for_server
from bot.cogs.own_server import kept_to_server
from bot.delivery.reply import Reply
from bot.features.challenges import overview as challenges
from bot.features.challenges.endings import get as get_challenge
from bot.features.challenges.result_messages import result_post
from bot.features.standings import history
from bot.features.standings.messages.history import history_post, past_game_post, records_post
from bot.features.standings.values.contests import EVERY_GAME
from bot.features.standings.values.results import Kind, Result
from bot.present.post import Post
from bot.present.reader import N_
from bot.values.refusals import Refusal, TableRefusal


class History(Cog):
    @app_commands.command(description=N_("List past games, replay them, and get their records"))
    @app_commands.describe(
        member=N_("Only this member's games"),
        game=N_("Only this game"),
        table=N_("Open the game that was played at the table of this number"),
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.guild_only()
    async def history(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        game: str = EVERY_GAME,
        table: Range[int, 1] | None = None,
    ) -> None:
        reply = Reply.to(interaction)
        if table is None:
            await reply.private(await self._past_games(reply, member.id if member else 0, game, 1))
        else:
            await self._open_game(reply, table)

    @on_click("past")
    async def turn_history(self, reply: Reply, user_id: int, game: str, page: int) -> None:
        await show_for_server(reply, await self._past_games(reply, user_id, game, page))

    @on_click("past game")
    async def choose_past_game(self, reply: Reply) -> None:
        await self._open_game(reply, int(reply.values[0]))

    @on_click("past records")
    async def send_records(self, reply: Reply, table: int) -> None:
        records = await history.records_of(self.database, reply.server.id, table, reply.person.id)
        await reply.private(records_post(table, records))

    async def _past_games(self, reply: Reply, user_id: int, game: str, page: int) -> Post:
        past = await history.page_of(
            self.database,
            reply.server.id,
            asker=reply.person.id,
            user_id=user_id or None,
            game=None if game == EVERY_GAME else game,
            number=page,
        )
        seen = [result for result in past.results if await self._may_see(reply, result)]
        unseen = len(past.results) - len(seen)
        return history_post(
            replace(past, results=seen), user_id, game, unseen, is_in_dm=reply.is_in_dm
        )

    async def _open_game(self, reply: Reply, table_id: int) -> None:
        past = await history.one_game(self.database, reply.server.id, table_id)
        if not await self._may_see(reply, past.results[0]):
            raise Refusal(TableRefusal.OUT_OF_SIGHT)
        if past.results[0].kind is Kind.CHALLENGE:
            draw = partial(result_post, await challenges.shown(self.database, table_id))
            await reply.private(await self.drawn_for(reply, draw))
        else:
            await reply.private(kept_to_server(reply, past_game_post(past, reply.person.id)))

    async def _may_see(self, reply: Reply, result: Result) -> bool:
        if result.entry(reply.person.id):
            return True
        if result.kind is Kind.CHALLENGE:
            challenge = await get_challenge(self.database, result.table_id)
            return await may_see_challenge(self.services, reply, challenge)
        try:
            return may_look_back(reply.interaction, await self.tables.get(result.table_id))
        except Refusal:
            # A damaged table has no known channel, and must not hide the rest of its page.
            return False
