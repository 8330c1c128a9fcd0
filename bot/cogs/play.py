"""`/play`: one subcommand for each game, put together from the game's declaration."""

import inspect
from collections.abc import Iterable
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.cogs import rights
from bot.cogs.base import Cog, on_click
from bot.cogs.moderate import person_id
from bot.cogs.own_server import require_server, works_in_dms
from bot.cogs.showing import ask_for_zone, show_hand
from bot.delivery.reply import Reply
from bot.delivery.table_poster import drawn_lobby, lobby_key
from bot.present.lobby import LEVELS, joined_post, pace_label
from bot.present.post import action
from bot.present.reader import N_, _
from bot.present.rules_form import last_rules_post
from bot.present.times import duration
from bot.tables import lobby, opening, overview, plans, server_rules
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import Server
from bot.values.table import NO_CHANNEL, Plan, Status, Table
from engine.game import Game
from engine.games import GAMES
from engine.options import Option

_FORMATS = {
    plans.Format.CLASSIC: N_("Classic: play to the game's own end"),
    plans.Format.SIDE_BY_SIDE: N_("Side by side: a fixed number of deals, all at once"),
    plans.Format.FIXED: N_("A fixed number of deals, one at a time"),
}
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
            await self._open(reply, GAMES[game], {})

    @on_click("play choice")
    async def open_chosen(self, reply: Reply) -> None:
        await self.open_at_a_tap(reply, reply.values[0], with_computers=False)

    @on_click("play in dm")
    async def start_as_typed(self, reply: Reply, game: str, packed: str) -> None:
        """Go on with a `/play` in a DM, once the member has said for which server."""
        if reply.is_double_tap:
            await reply.acknowledge()
        else:
            await self._start_privately(reply, GAMES[game], _unpacked(GAMES[game], packed))

    async def _start_privately(self, reply: Reply, game: Game[Any], given: dict[str, Any]) -> None:
        if given.keys() & {"invite", "pace"}:
            raise Refusal(TableRefusal.NEEDS_A_CHANNEL)
        then = action("play in dm", game.key, _packed(game, given))
        server = await require_server(self.services, reply, then)
        plan, _options = _plan(game, server, given | {"pace": "live"})
        named = server_rules.named(plan, server.settings)
        state = await opening.start_privately(self.tables, reply.person, server, named)
        await show_hand(self.services, reply, state.table.id)

    async def _open(
        self,
        reply: Reply,
        game: Game[Any],
        given: dict[str, Any],
        *,
        offers_last_rules: bool = True,
    ) -> Table:
        interaction, services = reply.interaction, self.services
        server = await rights.require_room(self.tables, reply)
        guest = given.pop("invite", None)
        plan, options = _plan(game, server, given)
        state = await opening.open_lobby(
            self.tables,
            reply.person,
            reply.server,
            reply.channel_id,
            server_rules.named(plan, server.settings),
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
        if offers_last_rules and not options and "preset" not in given:
            last = await self.tables.last_rules(reply.person.id, game)
            if last and last != plan.terms.rules:
                await reply.private(last_rules_post(state.table, last))
        return state.table

    def _command(self, game: Game[Any]) -> app_commands.Command[Any, ..., None]:
        async def callback(interaction: discord.Interaction, **given: Any) -> None:
            chosen = {name: value for name, value in given.items() if value is not None}
            reply = Reply.to(interaction)
            await (self._start_privately if reply.is_in_dm else self._open)(reply, game, chosen)

        kinds, choices = _parameters(game)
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


def _plan(game: Game[Any], server: Server, given: dict[str, Any]) -> tuple[Plan, dict[str, Any]]:
    """Return the plan that slash options ask for, and those of them that are the game's own."""
    options = {option.key: given[option.key] for option in game.options if option.key in given}
    given = {name: value for name, value in given.items() if name not in options}
    if "format" in given:
        given["format"] = plans.Format(given["format"])
    if "computers" in given:
        given["level"] = given.pop("computers")
    plan = plans.plan_for(game, server.settings, options=options, **given)
    if "preset" not in given:
        plan = server_rules.rated(plan, server.settings, options, seats=given.get("players"))
    return plan, options


def _packed(game: Game[Any], given: dict[str, Any]) -> str:
    """Write slash options short enough for a button's id: in their order, a choice as its index."""
    kinds, choices = _parameters(game)

    def number(name: str) -> int:
        values = [choice.value for choice in choices.get(name, ())]
        return values.index(given[name]) if values else int(given[name])

    return ",".join(str(number(name)) if name in given else "" for name in kinds)


def _unpacked(game: Game[Any], packed: str) -> dict[str, Any]:
    kinds, choices = _parameters(game)

    def value(name: str, number: int) -> object:
        if name in choices:
            return choices[name][number].value
        return bool(number) if kinds[name] is bool else number

    texts = zip(kinds, packed.split(","), strict=True)
    return {name: value(name, int(text)) for name, text in texts if text}


def _parameters(game: Game[Any]) -> tuple[dict[str, object], dict[str, list[Choice[Any]]]]:
    """Return the type of each of a game's slash options, and the choices of those with any."""
    kinds: dict[str, object] = {"pace": str}
    choices: dict[str, list[Choice[Any]]] = {
        "computers": [Choice(name=name, value=level) for level, name in LEVELS.items()],
        "format": [Choice(name=name, value=str(value)) for value, name in _FORMATS.items()],
    }
    if game.presets:
        kinds["preset"] = str
        choices["preset"] = [
            Choice(name=preset.capitalize(), value=preset) for preset in game.presets
        ]
    if len(game.seat_counts) > 1:
        kinds["players"] = int
        choices["players"] = [Choice(name=str(count), value=count) for count in game.seat_counts]
    kinds |= {"invite": discord.User, "computers": str, "casual": bool}
    for option in (each for each in game.options if not each.is_house_rule):
        kinds[option.key] = _kind(option)
        if option.choices:
            choices[option.key] = [
                Choice(name=str(value).replace("_", " ").capitalize(), value=value)
                for value in option.choices
            ]
    kinds |= {"format": str, "length": Range[int, 1, plans.MOST_DEALS], "play_out": bool}
    return kinds, choices


def _kind(option: Option) -> object:
    return Range[int, option.bounds[0], option.bounds[1]] if option.bounds else type(option.default)
