"""The rules of Minimisère, deal by deal. The last seat deals, so seat 0 is eldest."""

import pytest

from engine.errors import BadInput, Reason
from engine.games import GAMES
from engine.games.minimisere.deal import MinimisereReason
from tests.engine.tabletop import advice, after, dealt, legal, played_out, playing, refusal

MINIMISERE = GAMES["minimisere"]
FIVE = ("X 2S AH KH QD", "AS KS 2H TC JD", "QS QH AC KC AD", "JS JH QC 2C KD", "TS TH JC TD 2D")
FOUR = ("2S X AH KH QD", "JS 2H AC KC AD", "QS AS QH QC KD", "JH JC 2C JD 2D")
# Seat 0 has five winners.
SURE = ("AS AH AC AD X", "KS KH KC KD 2S", "QS QH QC QD 2H", "JS JH JC JD 2C", "TS TH TC TD 2D")


def minimisere(hands=FIVE, **setup):
    return dealt("minimisere", *hands, dealer=len(hands) - 1, **setup)


@pytest.mark.parametrize(
    ("seats", "ranks", "jokers", "size"),
    [(4, "AKQJ2", 1, 21), (5, "AKQJT2", 1, 25), (6, "AKQJT92", 2, 30), (7, "AKQJT9872", 0, 36)],
)
def test_packs(seats, ranks, jokers, size):
    pack = [str(card) for card in MINIMISERE.pack(seats, MINIMISERE.rules())]

    assert {card[0] for card in pack if card != "X"} == set(ranks)
    assert (pack.count("X"), len(pack)) == (jokers, size)


def test_highest_of_the_suit_led_wins_and_a_deuce_that_follows_is_lowest():
    assert playing(minimisere(), "QD JD AD KD 2D").awaited == {2}


def test_led_deuce_wins_and_has_to_be_followed():
    deal = playing(minimisere(), "2S")

    assert legal(deal, 1) == {"play AS", "play KS", "bid five"}
    assert playing(deal, "AS QS JS TS").awaited == {0}


def test_led_joker_wins_and_the_others_play_what_they_like():
    assert playing(minimisere(), "X AS AC KD 2D").awaited == {0}


def test_joker_is_for_one_who_cannot_follow_and_loses():
    deal = playing(minimisere(), "QD JD AD KD TD")

    assert refusal(playing(deal, "QH JH TH"), 0, "play X") is Reason.MUST_FOLLOW_SUIT
    assert playing(deal, "KC 2C JC X TC").awaited == {2}


def test_two_jokers_are_one_move_and_only_the_led_one_wins():
    others = ("AH KH QH JH TH", "AC KC QC JC TC", "AD KD QD JD TD", "9H 9C 9D 2H 2C")
    both = minimisere(("X X AS KS QS", "JS TS 9S 2S 2D", *others))
    apart = minimisere(("X JS AS KS QS", "X TS 9S 2S 2D", *others))

    assert [str(move) for move in both.legal(0)].count("play X") == 1
    assert playing(apart, "X X AH AC AD 2H").awaited == {0}


def test_eldest_follows_the_faced_card_and_its_deuce_has_no_power():
    deal = minimisere(FOUR, table="KS")

    assert legal(deal, 0) == {"play 2S", "bid five"}
    assert playing(deal, "2S JS AS JH").awaited == {2}


def test_faced_card_wins_nothing_and_leads_to_the_first_trick_only():
    deal = playing(minimisere(FOUR, table="KS"), "2S JS QS JH")

    assert deal.awaited == {2}
    assert len(deal.legal(2)) == 4


def test_eldests_joker_loses_to_the_faced_suit():
    hands = ("JH X AH KH QD", *FOUR[1:3], "2S JC 2C JD 2D")

    assert playing(minimisere(hands, table="KS"), "X JS QS 2S").awaited == {2}


@pytest.mark.parametrize("card", ["AS", "2S", "X"])
def test_faced_card_is_never_an_ace_a_deuce_or_a_joker(card):
    with pytest.raises(BadInput, match="never an Ace"):
        minimisere([hand.replace(card, "KS") for hand in FOUR], table=card)


def test_bid_is_made_once_on_ones_own_turn_in_the_first_trick():
    deal = after(minimisere(), "bid five")

    assert deal.awaited == {0}
    assert deal.view(None).detail.bidders == (0,)
    assert refusal(deal, 0, "bid five") is MinimisereReason.ALREADY_BID
    assert refusal(deal, 1, "bid five") is Reason.OUT_OF_TURN
    late = playing(minimisere(), "QD JD AD KD 2D")
    assert refusal(late, 2, "bid five") is MinimisereReason.TOO_LATE_TO_BID


def test_five_tricks_without_a_bid_score_nothing_and_no_trick_five():
    assert played_out(minimisere(SURE)).scores == (0, 5, 5, 5, 5)


@pytest.mark.parametrize(
    ("last_two", "scores"),
    [
        (("X 2S QC KD TD", "QD JD AD 2C 2D"), (8, 5, 1, 5, 5)),
        (("QD JD AD KD TD", "QC 2C 2D X 2S"), (6, 5, 2, 5, 5)),
    ],
)
def test_points_for_one_to_four_tricks(last_two, scores):
    hands = ("AS AH AC X QD", "KS KH KC 2S JD", "QS QH QC JC AD", "JS JH TC 2C KD")
    deal = minimisere((*hands, "TS TH 2H TD 2D"))

    deal = playing(deal, "AS KS QS JS TS", "AH KH QH JH TH", "AC KC JC TC 2H", *last_two)

    assert deal.scores == scores


def test_bidder_who_takes_all_five_scores_ten_even_against_another_bidder():
    deal = after(minimisere(SURE), "bid five", "play AS", "bid five")

    assert played_out(deal).scores == (10, 0, 0, 0, 0)


def test_deal_ends_with_the_trick_that_beats_the_last_bidder():
    deal = after(minimisere(), "bid five", "play 2S", "bid five")
    deal = playing(deal, "AS QS JS TS")
    assert deal.scores is None

    assert playing(deal, "QD JD AD KD 2D").scores == (0, 0, 5, 5, 5)


def test_beaten_bid_is_settled_in_mid_trick_unless_somebody_may_still_bid():
    bid = after(minimisere(), "bid five")

    assert not playing(bid, "QD JD AD").is_settled
    assert not playing(bid, "2S KS QS JS TS", "QD JD").is_settled
    assert playing(bid, "2S KS QS JS TS", "QD JD AD").is_settled


@pytest.mark.parametrize(
    ("totals", "ends"),
    [((24, 0, 0, 0, 0), False), ((25, 24, 0, 0, 0), True), ((27, 27, 26, 0, 0), False)],
)
def test_game_ends_at_the_target_unless_the_highest_total_is_shared(totals, ends):
    assert MINIMISERE.ends_match(minimisere(), totals) is ends


def test_rule_of_thumb_bids_five_on_five_winners_only_and_then_takes_them():
    assert advice("minimisere", minimisere()) != "bid five"

    deal = minimisere(SURE)
    while deal.awaited:
        deal = after(deal, advice("minimisere", deal))
    assert deal.scores == (10, 0, 0, 0, 0)


def test_rule_of_thumb_ducks_with_a_weak_hand():
    hands = ("QS AH AC AD X", "KS JS TH TC TD", "AS QH QC QD 2H", "KH JH JC JD 2C")
    deal = playing(minimisere((*hands, "TS KC KD 2S 2D")), "QS")

    assert advice("minimisere", deal) == "play JS"
