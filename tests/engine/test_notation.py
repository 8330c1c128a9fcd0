"""Cards, moves and options as people write them."""

import pytest

from engine.cards import JOKER, Card, Rank, Suit, without
from engine.errors import BadInput
from engine.games import GAMES, game_named
from engine.moves import Move
from tests.engine.tabletop import cards

EUCHRE = GAMES["euchre"]


@pytest.mark.parametrize("text", ["TH", "th", "10h", " 10 H ", "10♥", "♥10", "T♥\ufe0f", "10♡"])
def test_spellings_of_a_card(text):
    assert Card.parse(text) is Card.of(Rank.TEN, Suit.HEARTS)


def test_joker_and_long_pack_keep_their_notation():
    assert Card.parse("joker") is JOKER
    assert [str(card) for card in cards("x 11c 12s")] == ["X", "11C", "12S"]


@pytest.mark.parametrize("text", ["", "H", "1H", "13S", "AX", "XH", "AH KH", "A" * 1000])
def test_what_is_no_card_is_refused_briefly(text):
    with pytest.raises(BadInput, match="is not a card") as caught:
        Card.parse(text)
    assert len(str(caught.value)) < 120


def test_one_of_two_jokers_can_leave_a_hand():
    assert without(cards("X AS X"), JOKER) == cards("AS X")


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("  PLAY   jh ", "play JH"),
        ("discard 10 ♠", "discard TS"),
        ("Name hearts ALONE", "name H alone"),
        ("Misère", "misere"),
        ("bid Five", "bid five"),
    ],
)
def test_spellings_of_a_move(text, meant):
    assert str(Move.parse(text)) == meant


@pytest.mark.parametrize("text", ["", "play", "play ZZ", "name", "name Z", "bid 5", "a b c"])
def test_what_is_no_move_is_refused(text):
    with pytest.raises(BadInput, match="is not a"):
        Move.parse(text)


@pytest.mark.parametrize(
    ("given", "key", "value"),
    [
        ({"Stick the dealer": "Yes"}, "stick_the_dealer", True),
        ({"pack": " 32 "}, "pack", 32),
        ({"target": 7.0}, "target", 7),
        ({"defend-alone": "Against loner"}, "defend_alone", "against_loner"),
    ],
)
def test_spellings_of_an_option(given, key, value):
    assert EUCHRE.rules(given) == EUCHRE.rules({key: value}) != EUCHRE.rules()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"pack": 28}, "must be 24 or 32, not 28"),
        ({"target": 0}, "from 1 to"),
        ({"target": "-5"}, "from 1 to"),
        ({"target": True}, "whole number"),
        ({"target": 7.5}, "whole number"),
        ({"joker": "maybe"}, "true or false"),
        ({"joker": None}, "true or false"),
        ({"bomb": True}, "no option 'bomb'; it has pack, joker"),
    ],
)
def test_bad_option_is_refused_with_what_would_do(given, message):
    with pytest.raises(BadInput, match=message):
        EUCHRE.rules(given)


def test_given_option_overrides_the_preset():
    rules = EUCHRE.rules({"target": 5}, preset="British")

    assert (rules["target"], rules["joker"]) == (5, True)
    with pytest.raises(BadInput, match="no preset 'dutch'"):
        EUCHRE.rules(preset="dutch")


def test_game_is_found_by_key_or_title():
    assert game_named("MINIMISÈRE") is game_named(" minimisere ") is GAMES["minimisere"]
