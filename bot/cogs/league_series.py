"""The buttons of a series: its table, **Same again**, and stopping a repeat."""

from bot.cogs import rights
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import show
from bot.cogs.league_manage import controls_of, requester
from bot.delivery.reply import Reply
from bot.features.leagues import series, service
from bot.features.leagues.messages import series as words
from bot.features.leagues.messages.manage import manage_post
from bot.features.leagues.series_table import series_table
from bot.features.leagues.values import Again


class LeagueSeries(Cog):
    @on_click("league-series")
    async def show_table(self, reply: Reply, league: int, page: int = 0) -> None:
        by = await requester(self, reply.interaction)
        found = await service.find(self.database, by, league)
        nights, standings = await series_table(self.database, by, found)
        await show(reply, words.series_post(found, nights, standings, page, reply.person.id))

    @on_click("league-again")
    async def same_again(self, reply: Reply, league: int, when: str = "") -> None:
        here = reply.interaction
        by = await requester(self, here)
        found = await service.find(self.database, by, league)
        if sequel := await series.open_sequel(self.database, by, found):
            await show(reply, words.open_already_post(sequel))
            return
        await rights.require_room(self.tables, reply)
        if when not in set(Again):
            usual = await series.usual_time(self.tables, by, found)
            await reply.private(words.again_post(found, usual, is_own=by.may_run(found)))
            return
        opened = await series.same_again(
            self.tables,
            reply.server,
            by,
            found,
            Again(when),
            channel_id=reply.channel_id,
            parent_id=rights.parent_id(here),
            wants_threads=rights.can_start_threads(here),
        )
        await show(reply, words.opened_post(opened))

    @on_click("league-stop")
    async def stop_repeating(self, reply: Reply, league: int) -> None:
        controls = await controls_of(self, reply, league)
        await reply.update(manage_post(await controls.stop_repeating()))
