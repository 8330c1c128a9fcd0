"""Reading rules as people type them: `american, screw the dealer, first to 7`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from bot.tables import plans
from bot.values import rule_sets
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import ServerSettings
from engine.errors import BadInput
from engine.game import Game
from engine.options import Option, Rules, Value, letters

ANY = "any"
SEPARATORS = ",;·+"

_ITEMS = re.compile(f"[{SEPARATORS}]")
_JOINED = re.compile(r"\s+(?:(?:and|&|with)\s+|(?=without\s))", re.IGNORECASE)
_WITH_VALUE = re.compile(r"(.+?)(?:\s*[=:]\s*|\s+(?=(?:\d+|on|off|never|always)$))(.*)", re.I)
_WITH_UNIT = re.compile(r"(?:(\D+)\s)?(\d+)\s*(\D+)")
_SWITCHED = re.compile(r"(?:(no|without)|and|with)\s+(.+)", re.IGNORECASE)


class Typed(NamedTuple):
    """`base` is the preset or the saved rules, if any were named."""

    base: Rules | None
    given: dict[str, Value]

    @property
    def fixed(self) -> dict[str, Value]:
        """The options that this settles. A preset settles all."""
        return {**(self.base or {}), **self.given}


def read(game: Game[Any], typed: str, settings: ServerSettings) -> Typed:
    sets = {letters(name): rules for name, rules in _sets(game, settings).items()}
    base, given = None, dict[str, Value]()
    for item in _items(game, typed, sets):
        if letters(item) in sets:
            if base is not None:
                raise Refusal(TableRefusal.TWO_PRESETS)
            base = sets[letters(item)]
        elif letters(item) != ANY:
            option, value = _setting(game, item)
            if given.setdefault(option.key, value) != value:
                raise Refusal(TableRefusal.RULE_GIVEN_TWICE, typed=item)
    found = Typed(base, given)
    if not plans.seat_counts(game, game.rules(found.fixed)):
        raise Refusal(TableRefusal.RULES_CLASH)
    return found


def suggestions(game: Game[Any], typed: str, settings: ServerSettings) -> list[str]:
    """Complete the last of the items between the commas."""
    *done, last = (item.strip() for item in typed.split(","))
    whole = [] if done else [*rule_sets.saved(game, settings), *rule_sets.presets(game)]
    named = (name for name in whole if letters(last) in letters(name))
    best_known_first = sorted(game.options, key=lambda option: not option.has_box)
    single = (item for option in best_known_first for item in _completions(option, letters(last)))
    return [", ".join([*done, item]) for item in (*named, *single) if item not in done]


def _sets(game: Game[Any], settings: ServerSettings) -> dict[str, Rules]:
    standard = {rule_sets.STANDARD: game.rules()}
    return standard | rule_sets.presets(game) | rule_sets.saved(game, settings)


def _items(game: Game[Any], typed: str, sets: Mapping[str, Rules]) -> Iterator[str]:
    """Split at commas and at “and”, but not within a name such as “no ace, no face”."""
    left = [item.strip() for item in _ITEMS.split(typed) if letters(item)]
    while left:
        item = left.pop(0)
        if letters(item) in sets:
            yield item
            continue
        *parts, last = filter(None, _JOINED.split(item))
        if left and game.option_named(last + left[0]):
            last += left.pop(0)
        yield from (*parts, last)


def _setting(game: Game[Any], item: str) -> tuple[Option, Value]:
    """Read `no joker`, `joker: off` or `7 points`. A whole name comes first, for `no trump`."""
    if option := game.option_named(item):
        return option, option.switch[1] if option.switch else _value(option, item)
    if (match := _SWITCHED.fullmatch(item)) and (option := game.option_named(match[2])):
        return option, option.switch[not match[1]] if option.switch else _value(option, item)
    match = _WITH_UNIT.fullmatch(item)
    if match and (option := game.option_named(match[3])) and option.is_called(match[1] or match[3]):
        return option, _value(option, match[2])
    match = _WITH_VALUE.fullmatch(item)
    if match and (option := game.option_named(match[1])):
        return option, _value(option, match[2])
    raise Refusal(TableRefusal.NO_SUCH_RULE, game=game.title, typed=match[1] if match else item)


def _value(option: Option, typed: str) -> Value:
    try:
        return option.read(typed)
    except BadInput:
        if option.bounds:
            least, most = option.bounds
            raise Refusal(TableRefusal.OUT_OF_BOUNDS, least=least, most=most, typed=typed) from None
        raise Refusal(TableRefusal.BAD_VALUE, typed=typed) from None


def _completions(option: Option, begun: str) -> list[str]:
    """Offer an option under the first of its names that fits what has been typed."""
    for name in map(str.lower, (*option.names, option.key.replace("_", " "))):
        values = option.choices or option.customary or ([option.default] if option.bounds else [])
        items = [f"{name}: {value}".replace("_", " ") for value in values]
        if option.switch and begun in letters(name):
            return [name]
        if fitting := [item for item in items if begun in letters(item)]:
            return fitting
    return []
