"""Euchre without partners. The last seat deals, so seat 0 is eldest."""

import pytest

from engine.errors import Reason
from engine.games import GAMES
from engine.games.euchre.stats import tally
from tests.engine.euchre_table import HANDS, euchre
from tests.engine.tabletop import after, legal, played_out, playing, refusal

EUCHRE = GAMES["euchre"]
ALL_TRUMPS = "JH JD AH KH QH"
OTHERS = "AS KS QS JS TS", "AC KC QC JC TC"
two_or_three = pytest.mark.parametrize("seats", [2, 3])


@two_or_three
def test_nobody_goes_alone(seats):
    deal = euchre(*HANDS[:seats], partner_goes_alone=True)

    for seat in range(seats):
        assert legal(deal, seat) == {"pass", "order"}
        assert refusal(deal, seat, "order alone") is Reason.NOT_NOW
        deal = after(deal, "pass")
    assert legal(deal, 0) == {"pass", "name C", "name D", "name S"}


@two_or_three
def test_eldest_leads_straight_after_the_discard_and_everybody_plays(seats):
    deal = after(euchre(*HANDS[:seats], defend_alone="always"), "pass", "order", "discard 9H")

    assert deal.awaited == {0}
    deal = playing(deal, *["AS", "QS", "KS"][:seats])
    assert [len(trick.plays) for trick in deal.tricks] == [seats]


@two_or_three
def test_after_a_turned_joker_the_dealer_is_not_asked_to_go_alone(seats):
    deal = after(euchre(*HANDS[:seats], upcard="X", joker=True), "name S", "discard X")

    assert legal(deal, 0) == {f"play {card}" for card in HANDS[0].split()}


@two_or_three
def test_two_rounds_of_passes_end_the_deal(seats):
    assert after(euchre(*HANDS[:seats]), *["pass"] * 2 * seats).scores == (0,) * seats


@pytest.mark.parametrize(("seats", "scores"), [(2, (2, 0)), (3, (3, 0, 0))])
def test_a_march_scores_two_against_one_and_three_against_two(seats, scores):
    deal = after(euchre(ALL_TRUMPS, *OTHERS[: seats - 1]), "order", "discard 9H")

    assert played_out(deal).scores == scores


@pytest.mark.parametrize(("seats", "scores"), [(2, (2, 0)), (3, (2, 0, 2))])
def test_every_opponent_scores_two_for_a_euchre_even_without_a_trick(seats, scores):
    deal = after(euchre(ALL_TRUMPS, *OTHERS[: seats - 1]), "pass", "order", "discard 9H")
    deal = played_out(deal)

    assert deal.scores == scores
    assert [tally(deal, seat).get("euchres") for seat in range(seats)] == [1, None, 1][:seats]


def test_four_tricks_score_one():
    deal = after(euchre("JH JD AH KH 9S", *OTHERS), "order", "discard 9H")

    assert played_out(deal).scores == (1, 0, 0)


def test_tricks_of_both_opponents_count_against_the_maker():
    deal = after(euchre("JH JD 9S 9C TC", OTHERS[0], "AC KC QC JC 9D"), "order", "discard 9H")
    deal = playing(deal, "JH TS 9D", "JD JS JC", "9S AS QC", "KS KC 9C", "QS AC TC")

    assert deal.scores == (0, 2, 2)


@pytest.mark.parametrize(
    ("totals", "ends"), [((10, 10, 4), False), ((11, 10, 4), True), ((9, 8, 8), False)]
)
def test_the_winner_of_three_is_alone_at_the_top(totals, ends):
    assert EUCHRE.ends_match(euchre(*HANDS[:3]), totals) is ends


@two_or_three
def test_no_defence_is_ever_ahead(seats):
    deal = euchre(*HANDS[:seats])

    assert [stage for stage, _ in EUCHRE.prospects(deal.view(seats - 1))] == [
        "round one",
        "discard",
        "round two",
    ]
