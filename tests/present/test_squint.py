"""What players read at a table of Squint."""

import pytest

from bot.present.games.squint import PRESENTER
from tests.engine.tabletop import after, dealt
from tests.present.telling import Teller, played_out, plays

tell = Teller(PRESENTER)
# Ann, who is eldest, holds the top of every suit and takes every trick that she is allowed to.
HANDS = (
    "AS KS QS AH KH QH AC KC AD KD",
    "JS TS 9S JH TH 9H QC JC QD JD",
    "8S 7S 8H 7H TC 9C 8C TD 9D 8D",
    "6S 5S 6H 5H 7C 6C 5C 7D 6D 5D",
    "4S 3S 2S 4H 3H 2H 4C 3C 4D 3D",
)
SOLO, DUO, THREE_ONE_ONE = "AS JH 8H 6H 4H", "AS JS 8H 6H 4H", "AS JS 8S 6H 4C"


def squint(**rules):
    return dealt("squint", *HANDS, dealer=4, table="2C 2D", **rules)


def shows(cards):
    return [f"show {card}" for card in cards.split()]


def shown(cards, **rules):
    return after(squint(**rules), *shows(cards))


def nolo():
    """Diamonds are the penalty suit, and the squint has gone round to the dealer."""
    return after(shown(THREE_ONE_ONE), *["discard 2C", "discard 2D"] * 4)


def test_question_lists_the_contracts_of_this_table():
    usual = tell.question(squint())
    other = tell.question(squint(trio=True, four_nolo=True))

    assert "- 4+1 or 2+2+1: the odd one out plays a **solo**" in usual
    assert "- 3+1+1 or all alike: a **nolo**" in usual
    assert "trio" not in usual
    assert "- 2+2+1: the odd" in other
    assert "- 3+1+1: the three are a **trio**" in other
    assert "- 4+1 or all alike: a **nolo**" in other


@pytest.mark.parametrize(
    ("cards", "rules", "contract", "sides", "cause"),
    [
        (SOLO, {}, "**Solo**", "Ann plays alone", "4+1, and the odd one out showed spades"),
        (DUO, {}, "**Duo**", "Ann and Bob play", "3+2, and the pair showed spades"),
        (THREE_ONE_ONE, {}, "**Nolo**", "from Ann to the dealer, Eve", "nobody showed diamonds"),
        (THREE_ONE_ONE, {"trio": True}, "**Trio**", "Cat, Bob and Ann", "three showed spades"),
        (SOLO, {"four_nolo": True}, "**Nolo**", "No sides", "Four showed hearts"),
        ("AS JS 8S 6S 4S", {}, "**Nolo**", "No sides", "All five showed spades"),
    ],
)
def test_cards_are_shown_with_their_contract_and_why(cards, rules, contract, sides, cause):
    [news] = tell.news(squint(**rules), *shows(cards))
    lines = news.splitlines()

    assert lines[0].startswith("Shown: Ann **A♠** · Bob **J")
    assert lines[1].startswith(contract)
    assert sides in lines[2]
    assert cause in lines[3]


def test_announcing_without_the_squint_asks_once_more():
    deal = shown(SOLO)
    exchanged = after(deal, "squint", "discard 2C", "discard 2D")

    assert tell.labels(deal) == ["Take squint", "Trump ×2", "Misère ×2"]
    assert list(tell.cautions(deal)) == ["trumps", "misere"]
    assert tell.labels(exchanged) == ["Trump", "Misère"]
    assert tell.cautions(exchanged) == {}


def test_only_the_taker_reads_of_the_squint_and_the_discard():
    deal = after(shown(SOLO), "squint", "discard 2C")

    assert tell.question(deal).startswith("You picked up **2♣ 2♦**. Discard one more card.")
    assert "-# You discarded 2♣." in tell.situation(deal, seat=0)
    assert "2♣" not in "".join(tell.situation(deal, seat=1) + tell.situation(deal))


def test_dealer_of_a_nolo_is_told_to_keep_the_penalty_suit():
    assert "As the dealer you must keep your diamonds." in tell.question(nolo())
    assert "must keep your diamonds, the penalty suit" in tell.why_not(nolo(), "discard 2D")


def test_nolo_counts_clean_tricks_and_penalty_cards():
    deal = after(nolo(), "discard 2C", "discard 2S", *plays("AS JS 8S 6S 4S  AD QD TD 7D"))

    assert tell.news(deal, "play 4D")[0].endswith("\n-# Spoilt by 5 penalty cards.")
    assert tell.situation(after(deal, "play 4D"))[2:5] == [
        "Ann: **1** clean of 2, 5 penalty cards",
        "No trick: Bob, Cat, Dan and Eve",
        "-# Penalty cards unplayed: ♦K J 9 8 6 5 3 2",
    ]


def test_reckoning_of_a_sweep():
    deal = played_out(after(nolo(), "discard 2C", "discard 2S"))

    assert tell.reckoning(deal)[1] == "Ann took all 13 penalty cards and every trick: **100**."


def test_reckoning_of_a_doubled_solo_and_a_lost_misere():
    assert tell.reckoning(played_out(after(shown(SOLO), "trumps"))) == [
        "**Solo made** in ♠ spades: Ann took 11, the best opponent 0.",
        "Ann scores **110**.",
        "-# 11 tricks × 5. Doubled for playing without the squint.",
    ]
    assert tell.reckoning(played_out(after(shown(SOLO), "misere")))[:2] == [
        "**Misère lost:** Ann took trick 1.",
        "Bob, Cat, Dan and Eve score **50** each.",
    ]


def test_duo_is_counted_by_sides_and_the_last_trick_twice():
    deal = played_out(after(shown(DUO), "discard 2C", "discard 2D"))

    assert "Duo's tricks: Ann and Bob **11** (need 6 of 11)" in tell.situation(deal)
    assert tell.why(deal).endswith("The last trick counts as two.")
    assert tell.reckoning(deal)[1:] == ["Ann and Bob score **110** each.", "-# 11 tricks × 10."]
