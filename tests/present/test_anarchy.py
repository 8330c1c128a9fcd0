"""What players read at a table of Anarchy."""

import pytest

from bot.present.games.anarchy import PRESENTER
from engine.games.anarchy.scoring import Bid
from tests.engine.anarchy_table import bidden, laid_out, played
from tests.engine.tabletop import after
from tests.present.telling import Teller, plays

tell = Teller(PRESENTER)


def test_bid_question_prices_the_bids_on_offer_and_no_other():
    full = tell.question(laid_out(gambling=True, number=2)).lower()
    plain = tell.question(laid_out()).lower()

    assert all(f"**{bid}**" in full for bid in ["a suit", *list(Bid)[4:], "quit"])
    assert "**shorts**: 5 for each card fewer than 13 won" in plain
    assert "voids" not in plain
    assert "quit" not in plain


def test_bid_question_follows_the_long_pack():
    question = tell.question(laid_out(seats=5, gambling=True, long_pack=True))

    assert all(words in question for words in ("fewer than 12", "J and 12", "J 13 to A 16"))


def test_bids_are_posted_together():
    assert tell.news(laid_out(), "bid reds") == []
    assert tell.news(laid_out(), "bid reds", "bid best", "bid reds", "bid shorts") == [
        "**Bids:** Ann **Reds** · Bob **Best** · Cat **Reds** · Dan **Shorts**"
    ]


def test_trick_is_posted_once_with_who_took_what_and_why():
    assert tell.news(bidden(laid_out("KS 4S 9H 3D")), *plays("KS 4S 9H 3D")) == [
        "**Trick 1**: Ann **K♠** · Bob **4♠** · Cat **9♥** · Dan **3♦**\n"
        "- Ann took K♠ 4♠ (highest in spades)\n"
        "- Cat took 9♥ 3♦ (highest odd card)"
    ]


def test_table_shows_bids_winnings_scores_and_the_cards_face_up():
    bids = "spades shorts voids downers fivers"
    deal = played("KS 4S 9H 3D 2D", bids=bids, table="7C 8H 4C", bomb=True, gambling=True)

    assert tell.situation(deal) == [
        "Ann bid Spades: **8**",
        "-# Won 2: ♠K 4",
        "Bob bid Shorts: **50**",
        "Cat bid Voids: **75**",
        "-# Won 1: ♥9",
        "Dan bid Downers: **5**",
        "-# Won 2: ♦3 2",
        "Eve bid Fivers: **0**",
        "Faced: **7♣**, which the Joker plays as",
        "Turned: **8♥**, for the highest in hearts",
        "-# 1 card to be turned up",
    ]
    assert "The 9♥ was the only card alone in its suit, so Cat kept it." in tell.why(deal)


def test_turned_joker_shows_as_the_faced_card_with_the_bomb():
    lines = tell.situation(played("AS KS QS JS TS", table="5H X 4C", bomb=True))

    assert "Turned: **5♥** and the bomb, for the highest in hearts" in lines
    assert not any(line.startswith("Faced") for line in lines)


def test_only_the_anarchist_is_told_about_the_joker():
    deal = bidden(laid_out("X 4H 4C KD", table="9S", bomb=True))

    assert "Your Joker plays as the 9♠" in tell.question(deal, seat=0)
    assert "Joker" not in tell.question(deal, seat=1)


def test_why_explains_the_bomb_and_a_tie():
    assert tell.why(played("X 4H 4C KD", table="9S", bomb=True)).splitlines() == [
        "Ann threw the Joker, so the faced 9♠ took its place and **low beat high**.",
        "4♥, 4♣, 9♠ and K♦ were odd, each alone in its suit. "
        "4♥ and 4♣ tied, and no odd card beat them, so each went back to its player.",
        "Ann won the **bomb**, which counts as any one card.",
    ]


def test_trick_with_the_joker_goes_to_the_lowest():
    deal = played("X 4S 4C KD", table="9S", bomb=True)

    assert "The lowest, the 4♠, won them for Bob." in tell.why(deal)
    assert "The lowest, the 4♣, won them for Cat." in tell.why(deal)


@pytest.mark.parametrize(
    ("bids", "sums"),
    [
        (
            "best shorts fivers reds",
            [
                "Ann bid Best: 13 in the longest suit × 3 = **39**",
                "Bob bid Shorts: 12 cards short × 5 = **60**",
                "Cat bid Fivers: lowest card 2 × 5 = **10**",
                "Dan bid Reds: 2 cards × 2 = **4**",
            ],
        ),
        (
            "doubles voids spades downers",
            [
                "Ann bid Doubles: equally many in 3 suits = **30**",
                "Bob bid Voids: 3 missing suits × 25 = **75**",
                "Cat bid Spades: no card that counts = **0**",
                "Dan bid Downers: 2 + 5 = **7**",
            ],
        ),
    ],
)
def test_reckoning_shows_each_sum(bids, sums):
    tricks = [
        " ".join(rank + suit for rank in ranks)
        for suit in "SHCD"
        for ranks in ("AKQJ", "T987", "6543")
    ]
    deal = played(*tricks, "2S 2H 2C X", table="2D", bids=bids, bomb=True, gambling=True)

    lines = tell.reckoning(deal)

    assert [line for line in lines if not line.startswith("-#")] == sums
    assert lines[-2] == "-# Won 2: ♦2 · bomb"
    assert lines[-1].startswith("-# The bomb counts as the")


def test_only_quitting_asks_once_more():
    cautions = tell.cautions(laid_out(number=3, totals=[70, 50, 10, 0]))

    assert list(cautions) == ["quit"]
    assert "finish on 45, and the best of the others has 50" in cautions["quit"]


def test_deals_that_are_not_played_say_why():
    quitted = after(laid_out(number=2), "quit", "bid reds", "quit", "bid best")
    faced = laid_out(number=2, table="X", bomb=True)

    for deal, words in ((quitted, "Ann and Cat quit, for **−25** each"), (faced, "**Joker**")):
        assert words in tell.situation(deal)[0]
        assert words in tell.reckoning(deal)[0]


@pytest.mark.parametrize(
    ("place", "move", "words"),
    [
        ({}, "quit", "before the second deal"),
        ({"number": 2, "length": 4}, "quit", "fixed length"),
        ({}, "bid voids", "gambling"),
    ],
)
def test_refusals_give_the_rule(place, move, words):
    assert words in tell.why_not(laid_out(**place), move)
