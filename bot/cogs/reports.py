"""What moderators press to handle a report, and the job that tells players of a void."""

from collections.abc import Iterable
from functools import partial

from bot.cogs.access import require_moderator
from bot.cogs.base import Cog, on_click
from bot.delivery.reply import Reply
from bot.features.moderation import conduct, corrections
from bot.features.moderation import service as moderation
from bot.features.moderation.messages import conduct as words
from bot.features.moderation.messages.moderation import barred_post, corrected_post
from bot.features.moderation.values import CORRECTION_NOTICE, ModerationRefusal
from bot.values.refusals import Refusal
from bot.work.worker import JobHandler


class Reports(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        sender, direct, renderer = (
            self.services.sender,
            self.services.direct,
            self.services.renderer,
        )
        notify = partial(corrections.notify, self.tables, sender, direct, renderer)
        return (JobHandler(CORRECTION_NOTICE, notify, width=16),)

    @on_click("reported")
    async def open_reported_table(self, reply: Reply) -> None:
        actor = await require_moderator(self.services, reply)
        found = await moderation.find(self.database, actor, int(reply.values[0]))
        await reply.private(words.reported_table_post(found.table))

    @on_click("report-voiding")
    async def ask_to_void(self, reply: Reply, table: int) -> None:
        actor = await require_moderator(self.services, reply)
        is_closed = await conduct.would_change_closed_season(self.database, actor, table)
        await reply.private(words.voiding_post(table, is_in_closed_season=is_closed))

    @on_click("report-void")
    async def void(self, reply: Reply, table: int, in_closed_seasons: bool) -> None:
        actor = await require_moderator(self.services, reply)
        result = await moderation.correct_result(
            self.database, actor, table, "", is_void=True, in_closed_seasons=in_closed_seasons
        )
        await reply.update(corrected_post(result))

    @on_click("report-barring")
    async def ask_whom_to_bar(self, reply: Reply, table: int) -> None:
        actor = await require_moderator(self.services, reply)
        players = await conduct.unbarred_players(self.database, actor, table)
        await reply.private(words.barring_post(table, players))

    @on_click("report-bar")
    async def bar(self, reply: Reply, table: int, user_id: int) -> None:
        actor = await require_moderator(self.services, reply)
        players = await conduct.unbarred_players(self.database, actor, table)
        if (player := next((each for each in players if each.id == user_id), None)) is None:
            raise Refusal(ModerationRefusal.CANNOT_BAR)
        await reply.update(
            barred_post(player, await moderation.bar(self.tables, actor, user_id, ""))
        )
