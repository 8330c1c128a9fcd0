"""“Say”: choosing a fixed phrase for the table."""

from bot.cogs.access import require_member
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import show
from bot.delivery.reply import Reply
from bot.present import refusals
from bot.present.talk import phrases_post
from bot.tables import talk
from bot.values.refusals import Refusal
from bot.values.remark import Phrase


class Talk(Cog):
    @on_click("say")
    async def offer_phrases(self, reply: Reply, table: int) -> None:
        """Not in the hand, where the next move would put cards under a thumb aimed at a phrase."""
        await reply.private(phrases_post((await self.tables.get(table)).table))

    @on_click("phrase")
    async def say(self, reply: Reply, table: int, phrase: str) -> None:
        if phrase not in tuple(Phrase):
            await reply.private(refusals.unknown_button())
            return
        if not (await self.tables.get(table)).table.is_open:
            await require_member(self.services, reply, table)
        try:
            await self.tables.do(table, talk.say, reply.person.id, Phrase(phrase))
        except Refusal as refusal:
            # In place of the phrases, so that the hand is pushed up no further.
            await show(reply, refusals.refused(refusal))
        else:
            await reply.dismiss()
