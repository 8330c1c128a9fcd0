"""Choosing a table's rules in its lobby."""

from functools import partial

from bot.cogs.base import Cog, on_click
from bot.cogs.showing import ask_for_zone, update_lobby
from bot.delivery.reply import Reply
from bot.present.lobby import terms_lines
from bot.present.manual import rules_post
from bot.present.post import Post, lines
from bot.present.rules_form import table_form
from bot.tables import replanning
from bot.values.rules_form import Offer
from bot.values.table import Status


class LobbyRules(Cog):
    @on_click("rules form")
    async def open_form(self, reply: Reply, table: int) -> None:
        """The opener gets the form. Anybody else gets the rules to read, as all do in a rematch."""
        state, user_id = await self.tables.get(table), reply.person.id
        found, game = state.table, state.table.game
        if found.status is not Status.LOBBY or found.opener != user_id or found.rematch_of:
            await reply.private(rules_post(game, table=found))
            return
        last = await self.tables.last_rules(user_id, game)
        offer = Offer(game, found.plan.terms.rules, state.server.settings, last)
        await reply.form(table_form(found, offer))

    @on_click("rules chosen")
    async def answer_form(self, reply: Reply, table: int) -> None:
        act = partial(self.tables.do, table, replanning.answer_form, reply.person.id, reply.answers)
        await ask_for_zone(
            self.services, reply, await update_lobby(self.services, reply, table, act)
        )

    @on_click("last rules")
    async def use_last_rules(self, reply: Reply, table: int) -> None:
        state = await self.tables.do(table, replanning.use_last_rules, reply.person.id)
        await reply.update(Post(lines(terms_lines(state.table))))
