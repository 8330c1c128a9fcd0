"""The options of `/play`: the plan that they ask for, and a short form for a button's id."""

import zlib
from collections.abc import Mapping
from typing import Any

import discord
from discord.app_commands import Choice, Range

from bot.present.lobby import LEVELS
from bot.present.reader import N_
from bot.tables import plans, server_rules
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import Server
from bot.values.table import Plan
from engine.game import Game
from engine.options import Option

_FORMATS = {
    plans.Format.CLASSIC: N_("Classic: play to the game's own end"),
    plans.Format.SIDE_BY_SIDE: N_("Side by side: a fixed number of deals, all at once"),
    plans.Format.FIXED: N_("A fixed number of deals, one at a time"),
}


def plan_of(game: Game[Any], server: Server, given: Mapping[str, Any]) -> Plan:
    terms = {name: value for name, value in given.items() if name != "invite"}
    options = {option.key: terms.pop(option.key) for option in game.options if option.key in terms}
    if "format" in terms:
        terms["format"] = plans.Format(terms["format"])
    if "computers" in terms:
        terms["level"] = terms.pop("computers")
    plan = plans.plan_for(game, server.settings, options=options, **terms)
    if "preset" not in terms:
        plan = server_rules.rated(plan, server.settings, options, seats=terms.get("players"))
    return server_rules.named(plan, server.settings)


def packed(game: Game[Any], given: Mapping[str, Any]) -> str:
    """Write each option as a number in its place: their names would not fit in an id."""
    kinds, choices = parameters(game)

    def number(name: str) -> int:
        if name in choices:
            return [choice.value for choice in choices[name]].index(given[name])
        return plans.read_pace(given[name]) if name == "pace" else int(given[name])

    return ",".join([_layout(game), *(str(number(n)) if n in given else "" for n in kinds)])


def unpacked(game: Game[Any], text: str) -> dict[str, Any]:
    """Undo `packed`, or refuse if it was written by a release with other options."""
    kinds, choices = parameters(game)
    layout, *numbers = text.split(",")
    if layout != _layout(game):
        raise Refusal(TableRefusal.RULES_ARE_GONE)

    def value(name: str, number: int) -> object:
        if name in choices:
            return choices[name][number].value
        return f"{number}s" if name == "pace" else bool(number) if kinds[name] is bool else number

    return {name: value(name, int(n)) for name, n in zip(kinds, numbers, strict=True) if n}


def parameters(game: Game[Any]) -> tuple[dict[str, object], dict[str, list[Choice[Any]]]]:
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


def _layout(game: Game[Any]) -> str:
    kinds, choices = parameters(game)
    places = [(name, [choice.value for choice in choices.get(name, ())]) for name in kinds]
    return f"{zlib.crc32(repr(places).encode()):x}"
