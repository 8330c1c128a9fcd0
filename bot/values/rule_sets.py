"""The named sets of rules that a table can start from, and how a table's rules differ from one."""

from collections.abc import Sequence
from typing import Any

from bot.values.server import SavedRules, ServerSettings
from engine.game import Game
from engine.options import Option, Rules, Value

STANDARD = "standard"
"""The only preset of a game that declares none."""


def presets(game: Game[Any]) -> dict[str, Rules]:
    return {name: game.rules(preset=name) for name in game.presets} or {STANDARD: game.rules()}


def saved(game: Game[Any], settings: ServerSettings) -> dict[str, Rules]:
    """Return the rules that a server's moderators have saved, by name."""
    return {each.name: game.rules(each.rules) for each in _saved(game, settings)}


def own_default(game: Game[Any], settings: ServerSettings) -> SavedRules | None:
    return next((each for each in _saved(game, settings) if each.is_default), None)


def default(game: Game[Any], settings: ServerSettings) -> Rules:
    if own := own_default(game, settings):
        return game.rules(own.rules)
    return game.rules(preset=settings.presets.get(game.key))


def name_of(
    game: Game[Any], rules: Rules, options: Sequence[Option], settings: ServerSettings
) -> str | None:
    """Return the name of the saved rules that differ in none of these options."""
    known = saved(game, settings)
    return next((name for name in known if not differences(rules, known[name], options)), None)


def differences(rules: Rules, usual: Rules, options: Sequence[Option]) -> list[Option]:
    return [option for option in options if rules[option.key] != usual[option.key]]


def nearest_preset(game: Game[Any], rules: Rules) -> str:
    """Return the preset that differs in the fewest options, whether or not they count at a table.

    Those that only a preset can change in the Rules form come first: they tell which was chosen.
    """

    def distance(name: str) -> tuple[int, int]:
        differing = differences(rules, known[name], game.options)
        return sum(not (o.has_box or o.ends_race) for o in differing), len(differing)

    known = presets(game)
    return min(known, key=distance)


def rated(game: Game[Any], settings: ServerSettings) -> dict[str, Value]:
    """Return the options that a rated table must have.

    A preset fixes them all, also the house rules that did not exist when it was stored.
    """
    required = settings.rated_rules.get(game.key, {})
    if all(option.key in required or option.is_house_rule for option in game.options):
        return dict(game.rules(required))
    return required


def are_rated(
    game: Game[Any], rules: Rules, options: Sequence[Option], settings: ServerSettings
) -> bool:
    """Tell whether rules agree with the rated ones in these options."""
    required = rated(game, settings)
    return all(rules[o.key] == required[o.key] for o in options if o.key in required)


def _saved(game: Game[Any], settings: ServerSettings) -> list[SavedRules]:
    return [each for each in settings.saved_rules if each.game == game.key]
