"""`/play`: one subcommand for each game, put together from the game's declaration."""

import inspect
from collections.abc import Iterable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs import play_options, rights
from bot.cogs.access import can_see
from bot.cogs.base import Cog, on_click
from bot.cogs.moderate import person_id
from bot.cogs.own_server import require_server, works_in_dms
from bot.cogs.showing import ask_for_zone, show_hand
from bot.delivery.reply import Reply
from bot.delivery.table_poster import drawn_lobby, lobby_key
from bot.present.lobby import joined_post, like_lobby_post, pace_label
from bot.present.post import action
from bot.present.reader import N_, _
from bot.present.rules_form import last_rules_post
from bot.present.times import duration
from bot.tables import like_lobbies, lobby, opening, overview, plans
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import NO_CHANNEL, Plan, Status, Table
from engine.game import Game
from engine.games import GAMES

_DESCRIPTIONS = {
    "pace": N_("Live, relaxed, daily, or the time for a move, such as 90s or 12h"),
    "preset": N_("A customary set of rules"),
    "players": N_("How many seats the table has"),
    "invite": N_("Keep the table for this member; add others under Set up"),
    "computers": N_("How well computer players play"),
    "casual": N_("Play unrated, with hints"),
    "format": N_("Slow tables play their deals side by side unless you choose otherwise"),
    "length": N_("How many deals a match of fixed length has"),
    "play_out": N_("Let a deal finish itself once its score cannot change"),
}


