"""Rules that were typed in the reader's language, put into the English in which they are read."""

import re
from typing import Any

from bot.present.reader import _
from bot.present.rulebook import option_title, preset_title, value_title
from bot.present.words import listed
from bot.values import rule_sets
from bot.values.server import ServerSettings
from engine.game import Game


def in_english(game: Game[Any], typed: str, settings: ServerSettings) -> str:
    english = {said.casefold(): meant for said, meant in _phrases(game, settings).items() if said}
    longest_first = "|".join(map(re.escape, sorted(english, key=len, reverse=True)))
    return re.sub(
        rf"(?<!\w)(?:{longest_first})(?!\w)",
        lambda match: english.get(match[0].casefold(), match[0]),
        typed,
        flags=re.IGNORECASE,
    )


def _phrases(game: Game[Any], settings: ServerSettings) -> dict[str, str]:
    """Return the English of each phrase that the bot shows. Saved names stay as they are."""
    to, _number, points = _("first to {target}", target=0).partition("0")
    values = (value for option in game.options for value in option.choices)
    return {
        to.strip(): "to",
        points.strip(): "points",
        listed(["", ""]).strip(): "and",
        _("without"): "without",
        _("{option}: off", option="").strip(": "): "off",
        **{value_title(value): str(value) for value in values},
        **{preset_title(preset): preset for preset in rule_sets.presets(game)},
        **{_(option_title(option)): option_title(option) for option in game.options},
        **{name: name for name in rule_sets.saved(game, settings)},
    }
