"""Anarchy's rule-of-thumb player."""

from random import Random
from statistics import mean

import pytest

from engine.deal import Place
from engine.games import GAMES
from tests.engine.anarchy_table import bidden, laid_out, played

ANARCHY = GAMES["anarchy"]


def choice(deal, seat=0):
    return str(ANARCHY.rule_of_thumb(deal.view(seat), Random(0)))


def holding(hand):
    """Deal four hands, of which seat 0 has this one."""
    rest = [str(card) for card in ANARCHY.pack(4, ANARCHY.rules()) if str(card) not in hand]
    return laid_out(*(" ".join([card, *rest[n::13]]) for n, card in enumerate(hand.split())))


def test_bids_its_strong_suit_and_shorts_on_a_low_hand():
    assert choice(holding("AH KH QH JH TH 9H AS 8S 7C 8C 6D 7D 8D")) == "bid hearts"
    assert choice(holding("2H 3H 4H 2S 3S 4S 2C 3C 4C 2D 3D 4D 5D")) == "bid shorts"


@pytest.mark.parametrize(("bid", "move"), [("hearts", "play KH"), ("spades", "play AS")])
def test_plays_for_its_own_bid(bid, move):
    deal = bidden(holding("KH 4H AS 3S 2C 3C 4C 5C AC 2D 3D 4D AD"), f"{bid} cards cards cards")

    assert choice(deal) == move


def test_goes_after_a_turned_card_that_it_wants_and_dodges_one_that_it_does_not():
    def with_a_diamond_turned(bid):
        return played("AS KS QS JS TS", table="8D 4C", bids=f"{bid} cards cards cards cards")

    deal = with_a_diamond_turned("cards")
    diamonds = [card for card in deal.view(0).hand if card.suit == "D"]

    assert choice(deal) == f"play {diamonds[0]}"
    assert not choice(with_a_diamond_turned("shorts")).endswith("D")


@pytest.mark.parametrize(
    ("place", "quits"),
    [
        pytest.param({"number": 5, "totals": [86, 60, 0, 0]}, True, id="wins after four deals"),
        pytest.param({"number": 5, "totals": [85, 60, 0, 0]}, False, id="would only tie"),
        pytest.param({"number": 4, "totals": [200, 0, 0, 0]}, False, id="too early"),
        pytest.param({"number": 11, "totals": [0, 60, 0, 0]}, False, id="behind"),
        pytest.param({"number": 12, "totals": [0, 60, 0, 0]}, True, id="fed up at last"),
        pytest.param({"number": 12, "totals": [99, 0, 0, 0], "deals": 20}, False, id="deals"),
        pytest.param({"number": 12, "totals": [99, 0, 0, 0], "length": 20}, False, id="fixed"),
    ],
)
def test_when_it_quits(place, quits):
    assert (choice(laid_out(**place)) == "quit") is quits


@pytest.mark.parametrize(("seats", "rules"), [(4, {}), (5, {"bomb": True, "gambling": True})])
def test_clearly_beats_random_play(seats, rules):
    rng, margins = Random(0), []
    for _ in range(200):
        deal = ANARCHY.start(ANARCHY.shuffle(ANARCHY.rules(rules), 0, Place(1, (0,) * seats), rng))
        while deal.awaited:
            seat = min(deal.awaited)
            move = (
                rng.choice(deal.legal(seat)) if seat else ANARCHY.rule_of_thumb(deal.view(0), rng)
            )
            deal, _ = deal.apply(seat, move)
        margins.append(deal.scores[0] - mean(deal.scores[1:]))

    assert mean(margins) > 4
