"""A game's rules as members read them: the pages of `data/rules`, and a table's own options.

A rule text is markdown with a `##` heading over each page. The first page is the summary, and
the second holds the aims for a first hand. Texts are translated paragraph by paragraph, so
that a correction leaves only its own paragraph untranslated.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from bot.present.names import safe
from bot.present.reader import _
from bot.present.words import card_label
from bot.values import rule_sets
from bot.values.server import LONGEST_RULES_NAME
from bot.values.table import Plan
from engine.cards import Card
from engine.game import Game
from engine.options import Option, Rules, Value

_CARD = re.compile(r"\b(?:10|[2-9JQKA])[♣♦♥♠]")


class Page(NamedTuple):
    title: str
    text: str


def pages(game: Game[Any]) -> tuple[Page, ...]:
    """Return the one-screen summary, and then the rules in full."""
    summary, _aims, *rest = _source(game.key)
    return tuple(map(_translated, (summary, *rest)))


def aims(game: Game[Any]) -> str:
    """Return the three lines that come with a member's first hand."""
    return _translated(_source(game.key)[1]).text


def option_lines(plan: Plan) -> list[str]:
    """Name a table's preset, and explain each option that differs from it."""
    rules, options = plan.terms.rules, options_of_a_deal(plan.terms.game, plan.seats)
    preset = rule_sets.nearest_preset(plan.terms.game, rules)
    usual = rule_sets.presets(plan.terms.game)[preset]
    title = _named(plan, preset_title(preset))
    return [
        _("Rules: {rules}", rules=title),
        *(
            f"- **{_setting(option, rules[option.key])}**{_explanation(option, rules)}"
            for option in rule_sets.differences(rules, usual, options)
        ),
    ]


def plan_summary(plan: Plan) -> str:
    """Sum up the rules that count at a table, but for its goal."""
    game, rules = plan.terms.game, plan.terms.rules
    return _named(plan, rules_summary(game, rules, options_of_a_deal(game, plan.seats)))


def options_of_a_deal(game: Game[Any], seats: int) -> Sequence[Option]:
    """Leave out the options that end a race: a table's goal gives them, where they count."""
    return game.options_for(seats, is_race=False)


def rules_summary(game: Game[Any], rules: Rules, options: Sequence[Option] | None = None) -> str:
    """Name the nearest preset and whatever differs from it: `American · Target: 7`."""
    options = game.options if options is None else options
    preset = rule_sets.nearest_preset(game, rules)
    differences = differences_text(rules, rule_sets.presets(game)[preset], options)
    return " · ".join(filter(None, (preset_title(preset), differences)))


def differences_text(rules: Rules, usual: Rules, options: Sequence[Option]) -> str:
    differing = rule_sets.differences(rules, usual, options)
    return " · ".join(_setting(option, rules[option.key]) for option in differing)


def preset_title(preset: str) -> str:
    return _(_title(preset))


def option_title(option: Option) -> str:
    """Return the English name by which players know an option: `Stick the dealer`."""
    return option.names[0] if option.names else _title(option.key)


def value_title(value: Value) -> str:
    return _(_spaced(value)) if isinstance(value, str) else str(value)


def message_ids(game: Game[Any]) -> Iterator[str]:
    """Yield what this module translates for a game, which no scan of the source would find."""
    for page in _source(game.key):
        yield page.title
        yield from page.text.split("\n\n")
    yield from map(_title, rule_sets.presets(game))
    for option in game.options:
        yield option_title(option)
        yield option.description
        yield from (_spaced(choice) for choice in option.choices if isinstance(choice, str))


@cache
def _source(key: str) -> tuple[Page, ...]:
    text = (files("data") / "rules" / f"{key}.md").read_text(encoding="utf-8")
    sections = (section.partition("\n") for section in text.split("\n## ")[1:])
    return tuple(Page(title, body.strip()) for title, _newline, body in sections)


def _translated(page: Page) -> Page:
    text = "\n\n".join(_(paragraph) for paragraph in page.text.split("\n\n"))
    return Page(_(page.title), _CARD.sub(lambda card: card_label(Card.parse(card[0])), text))


def _named(plan: Plan, summary: str) -> str:
    return (
        f"**{safe(plan.rules_name, LONGEST_RULES_NAME)}**: {summary}"
        if plan.rules_name
        else summary
    )


def _explanation(option: Option, rules: Rules) -> str:
    """An option's description tells what it does when it is on."""
    is_off = option.switch and rules[option.key] == option.switch[0]
    return "" if is_off else f" · {_(option.description)}"


def _setting(option: Option, value: Value) -> str:
    title = _(option_title(option))
    if value is True:
        return title
    if value is False:
        return _("{option}: off", option=title)
    return _("{option}: {value}", option=title, value=value_title(value))


def _title(key: str) -> str:
    return _spaced(key).capitalize()


def _spaced(key: str) -> str:
    return key.replace("_", " ")
