"""`/rules`, `/learn` and the list of commands."""

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import GAME_CHOICES
from bot.delivery.reply import Reply
from bot.features.lessons.exercises import exercise
from bot.features.lessons.messages import lesson_post, offer_post
from bot.present.manual import help_post, rules_post
from bot.present.post import Post
from bot.present.reader import N_
from bot.tables import overview
from engine.games import GAMES


class Learn(Cog):
    @on_click("commands")
    async def list_commands(self, reply: Reply) -> None:
        """In a DM, public buttons are named in the language of the member's servers, if one."""
        servers = await self.tables.servers_of(reply.person.id) if reply.is_in_dm else []
        languages = {server.language for server in servers}
        await reply.private(help_post(languages.pop() if len(languages) == 1 else None))

    @app_commands.command(description=N_("Read the rules of a game"))
    @app_commands.describe(game=N_("At a table, its own game unless you choose another"))
    @app_commands.choices(game=GAME_CHOICES)
    async def rules(self, interaction: discord.Interaction, game: str | None = None) -> None:
        reply = Reply.to(interaction)
        if interaction.guild_id:
            here = await overview.in_channel(self.database, interaction.guild_id, reply.channel_id)
        else:
            here = [table for table, _ in await overview.tables_of(self.database, reply.person.id)]
        meant = [
            table
            for table in here
            if game in (None, table.plan.game)
            and (table.room_id == reply.channel_id or table.player(reply.person.id))
        ]
        if table := max(meant, key=lambda t: bool(t.player(reply.person.id)), default=None):
            await reply.private(rules_post(table.game, table=table))
        elif game:
            await reply.private(rules_post(GAMES[game]))
        else:
            await self.list_commands(reply)

    @on_click("rules")
    async def rules_of_table(self, reply: Reply, table: int) -> None:
        found = (await self.tables.get(table)).table
        await reply.private(rules_post(found.game, table=found))

    @on_click("book")
    async def rules_of_game(self, reply: Reply, game: str) -> None:
        await reply.private(rules_post(GAMES[game]))

    @on_click("page")
    async def turn_page(self, reply: Reply, game: str, table: int, page: int) -> None:
        found = (await self.tables.get(table)).table if table else None
        await reply.update(rules_post(GAMES[game], page, found))

    @on_click("contents")
    async def choose_page(self, reply: Reply, game: str, table: int) -> None:
        await self.turn_page(reply, game, table, int(reply.values[0]))

    @app_commands.command(description=N_("Learn a game in a few short lessons"))
    @app_commands.describe(game=N_("The game to learn"))
    @app_commands.choices(game=GAME_CHOICES)
    async def learn(self, interaction: discord.Interaction, game: str) -> None:
        await self.first_lesson(Reply.to(interaction), game)

    @on_click("learn")
    async def first_lesson(self, reply: Reply, game: str) -> None:
        await reply.private(await self._lesson(reply, game, 1))

    @on_click("lesson")
    async def go_on(self, reply: Reply, game: str, number: int, move: str = "") -> None:
        if reply.is_double_tap:
            await reply.acknowledge()
        else:
            await reply.update(await self._lesson(reply, game, number, move))

    async def _lesson(self, reply: Reply, game: str, number: int, move: str = "") -> Post:
        if found := exercise(GAMES[game], number, move):
            return await self.drawn_for(reply, lambda: lesson_post(found, reply.person.name))
        return offer_post(GAMES[game], is_in_server=reply.interaction.guild_id is not None)
