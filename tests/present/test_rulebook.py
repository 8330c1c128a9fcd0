"""The rule pages, a table's options in words, and the manual that is made of them."""

import runpy
from pathlib import Path
from random import Random

import pytest

from bot.present import rulebook
from bot.present.reader import Reader, read_by
from bot.values.table import Plan
from engine.games import GAMES
from tests.engine.random_deals import random_rules

ROOT = Path(__file__).parents[2]
EUCHRE = GAMES["euchre"]
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=lambda game: game.key)


@every_game
@pytest.mark.parametrize("in_words", [False, True])
def test_pages_fit_a_message_and_begin_with_one_screen(game, in_words):
    with read_by(Reader(cards_in_words=in_words)):
        pages = rulebook.pages(game)

    assert pages[0].title == "In short"
    assert len(pages[0].text) < 800
    assert all(0 < len(page.text) < 1500 for page in pages)
    assert [line[:2] for line in rulebook.aims(game).splitlines()] == ["- "] * 3


def test_cards_in_the_rules_follow_the_reader():
    with read_by(Reader(cards_in_words=True)):
        assert "- jack of hearts, the *right bower*" in rulebook.pages(EUCHRE)[1].text


@pytest.mark.parametrize("key", ["anarchy", "minimisere", "squint"])
def test_parlett_is_credited_in_the_summary(key):
    assert "David Parlett" in rulebook.pages(GAMES[key])[0].text


@every_game
def test_pages_explain_every_option(game):
    text = " ".join(page.text for page in rulebook.pages(game)).replace("the target", "*Target*")

    assert [o.key for o in game.options if f"*{rulebook.option_title(o)}*" not in text] == []


def test_a_tables_rules_are_its_preset_and_what_differs():
    given = {"must_pick_up": False, "going_under": True, "target": 7}
    plan = Plan(game="euchre", rules=dict(EUCHRE.rules(given, "american")), seats=4)

    assert rulebook.option_lines(plan) == [
        "Rules: American",
        "- **Dealer keeps the upcard: off**",
        "- **Going under** · You may swap three Nines or three Tens for the buried cards",
    ]


def test_rules_for_partners_are_not_listed_where_there_are_none():
    rules = dict(EUCHRE.rules({"partner_goes_alone": True, "defend_alone": "never"}))

    assert rulebook.plan_summary(Plan(game="euchre", rules=rules, seats=3)) == "Classic"
    assert "Canadian loner" in rulebook.plan_summary(Plan(game="euchre", rules=rules, seats=4))


@pytest.mark.parametrize(
    ("key", "preset", "given", "summary"),
    [
        ("euchre", None, {}, "Classic"),
        ("euchre", "american", {"partner_goes_alone": True}, "Canadian"),
        ("euchre", "american", {"target": 7}, "American · Target: 7"),
        ("euchre", "american", {"must_pick_up": False}, "American · Dealer keeps the upcard: off"),
        ("anarchy", None, {"bomb": True}, "Standard · Bomb"),
    ],
)
def test_summary_names_the_nearest_preset_and_what_differs(key, preset, given, summary):
    game = GAMES[key]

    assert rulebook.rules_summary(game, game.rules(given, preset)) == summary


@every_game
def test_all_that_is_looked_up_is_listed_for_the_catalogues(game, monkeypatch):
    asked = set()
    monkeypatch.setattr(rulebook, "_", lambda message, **values: asked.add(message) or message)
    rulebook.pages(game)
    rulebook.aims(game)
    for seed in range(30):
        rules = random_rules(game, game.seat_counts[-1], Random(seed))
        rulebook.option_lines(Plan(game=game.key, rules=dict(rules), seats=game.seat_counts[-1]))
        rulebook.rules_summary(game, rules)

    source = Path(rulebook.__file__).read_text(encoding="utf-8")
    unlisted = asked - set(rulebook.message_ids(game))
    assert len(asked) > 20
    assert [message for message in unlisted if f'_("{message}"' not in source] == []


@every_game
def test_manual_is_up_to_date(game):
    manual_page = runpy.run_path(str(ROOT / "scripts" / "manual"))["manual_page"]
    written = (ROOT / "docs" / "rules" / f"{game.key}.md").read_text(encoding="utf-8")

    assert written == manual_page(game), "run scripts/manual"
