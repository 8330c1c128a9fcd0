"""The rule-of-thumb players against random play, and Euchre's at the table."""

from random import Random
from statistics import mean, stdev

import pytest

from engine.deal import Place
from engine.games import GAMES
from tests.engine.euchre_table import ALL_PASS, euchre, hearts_ordered
from tests.engine.tabletop import advice, after, playing

STRONG = ("JH JD AH KH AS", "AC KC QC JC TC", "9S TS JS QS KS", "AD KD QD TD 9D")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_clearly_beats_random_play(game):
    rng, seats, margins = Random(0), game.usual_seats, []
    side = game.sides(seats)[0]
    for number in range(300):
        deal = game.start(game.shuffle(game.rules(), number % seats, Place(1, (0,) * seats), rng))
        while deal.awaited:
            seat = min(deal.awaited)
            if seat in side:
                move = game.rule_of_thumb(deal.view(seat), rng)
            else:
                move = rng.choice(deal.legal(seat))
            deal, _ = deal.apply(seat, move)
        others = (points for seat, points in enumerate(deal.scores) if seat not in side)
        margins.append(deal.scores[0] - mean(others))

    standard_error = stdev(margins) / len(margins) ** 0.5
    assert mean(margins) > 4 * standard_error


def test_euchre_orders_on_good_trumps_and_passes_without():
    assert advice("euchre", euchre()).startswith("order")
    assert advice("euchre", after(euchre(*STRONG), "pass")) == "pass"


@pytest.mark.parametrize(("points", "alone"), [(7, " alone"), (8, ""), (9, "")])
def test_euchre_keeps_its_partner_in_when_two_points_win(points, alone):
    totals = (points, 0, points, 0)
    turned_down = after(euchre(*STRONG, upcard="9C", totals=totals), *ALL_PASS)

    assert advice("euchre", euchre(*STRONG, totals=totals)) == f"order{alone}"
    assert advice("euchre", turned_down) == f"name H{alone}"


def test_euchre_goes_alone_on_any_total_in_a_match_of_fixed_length():
    assert advice("euchre", euchre(*STRONG, totals=(9, 0, 9, 0), length=8)) == "order alone"


def test_euchre_names_its_best_suit_when_stuck():
    hands = ("JH JD AH KH AS", "AC KC JC AD KD", "TS JS QS KS QD", "QC TC 9C 9S 9D")
    deal = after(euchre(*hands, stick_the_dealer=True), *ALL_PASS, "pass", "pass", "pass")

    assert advice("euchre", deal) == "name C"


def test_euchre_draws_trumps_as_maker():
    assert advice("euchre", hearts_ordered()) == "play JH"


def test_euchre_does_not_trump_its_partners_ace():
    deal = hearts_ordered("AS KS QS JS TS", "9S AC KC QC JC", "JH AH KH TC 9D", "AD KD QD JD TD")

    assert advice("euchre", playing(deal, "AS 9S")) in {"play TC", "play 9D"}


def test_euchre_follows_suit_with_the_left_bower_only_when_trumps_are_led():
    hands = ("AC AS KS QS TS", "JC 9C AH KH QH", "AD KD QD JD TD", "KC QC TC JH TH")
    deal = after(euchre(*hands, upcard="9S", defend_alone="never"), "order", "discard 9S")

    assert advice("euchre", playing(deal, "AC")) == "play 9C"
    assert advice("euchre", playing(deal, "AS")) == "play JC"
