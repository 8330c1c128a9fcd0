"""What players read at a table of Euchre."""

from bot.present.games.euchre import PRESENTER
from engine.early import LOWEST
from engine.games import GAMES
from engine.games.euchre.bidding import ALONE
from tests.engine.tabletop import after, dealt
from tests.present.telling import Teller, played_out, plays

tell = Teller(PRESENTER)
HANDS = ("JH AH KH AS 9C", "JD AD QS TS KC", "QH TH KS TC 9D", "JS 9S AC QC KD")


def euchre(upcard="9H", defend_alone="never", **rules):
    return dealt("euchre", *HANDS, dealer=3, table=upcard, defend_alone=defend_alone, **rules)


def ordered(**rules):
    return after(euchre(**rules), "order", "discard 9S")


def test_round_one_says_who_would_get_the_upcard_and_counts_the_left_bower():
    assert "Your opponent Dan would get the 9♥" in tell.question(euchre())
    partner = tell.question(after(euchre(), "pass")).splitlines()
    assert "Your partner would get the 9♥" in partner[0]
    assert partner[1:3] == [
        "Your trumps in ♥ hearts: J♦",
        "-# The J♦ would be a trump too: the left bower.",
    ]
    assert tell.labels(after(euchre(), *["pass"] * 3)) == ["Pass", "Pick up", "Pick up alone"]


def test_stuck_dealer_is_told_so_and_sees_the_trumps_of_each_suit():
    deal = after(euchre(stick_the_dealer=True), *["pass"] * 7)

    assert tell.situation(deal) == [
        "Dan dealt, and the 9♥ was turned down.",
        "Round 1: everybody passed.",
        "Round 2: Ann, Bob and Cat passed.",
    ]
    assert "Your trumps in ♣ clubs: J♠ A♣ Q♣" in tell.question(deal)
    assert PRESENTER.task(deal.view(None)) == "to call trump"
    assert "stick the dealer" in tell.why_not(deal, "pass")


def test_table_shows_trumps_and_tricks_and_the_discard_to_the_dealer_alone():
    deal = after(ordered(), *plays("JH JD QH 9H AS"))

    assert tell.situation(deal) == [
        "Trump: **♥ hearts** · Ann's call",
        "-# Top trumps, in order: J♥ J♦ A♥",
        "-# Dan dealt and took the 9♥.",
        "Tricks: Ann & Cat **1** (need 3)\nAgainst: Bob & Dan **0**",
        "-# Last trick, to Ann: Ann **J♥** · Bob **J♦** · Cat **Q♥** · Dan **9♥**",
        "Trick 2: Ann **A♠**",
    ]
    assert "-# You dealt, took the 9♥ and discarded the 9♠." in tell.situation(deal, seat=3)


def test_refusal_and_trick_explain_the_left_bower():
    deal = after(ordered(), "play AH")
    bower = "The J♦ is the left bower: it counts among the hearts now, above the Ace."

    assert tell.why_not(deal, "play AD") == (
        "You cannot play the A♦. The suit led is hearts, and you must follow suit while you "
        f"hold J♦. {bower}"
    )
    assert tell.why(after(deal, *plays("JD QH 9H"))) == (
        f"Trump was led, and Bob won with the highest played, the J♦. {bower}"
    )


def test_going_alone_asks_once_more_and_is_announced():
    assert list(tell.cautions(euchre())) == ["order alone"]
    assert tell.news(euchre(), "order alone") == [
        "Ann ordered up the 9♥: trump is **♥ hearts**. Ann goes **alone**; Cat sits out."
    ]


def test_defence_is_news_only_when_somebody_goes_alone():
    deal = ordered(defend_alone="always")

    assert tell.news(deal, "alone") == tell.news(deal, "together", "together") == []
    assert tell.news(deal, "together", "alone") == ["Dan defends **alone**; Bob sits out."]
    assert "so Bob, at the caller's left" in tell.news(deal, "alone", "alone")[0]


def test_turned_joker_is_called_blind():
    deal = euchre("X", joker=True)

    assert "before you see your hand" in tell.question(deal)
    assert tell.labels(after(deal, "name S", "discard KD")) == ["Play together", "Go alone"]


def test_reckoning_gives_the_tricks_and_the_points():
    tricks = "JH JD QH 9H  AH AD TH KD  AS TS KS JS  KH QS 9D QC  9C KC TC AC"
    euchred = played_out(after(euchre(), "pass", "order alone"))

    assert tell.reckoning(after(ordered(), *plays(tricks))) == [
        "Ann called ♥ hearts, and their side took 4 tricks.",
        "**Made: 1 point** to Ann & Cat.",
    ]
    assert euchred.scores == (2, 0, 2, 0)
    assert tell.reckoning(euchred)[1] == "**Euchred: 2 points** to Ann & Cat."
    assert "nobody scores" in tell.reckoning(after(euchre(), *["pass"] * 8))[0]


def test_early_decisions_are_worded_for_their_own_stage():
    view = euchre(defend_alone="always").view(3)
    menus = {
        PRESENTER.stage_title(view, stage): PRESENTER.queued_label(view, stage, moves[1])
        for stage, moves in GAMES["euchre"].prospects(view)
    }

    assert menus["If it comes to you in round one…"] == "Pick up"
    assert menus["If it comes to you in round two…"] == "♣ Clubs"
    assert menus["If the other side calls…"] == "Defend alone"
    assert PRESENTER.caution(view, ALONE).startswith("Defend alone?")
    assert PRESENTER.stage_title(view, "trick 3") == "Your card for trick 3"
    assert PRESENTER.queued_label(view, "trick 3", LOWEST) == "Lowest of the suit led"
