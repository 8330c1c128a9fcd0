"""`/history`: past games, and their deal records."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cogs import rights
from bot.cogs.access import can_see, may_see_challenge
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import GAME_CHOICES, show_for_server
from bot.cogs.own_server import kept_to_server
from bot.delivery.reply import Reply
from bot.features.challenges import overview as challenges
from bot.features.challenges.endings import get as get_challenge
from bot.features.challenges.result_messages import result_post
from bot.features.standings import history
from bot.features.standings.history import MaySee
from bot.features.standings.messages.history import history_post, past_game_post, records_post
from bot.features.standings.values.contests import EVERY_GAME
from bot.features.standings.values.results import Kind, Place, Result
from bot.present.post import Post
from bot.present.reader import N_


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
            await self._sight(reply),
            asker=reply.person.id,
            user_id=user_id or None,
            game=None if game == EVERY_GAME else game,
            number=page,
        )
        return history_post(past, user_id, game, is_in_dm=reply.is_in_dm)

    async def _open_game(self, reply: Reply, table_id: int) -> None:
        past = await history.one_game(
            self.database, reply.server.id, table_id, await self._sight(reply)
        )
        if past.results[0].kind is Kind.CHALLENGE:
            draw = partial(result_post, await challenges.shown(self.database, table_id))
            await reply.private(await self.drawn_for(reply, draw))
        else:
            await reply.private(kept_to_server(reply, past_game_post(past, reply.person.id)))

    async def _sight(self, reply: Reply) -> MaySee:
        """A past game is for its players, the moderators, and whoever could have watched it."""
        interaction = reply.interaction
        is_moderator = rights.is_moderator(interaction, await self.tables.server(reply.server.id))

        async def may_see(result: Result, place: Place | None) -> bool:
            if is_moderator or result.entry(reply.person.id):
                return True
            if result.kind is Kind.CHALLENGE:
                challenge = await get_challenge(self.database, result.table_id)
                return await may_see_challenge(self.services, reply, challenge)
            return place is not None and can_see(interaction, place)

        return may_see
