"""What players read at a table of Minimisère."""

from bot.present.games.minimisere import PRESENTER
from tests.engine.tabletop import after, dealt
from tests.present.telling import Teller, played_out, plays

tell = Teller(PRESENTER)


def five():
    hands = ("AS AH 2C 2D X", "KS KH AC AD 2S", "QS QH KC KD 2H", "JS JH QC QD TD")
    return dealt("minimisere", *hands, "TS TH JC JD TC", dealer=4)


def four():
    hands = ("2S AH KH QH X", "JS AC KC QC JC", "AS AD KD QD JD", "QS JH 2H 2C 2D")
    return dealt("minimisere", *hands, dealer=3, table="KS")


def test_table_shows_what_tricks_are_worth():
    assert tell.situation(after(five(), *plays("AS KS QS JS TS")))[:3] == [
        "-# No trump. Suits run A K Q J 10 2, and there is 1 Joker.",
        "Ann: 1 trick, worth **1**",
        "Bob, Cat, Dan and Eve: 0 tricks, worth **5**",
    ]


def test_question_prices_the_trick_only_for_somebody_who_can_take_it():
    assert "Taking this one makes it **1**" in tell.question(five())
    beaten = tell.question(after(five(), "play 2C"))

    assert "The 2♣ was led and wins, but you must follow suit." in beaten
    assert "You stay on 0 tricks, worth **5**." in beaten
    assert "bid five" not in beaten


def test_bid_of_five_asks_once_more_and_warns_when_it_is_hopeless():
    assert list(tell.cautions(five())) == ["bid five"]
    assert "you score 10" in tell.cautions(five())["bid five"]
    assert "cannot win this trick" in tell.cautions(after(five(), "play AS"))["bid five"]


def test_bid_of_five_changes_everybodys_aim():
    deal = after(five(), "bid five")

    assert tell.news(five(), "bid five") == ["Ann **bid five**, and needs every trick."]
    assert "you need every trick for 10" in tell.question(deal)
    assert "You score 5 if Ann loses a trick" in tell.question(after(deal, "play AS"))
    assert "already" in tell.why_not(deal, "bid five")


def test_why_explains_a_led_deuce_and_a_led_joker():
    assert tell.why(after(five(), *plays("2C AC KC QC JC"))).startswith("Ann led the 2♣, and")
    assert tell.why(after(five(), *plays("X AC KD QC TS"))).startswith("Ann led a Joker, and")


def test_faced_card_leads_and_takes_the_power_from_eldests_deuce():
    assert "The faced **K♠** leads, but cannot win." in tell.situation(four())
    assert tell.why_not(four(), "play X").endswith(
        "The faced K♠ is the lead. A Joker may be led, or thrown when you cannot follow."
    )
    assert tell.why(after(four(), *plays("2S JS AS QS"))) == (
        "The faced K♠ led spades, but cannot win. Cat won with the A♠, the highest of that suit "
        "from a hand. A Deuce or a Joker has its power only when it is led."
    )


def test_reckoning_of_all_five_with_a_bid_and_without():
    assert tell.reckoning(played_out(after(five(), "bid five"))) == [
        "Ann bid five and took all five, worth **10**. Nobody else scores."
    ]
    assert tell.reckoning(played_out(five())) == [
        "Ann: 5 tricks, worth **0**",
        "Bob, Cat, Dan and Eve: 0 tricks, worth **5**",
        "-# All five tricks score only after a bid of five.",
    ]


def test_reckoning_of_a_failed_bid():
    assert tell.reckoning(after(four(), "bid five", *plays("2S JS AS QS"))) == [
        "Ann bid five but lost trick 1: **0**",
        "Bob, Cat and Dan: **5** for the failed bid",
    ]
