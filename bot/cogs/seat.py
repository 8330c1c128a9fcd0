"""A player's place at a table: leaving it, coming back, and votes to pause, abandon or resign."""

from bot.cogs.access import require_member
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import show
from bot.cogs.showing import ask_for_zone, show_hand
from bot.delivery.reply import Reply
from bot.present.lobby import joined_post
from bot.present.more import leaving_post, left_post, more_post, resigned_post, resigning_post
from bot.present.post import Post
from bot.tables import agreements, preferences, scenes, seats
from bot.values.table import Status
from bot.values.table_state import TableState


class Seat(Cog):
    @on_click("more")
    async def more(self, reply: Reply, table: int) -> None:
        await reply.private(await self._more(reply, await self.tables.get(table)))

    @on_click("options")
    async def back_to_more(self, reply: Reply, table: int) -> None:
        await self._show_more(reply, await self.tables.get(table))

    @on_click("forced")
    async def play_forced_moves(self, reply: Reply, table: int, is_on: bool) -> None:
        await preferences.choose(self.tables, reply.person, plays_forced_moves=is_on)
        await self.back_to_more(reply, table)

    @on_click("always")
    async def answer_always(self, reply: Reply, table: int, key: str, is_on: bool) -> None:
        await preferences.answer_always(self.tables, reply.person, key, is_on=is_on)
        await self.back_to_more(reply, table)

    @on_click("pause")
    async def pause(self, reply: Reply, table: int, agrees: bool) -> None:
        state = await self.tables.do(
            table, agreements.vote_to_pause, reply.person.id, agrees=agrees
        )
        await self._show_more(reply, state)

    @on_click("resume")
    async def resume(self, reply: Reply, table: int) -> None:
        state = await self.tables.do(table, agreements.end_agreed_pause, reply.person.id)
        await self._show_more(reply, state)

    @on_click("abandon")
    async def abandon(self, reply: Reply, table: int, agrees: bool) -> None:
        state = await self.tables.do(
            table, agreements.vote_to_abandon, reply.person.id, agrees=agrees
        )
        await self._show_more(reply, state)

    @on_click("resigning")
    async def ask_to_resign(self, reply: Reply, table: int, asker: int = -1) -> None:
        """The button under an offer, which the whole table sees, names the seat of its `asker`."""
        state = await self.tables.do(
            table, agreements.require_vote_to_resign, reply.person.id, asker
        )
        await show(reply, resigning_post(state.table, reply.person.id))

    @on_click("resign")
    async def resign(self, reply: Reply, table: int, agrees: bool) -> None:
        if reply.is_double_tap:
            await reply.acknowledge()
            return
        user_id = reply.person.id
        state = await self.tables.do(table, agreements.vote_to_resign, user_id, agrees=agrees)
        if (player := state.table.player(user_id)) and player.has_resigned:
            await show(reply, resigned_post(state.table))
        else:
            await self._show_more(reply, state)

    @on_click("leaving")
    async def ask_to_leave(self, reply: Reply, table: int) -> None:
        await reply.update(leaving_post((await self.tables.get(table)).table))

    @on_click("leave")
    async def leave(self, reply: Reply, table: int) -> None:
        if reply.is_double_tap:
            await reply.acknowledge()
            return
        state = await self.tables.do(table, seats.vacate, reply.person.id)
        await reply.update(left_post(state.table))

    @on_click("sit")
    async def take_seat(self, reply: Reply, table: int) -> None:
        await self._sit(reply, table, in_place=True)

    @on_click("seat")
    async def take_listed_seat(self, reply: Reply) -> None:
        await self._sit(reply, int(reply.values[0]), in_place=False)

    async def _sit(self, reply: Reply, table: int, *, in_place: bool) -> None:
        await require_member(self.services, reply, table)
        state = await self.tables.do(table, seats.take_seat, reply.person)
        if state.table.status is Status.LOBBY:
            await reply.private(joined_post(state.table))
        else:
            await show_hand(self.services, reply, table, in_place=in_place)
        await ask_for_zone(self.services, reply, state)

    async def _show_more(self, reply: Reply, state: TableState) -> None:
        await show(reply, await self._more(reply, state))

    async def _more(self, reply: Reply, state: TableState) -> Post:
        member = await self.tables.member(reply.person.id)
        return more_post(scenes.scene(state), member.id, member.preferences)