class Play(Cog):
    def built_commands(self) -> Iterable[app_commands.Group]:
        group = app_commands.Group(name="play", description=N_("Open a table"))
        works_in_dms(group)
        for game in GAMES.values():
            group.add_command(self._command(game))
        return [group]

    @on_click("play")
    async def open_at_a_tap(self, reply: Reply, game: str, with_computers: bool) -> None:
        """Open a lobby or a game against computers, or lead back to the one that is open.

        Where no table can be, a game against computers is played without a channel.
        """
        if reply.is_double_tap:
            await reply.acknowledge()
            return
        server = await require_server(self.services, reply, action("play", game, 1))
        if reply.is_in_dm or (with_computers and not await rights.has_room(self.tables, reply)):
            alone = await overview.opened_alone(self.database, reply.person.id, NO_CHANNEL, game)
            if begun := next((table for table in alone if table.guild_id == server.id), None):
                await show_hand(self.services, reply, begun.id)
            else:
                await self._start_privately(reply, GAMES[game], {"computers": "basic"})
            return
        user_id = reply.person.id
        own = await overview.opened_alone(self.database, user_id, reply.channel_id, game)
        if with_computers:
            live = next((table for table in own if table.is_solitary), None)
            easy = {"pace": "live", "computers": "basic"}
            table = live or await self._open(reply, GAMES[game], easy, offers_last_rules=False)
            if table.status is Status.LOBBY:
                await self.tables.do(table.id, lobby.start, user_id)
            await show_hand(self.services, reply, table.id)
        elif waiting := [table for table in own if table.status is Status.LOBBY]:
            await reply.private(joined_post(waiting[0]))
        else:
            await self._offer_or_open(reply, GAMES[game], {})

    @on_click("open own")
    async def open_anyway(self, reply: Reply, game: str, options: str) -> None:
        """Open the lobby that was asked for. A second tap leads back to it."""
        if reply.is_double_tap:
            await reply.acknowledge()
            return
        given = play_options.unpacked(GAMES[game], options)
        plan = await self._plan(reply, GAMES[game], given)
        own = await like_lobbies.own(self.database, reply.person.id, reply.channel_id, plan)
        if own:
            await reply.private(joined_post(own))
        else:
            await self._open(reply, GAMES[game], given, plan=plan)

    async def _offer_or_open(self, reply: Reply, game: Game[Any], given: dict[str, Any]) -> None:
        plan = await self._plan(reply, game, given)
        is_in_sight = partial(can_see, reply.interaction)
        like = await like_lobbies.best(
            self.database, reply.server.id, reply.person.id, plan, given.keys(), is_in_sight
        )
        if like:
            await reply.private(like_lobby_post(like, play_options.packed(game, given)))
        else:
            await self._open(reply, game, given, plan=plan)

    async def _plan(self, reply: Reply, game: Game[Any], given: dict[str, Any]) -> Plan:
        """Return what the options of `/play` ask for, if a table may be opened here."""
        return play_options.plan_of(game, await rights.require_room(self.tables, reply), given)

    @on_click("play choice")
    async def open_chosen(self, reply: Reply) -> None:
        await self.open_at_a_tap(reply, reply.values[0], with_computers=False)

    @on_click("play in dm")
    async def start_as_typed(self, reply: Reply, game: str, packed: str) -> None:
        """Go on with a `/play` in a DM, once the member has said for which server."""
        if reply.is_double_tap:
            await reply.acknowledge()
        else:
            given = play_options.unpacked(GAMES[game], packed)
            await self._start_privately(reply, GAMES[game], given)

    async def _start_privately(self, reply: Reply, game: Game[Any], given: dict[str, Any]) -> None:
        if given.keys() & {"invite", "pace"}:
            raise Refusal(TableRefusal.NEEDS_A_CHANNEL)
        then = action("play in dm", game.key, play_options.packed(game, given))
        server = await require_server(self.services, reply, then)
        plan = play_options.plan_of(game, server, given | {"pace": "live"})
        state = await opening.start_privately(self.tables, reply.person, server, plan)
        await show_hand(self.services, reply, state.table.id)

    async def _open(
        self,
        reply: Reply,
        game: Game[Any],
        given: dict[str, Any],
        *,
        plan: Plan | None = None,
        offers_last_rules: bool = True,
    ) -> Table:
        interaction, services = reply.interaction, self.services
        plan, guest = plan or await self._plan(reply, game, given), given.get("invite")
        state = await opening.open_lobby(
            self.tables,
            reply.person,
            reply.server,
            reply.channel_id,
            plan,
            guests={person_id(guest): guest.display_name} if guest else {},
            parent_id=rights.parent_id(interaction),
            wants_thread=rights.can_start_threads(interaction),
        )
        # Nothing has been awaited since the commit, so no job can have posted the lobby yet.
        key = lobby_key(state.table.id)
        async with services.panels.answering(key) as cache:
            post = drawn_lobby(services.renderer, state)
            shown = await reply.public(post)
            if not shown.is_private:
                before = await services.panels.location(key)
                await services.panels.place(key, before, reply.channel_id, shown.message_id)
            cache.note(shown, post)
        await ask_for_zone(services, reply, state)
        names_rules = "preset" in given or any(option.key in given for option in game.options)
        if offers_last_rules and not names_rules:
            last = await self.tables.last_rules(reply.person.id, game)
            if last and last != plan.terms.rules:
                await reply.private(last_rules_post(state.table, last))
        return state.table

    def _command(self, game: Game[Any]) -> app_commands.Command[Any, ..., None]:
        async def callback(interaction: discord.Interaction, **given: Any) -> None:
            chosen = {name: value for name, value in given.items() if value is not None}
            reply = Reply.to(interaction)
            act = self._start_privately if reply.is_in_dm else self._offer_or_open
            await act(reply, game, chosen)

        kinds, choices = play_options.parameters(game)
        # discord.py reads a command's options from its signature.
        callback.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
            [
                inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_ONLY),
                *(
                    inspect.Parameter(
                        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind
                    )
                    for name, kind in kinds.items()
                ),
            ]
        )
        descriptions = _DESCRIPTIONS | {option.key: option.description for option in game.options}
        app_commands.describe(**{name: descriptions[name] for name in kinds})(callback)
        app_commands.choices(**choices)(callback)
        app_commands.autocomplete(pace=suggest_pace)(callback)
        description = app_commands.locale_str(
            N_("Open a table for {game}").format(game=game.title),
            message=N_("Open a table for {game}"),
            values={"game": game.title},
        )
        return app_commands.Command(name=game.key, description=description, callback=callback)


async def suggest_pace(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    named = {pace: pace_label(seconds) for pace, seconds in plans.PACES.items()}
    matching = [
        Choice(name=label, value=pace)
        for pace, label in named.items()
        if typed.strip().lower() in f"{pace} {label.lower()}"
    ]
    try:
        seconds = plans.read_pace(typed)
    except Refusal:
        return matching
    return [Choice(name=_("{time} a move", time=duration(seconds)), value=f"{seconds}s")]
