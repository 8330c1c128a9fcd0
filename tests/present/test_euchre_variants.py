"""What players read at a table of two or three, and under Euchre's house rules."""

import re
from random import Random

import pytest

from bot.present.controls import Controls, move_rows
from bot.present.games.euchre import PRESENTER
from bot.present.pictures.table import table_picture
from engine.games import GAMES
from tests.engine.euchre_table import ALL_PASS, HANDS, euchre, poor
from tests.engine.random_deals import random_history
from tests.engine.tabletop import after, playing
from tests.present.telling import NAMES, Teller, played_out
from tests.present.test_every_presenter import prose
from tests.present.test_pictures import table_of

EUCHRE = GAMES["euchre"]
MARCH = "JH JD AH KH QH", "AS KS QS JS TS", "AC KC QC JC TC"
NINES_UNDER = "under", "discard 9C", "discard 9D", "discard 9S"
tell = Teller(PRESENTER)


def no_trump(*hands, **rules):
    return after(euchre(*hands, no_trump=True, **rules), "pass", "pass", "notrump")


def rows(deal):
    view = deal.view(min(deal.awaited))
    laid_out = move_rows(EUCHRE, view, Controls(str, str, "back"))
    return [[button.label for button in row] for row in laid_out]


@pytest.mark.parametrize("seats", [2, 3])
def test_nothing_speaks_of_partners_where_there_are_none(seats):
    for seed in range(30):
        said = prose(PRESENTER, random_history(EUCHRE, seats, Random(seed)))
        assert not re.findall(r"(?i)\b(?:partner|side|alone|loner|together|us|them)\b", said)


def test_each_of_three_has_their_own_tricks_and_the_viewer_comes_first():
    deal = playing(after(euchre(*HANDS[:3]), "order", "discard 9H"), "AS QS KS")

    assert tell.summary(deal, 1)[1] == "Tricks: You **0** · Cat **0** · Ann **1**"
    assert tell.summary(deal)[1] == "Tricks: Ann **1** · Bob **0** · Cat **0**"


def test_round_two_begins_when_all_three_have_passed():
    deal = after(euchre(*HANDS[:3]), *["pass"] * 4)

    assert tell.summary(deal) == ["Cat turned down **9♥**", "-# Passed: Ann"]
    assert tell.situation(deal)[1:] == ["Round 1: everybody passed.", "Round 2: Ann passed."]
    assert PRESENTER.spread(deal.view(None)).notes == ["passed", "", ""]


@pytest.mark.parametrize(
    ("seats", "march", "euchred", "stakes"),
    [
        (2, "**A march: 2 points** to Ann.", "**Euchred: 2 points** to Ann.", "all five 2."),
        (
            3,
            "**A march: 3 points** to Ann.",
            "**Euchred: 2 points each** to Ann and Cat.",
            "all five 3.",
        ),
    ],
)
def test_the_points_are_those_of_the_table(seats, march, euchred, stakes):
    deal = euchre(*MARCH[:seats])

    assert stakes in tell.question(deal)
    assert tell.reckoning(played_out(after(deal, "order", "discard 9H"))) == [
        "Ann called ♥ hearts, and took 5 tricks.",
        march,
    ]
    assert tell.reckoning(played_out(after(deal, "pass", "order", "discard 9H")))[1] == euchred


def test_no_trump_is_announced_shown_and_drawn():
    deal = no_trump(*HANDS[:2])

    assert tell.news(euchre(*HANDS[:2], no_trump=True), "pass", "pass", "notrump") == [
        "Ann called **no trump**."
    ]
    assert tell.summary(deal) == ["**No trump** · Ann's call"]
    assert (
        "No trump. Ann, caller" in table_picture(table_of(EUCHRE, 2), deal.view(None)).description
    )
    assert tell.reckoning(played_out(deal))[0].startswith("Ann called no trump, and took")


def test_the_joker_at_no_trump_is_explained_when_held_led_refused_and_played():
    deal = no_trump("AS AC KC QC JC", "X KS 9D TD QD", joker=True)
    led = playing(no_trump("X AC KC QC JC", "AS KS 9D TD QD", joker=True), "X")

    assert tell.question(playing(deal, "AC")).endswith("Only the Joker can win.")
    assert tell.question(led).startswith("The Joker was led")
    assert tell.why_not(playing(deal, "AS"), "play X").endswith("a suit by itself.")
    assert tell.why(playing(led, "AS")) == "Ann won with the Joker, the only trump."


def test_a_player_without_a_natural_trump_is_told_why_they_cannot_call():
    deal = poor(natural_trump=True)

    assert tell.ask(deal) == "You cannot call **♥ hearts** without a natural trump."
    assert "The left bower, the Joker and the upcard do not count." in tell.question(deal)
    assert "only a suit that you hold" in tell.why_not(deal, "order")


@pytest.mark.parametrize(
    ("hand", "has_no_trump", "asked"),
    [
        ("AH KH QH JH TH", False, "You hold no other suit, so you must pass."),
        ("AH KH QH JH TH", True, "You hold no other suit. Call no trump, or pass?"),
        ("AH KH QH JH TS", False, "Call another suit that you hold, or pass?"),
        ("AH KH QH JH TS", True, "Call a suit you hold or no trump, or pass?"),
        ("AH KH QC JD TS", True, "Call another suit or no trump, or pass?"),
    ],
)
def test_round_two_asks_for_what_the_hand_may_call(hand, has_no_trump, asked):
    deal = euchre(hand, "9C 9D 9S TC TD", natural_trump=True, no_trump=has_no_trump)

    assert tell.ask(after(deal, "pass", "pass")) == asked


def test_going_under_counts_down_and_is_news_once():
    deal = poor(going_under=True)

    assert tell.ask(after(deal, *NINES_UNDER[:2])) == "Going under: discard 2 cards, face up."
    assert tell.summary(after(deal, *NINES_UNDER[:2]))[0] == "-# Ann put under 9♣"
    assert tell.news(deal, *NINES_UNDER[:1]) == tell.news(deal, *NINES_UNDER[:3]) == []
    assert tell.news(deal, *NINES_UNDER) == [
        "Ann **went under**, swapping 9♣ 9♦ 9♠ for three buried cards."
    ]


def test_a_redeal_is_explained_beforehand_and_shows_the_hand():
    deal = poor(farmers_hand=True)

    assert "shows your hand" in PRESENTER.tip(deal.view(0), NAMES)
    assert tell.news(deal, "redeal") == [
        "Ann showed 9♣ 9♦ 9♠ 10♣ 10♦ and asked for a **redeal**: everybody gets new cards."
    ]


def test_rare_calls_stand_above_the_usual_ones_and_no_trump_has_its_own_row():
    assert rows(poor(farmers_hand=True, going_under=True)) == [
        ["Redeal", "Go under"],
        *rows(poor()),
    ]
    assert rows(after(euchre(no_trump=True), *ALL_PASS)) == [
        ["Pass"],
        ["♣ Clubs", "♦ Diamonds", "♠ Spades"],
        ["♣ Clubs alone", "♦ Diamonds alone", "♠ Spades alone"],
        ["No trump", "No trump alone"],
    ]
