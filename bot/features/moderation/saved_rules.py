"""Saving and removing a server's own rules."""

from typing import Any

from bot.features.moderation.values import ModerationRefusal
from bot.present.names import plain
from bot.tables import plans, typed_rules
from bot.values import rule_sets
from bot.values.refusals import Refusal, TableRefusal
from bot.values.rules_form import Offer
from bot.values.server import LONGEST_RULES_NAME, SavedRules, ServerSettings
from engine.game import Game
from engine.options import Rules, letters

MOST_SAVED = 5


def read_name(game: Game[Any], typed: str) -> str:
    """Return a name that can be typed among other rules without being taken for one."""
    name = plain(typed, LONGEST_RULES_NAME)
    if not letters(name) or any(sign in name for sign in f"{typed_rules.SEPARATORS}=:"):
        raise Refusal(ModerationRefusal.BAD_RULES_NAME)
    try:
        typed_rules.read(game, name, ServerSettings())
    except Refusal:
        return name
    raise Refusal(ModerationRefusal.RULES_NAME_IS_TAKEN, name=name)


def find(settings: ServerSettings, game: Game[Any], name: str) -> SavedRules | None:
    key = game.key, letters(name)
    return next(
        (each for each in settings.saved_rules if (each.game, letters(each.name)) == key), None
    )


def offer(settings: ServerSettings, game: Game[Any], name: str) -> Offer:
    """Return what the form starts from: the rules of this name, or else the server's default."""
    old = find(settings, game, name)
    return Offer(
        game, game.rules(old.rules) if old else rule_sets.default(game, settings), settings
    )


def require_room(settings: ServerSettings, game: Game[Any], name: str) -> None:
    if len(settings.saved_rules) >= MOST_SAVED and not find(settings, game, name):
        raise Refusal(ModerationRefusal.TOO_MANY_RULES, most=MOST_SAVED)


def save(
    settings: ServerSettings, game: Game[Any], name: str, rules: Rules, *, is_default: bool
) -> None:
    """Save rules, in place of any of the same name."""
    require_room(settings, game, name)
    if not plans.seat_counts(game, rules):
        raise Refusal(TableRefusal.RULES_CLASH)
    if is_default:
        drop_default(settings, game.key)
    if old := find(settings, game, name):
        old.name, old.rules, old.is_default = name, dict(rules), is_default
    else:
        settings.saved_rules.append(SavedRules(game.key, name, dict(rules), is_default))


def remove(settings: ServerSettings, game: Game[Any], name: str) -> None:
    if (old := find(settings, game, name)) is None:
        raise Refusal(ModerationRefusal.NO_SUCH_RULES, game=game.title, name=name)
    settings.saved_rules.remove(old)


def drop_default(settings: ServerSettings, game: str) -> None:
    for each in settings.saved_rules:
        each.is_default &= each.game != game
