"""A game's rules as members read them: the pages of `data/rules`, and a table's own options.

A rule text is markdown with a `##` heading over each page. The first page is the summary, and
the second holds the aims for a first hand. Texts are translated paragraph by paragraph, so
that a correction leaves only its own paragraph untranslated.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from bot.present.reader import _
from bot.present.words import card_label, small
from engine.cards import Card
from engine.game import Game
from engine.options import Option, Rules, Value

_CARD = re.compile(r"\b(?:10|[2-9JQKA])[♣♦♥♠]")
_SAID_OTHERWISE = {"pack": "deck", "long_pack": "long_deck"}
"""Keys are stored and cannot change, though most players use another word."""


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


def option_lines(game: Game[Any], rules: Rules, *, has_target: bool = True) -> list[str]:
    """Explain each option that is in force at a table, and name those that are off."""
    lines, unused = [], []
    for option in game.options:
        if rules[option.key] is False:
            unused.append(_(option_title(option)))
        elif has_target or option.key != "target":
            lines.append(f"- **{_setting(option, rules[option.key])}** · {_(option.description)}")
    if unused:
        lines.append(small(_("Off: {options}", options=" · ".join(unused))))
    return lines


def rules_summary(game: Game[Any], rules: Rules, *, has_target: bool = True) -> str:
    """Name the nearest preset and whatever differs from it: `American · Target: 7`."""
    options = [option for option in game.options if has_target or option.key != "target"]

    def differences(preset: str | None) -> list[Option]:
        usual = game.rules(preset=preset)
        return [option for option in options if rules[option.key] != usual[option.key]]

    preset = min(game.presets, key=lambda name: len(differences(name)), default=None)
    title = _(_title(preset)) if preset else _("Standard")
    settings = (_setting(option, rules[option.key]) for option in differences(preset))
    return " · ".join([title, *settings])


def option_title(option: Option) -> str:
    """Return the English name by which players know an option: `Stick the dealer`."""
    return _title(_SAID_OTHERWISE.get(option.key, option.key))


def message_ids(game: Game[Any]) -> Iterator[str]:
    """Yield what this module translates for a game, which no scan of the source would find."""
    for page in _source(game.key):
        yield page.title
        yield from page.text.split("\n\n")
    yield from map(_title, game.presets)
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


def _setting(option: Option, value: Value) -> str:
    title = _(option_title(option))
    if value is True:
        return title
    if value is False:
        return _("{option}: off", option=title)
    shown = _(_spaced(value)) if isinstance(value, str) else value
    return _("{option}: {value}", option=title, value=shown)


def _title(key: str) -> str:
    return _spaced(key).capitalize()


def _spaced(key: str) -> str:
    return key.replace("_", " ")
