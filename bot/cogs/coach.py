"""The buttons “Hint” and “Review my play”."""

from collections.abc import Sequence
from functools import partial

from bot.cogs.base import Cog, on_click
from bot.cogs.showing import show_hand
from bot.delivery.reply import Reply
from bot.features.coach import service as coaching
from bot.features.coach.messages import (
    hint_text,
    mistake_post,
    names_for,
    review_post,
    reviewing_post,
)
from bot.present import frame
from bot.present.post import Post
from bot.present.refusals import refused
from bot.present.words import Names
from bot.tables import play, scenes
from bot.values.refusals import Refusal
from bot.values.scene import Extra


class Coach(Cog):
    @on_click("hint")
    async def hint(self, reply: Reply, table: int, deal: int) -> None:
        state, user_id = await self.tables.get(table), reply.person.id
        knowledge = coaching.position(state, user_id, deal)
        advice = await coaching.hint(self.services.search_pool, user_id, knowledge)
        hint = await self.drawn_for(reply, lambda: Post(hint_text(state.table, knowledge, advice)))
        extra = Extra(deal, scenes.prompt(state, user_id, deal), hint=hint.text)
        look = partial(self.tables.do, table, play.look, user_id, deal)
        await show_hand(self.services, reply, table, look, in_place=True, extra=extra)

    @on_click("review")
    async def review(self, reply: Reply, table: int) -> None:
        await reply.think()
        state, user_id = await self.tables.get(table), reply.person.id
        decisions = await coaching.decisions_at(self.database, state, user_id)
        title, names = frame.title(state.table), names_for(state.table, user_id)
        await show_review(self, reply, title, names, decisions)


async def show_review(
    cog: Cog, reply: Reply, title: str, names: Names, decisions: Sequence[coaching.Decision]
) -> None:
    """Review any decisions for a member, in private. `title` and `names` are safe text."""
    if not decisions:
        raise Refusal(coaching.CoachRefusal.NO_DECISIONS)
    shown = await reply.private(reviewing_post(len(decisions)))
    try:
        review = await coaching.review(cog.services.search_pool, reply.person.id, decisions)
    except Refusal as refusal:
        await shown.edit(refused(refusal))
        return
    await shown.edit(review_post(title, review))
    for mistake in review.mistakes:
        await shown.send_below(await cog.drawn_for(reply, partial(mistake_post, mistake, names)))
