"""Rules as people type them."""

import pytest

from bot.present.reader import Reader, read_by
from bot.present.rulebook import rules_summary
from bot.present.typed_words import in_english
from bot.tables import typed_rules
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import SavedRules, ServerSettings
from engine.games import GAMES

EUCHRE = GAMES["euchre"]
OURS = dict(EUCHRE.rules({"no_trump": True}, "american"))
SETTINGS = ServerSettings(saved_rules=[SavedRules("euchre", "Pie and Pints", OURS)])


def read(typed):
    return typed_rules.read(EUCHRE, typed, SETTINGS).fixed


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("target=7, joker=yes", {"target": 7, "joker": True}),
        (" Target 7; JOKER ", {"target": 7, "joker": True}),
        ("joker: on,target = 7,", {"target": 7, "joker": True}),
        ("screw the dealer", {"stick_the_dealer": True}),
        ("Canadian loner", {"partner_goes_alone": True}),
        ("bottoms and farmer’s hand", {"going_under": True, "farmers_hand": True}),
        ("no ace, no face", {"farmers_hand": True}),
        ("joker & ace, no face", {"joker": True, "ace_no_face": True}),
        ("ace-no-face, no-trump", {"ace_no_face": True, "no_trump": True}),
        ("no trump, no joker", {"no_trump": True, "joker": False}),
        ("no trump: off", {"no_trump": False}),
        ("stick the dealer off", {"stick_the_dealer": False}),
        ("first to 7, win by 2", {"target": 7, "win_by_two": True}),
        ("no defend alone", {"defend_alone": "never"}),
        ("defend alone", {"defend_alone": "always"}),
        ("defend alone: against loner", {"defend_alone": "against_loner"}),
        ("idle_dealer_discards, deck 32", {"idle_dealer_discards": True, "pack": 32}),
        ("11 points, 32 cards", {"target": 11, "pack": 32}),
        ("game to 7 points", {"target": 7}),
        ("any", {}),
    ],
)
def test_options_are_read_under_the_names_that_players_use(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        ("American with bottoms", {"going_under": True}),
        ("american without stick the dealer", {"stick_the_dealer": False}),
        ("joker + AMERICAN", {"joker": True}),
        ("pie and pints, to 5", {"no_trump": True, "target": 5}),
    ],
)
def test_a_preset_or_saved_rules_settle_all_the_rest(typed, changes):
    assert read(typed) == dict(EUCHRE.rules(changes, "american"))


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("martian", TableRefusal.NO_SUCH_RULE),
        ("colour=red", TableRefusal.NO_SUCH_RULE),
        ("deck 7 points", TableRefusal.NO_SUCH_RULE),
        ("and", TableRefusal.NO_SUCH_RULE),
        ("target=0", TableRefusal.OUT_OF_BOUNDS),
        ("target", TableRefusal.OUT_OF_BOUNDS),
        ("joker: perhaps", TableRefusal.BAD_VALUE),
        ("american, british", TableRefusal.TWO_PRESETS),
        ("joker, no benny", TableRefusal.RULE_GIVEN_TWICE),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_cause(typed, why):
    with pytest.raises(Refusal) as refused:
        read(typed)
    assert refused.value.reason is why


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_rules_can_be_typed_as_the_bot_shows_them(language):
    on = {option.key: True for option in EUCHRE.options if option.is_house_rule}
    rules = EUCHRE.rules({**on, "target": 7, "joker": True}, "canadian")

    with read_by(Reader(language)):
        assert read(in_english(EUCHRE, rules_summary(EUCHRE, rules), SETTINGS)) == dict(rules)


def test_a_half_typed_name_is_completed():
    def offered(typed):
        return typed_rules.suggestions(EUCHRE, typed, SETTINGS)

    assert offered("american, scr") == ["american, screw the dealer"]
    assert offered("bott") == ["bottoms"]
    assert offered("")[0] == "Pie and Pints"


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("de", "Pie and Pints, ohne Joker und Ass ohne Bild, bis 7"),
        ("es", "Pie and Pints, sin comodín y as sin figuras, a 7 puntos"),
        ("en", "Pie and Pints, without joker and ace, no face, first to 7"),
    ],
)
def test_the_small_words_are_understood_in_each_language(language, typed):
    with read_by(Reader(language)):
        english = in_english(EUCHRE, typed, SETTINGS)

    assert read(english) == OURS | {"ace_no_face": True, "target": 7}


def test_the_house_rules_are_suggested_before_anything_is_typed():
    first = typed_rules.suggestions(EUCHRE, "", SETTINGS)[:25]

    assert {"no trump", "going under", "win by two", "defend alone"} <= set(first)
