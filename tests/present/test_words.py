"""Cards as each reader likes them."""

import pytest

from bot.present.reader import Reader, read_by
from bot.present.words import card_label, cards_text, holding_label, listed
from tests.engine.tabletop import cards

FACES = {"JH": "<:JH:1>"}


@pytest.mark.parametrize(
    ("someone", "text", "label"),
    [
        (Reader(), "J♥ 10♠ Joker", "J♥"),
        (Reader(faces=FACES), "<:JH:1> 10♠ Joker", "J♥"),
        (
            Reader(cards_in_words=True, faces=FACES),
            "jack of hearts, 10 of spades, Joker",
            "jack of hearts",
        ),
    ],
)
def test_cards_follow_the_reader_and_labels_hold_no_markup(someone, text, label):
    with read_by(someone):
        assert cards_text(cards("JH TS X")) == text
        assert card_label(*cards("JH")) == label


def test_holding_runs_suit_by_suit_from_the_top():
    held = cards("3H 5S QH KS TS")

    assert holding_label(held) == "♠K 10 5 · ♥Q 3"
    with read_by(Reader(cards_in_words=True)):
        assert holding_label(held) == "king, 10, 5 of spades; queen, 3 of hearts"


def test_lists_read_as_in_a_sentence():
    assert [listed("ABC"[:count]) for count in range(4)] == ["", "A", "A and B", "A, B and C"]
    assert listed("AB", "or") == "A or B"
