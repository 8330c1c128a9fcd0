"""The rule-of-thumb players against random play, and Euchre's at the table."""

from random import Random
from statistics import mean, stdev

import pytest

from engine.deal import Place
from engine.games import GAMES
from tests.engine.euchre_table import ALL_PASS, euchre, hearts_ordered
from tests.engine.tabletop import advice, after, dealt, playing

STRONG = ("JH JD AH KH AS", "AC KC QC JC TC", "9S TS JS QS KS", "AD KD QD TD 9D")


def short_handed(*hands, upcard="9H", **setup):
    return dealt("euchre", *hands, dealer=len(hands) - 1, table=upcard, **setup)


@pytest.mark.parametrize(
    ("key", "seats"),
    [*((key, game.usual_seats) for key, game in GAMES.items()), ("euchre", 2), ("euchre", 3)],
)
def test_clearly_beats_random_play(key, seats):
    game, rng, margins = GAMES[key], Random(0), []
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


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_euchre_moves_legally_under_any_mix_of_options(seats):
    game, rng = GAMES["euchre"], Random(seats)
    for _ in range(300):
        mix = {o.key: rng.choice(o.choices or (False, True)) for o in game.options if not o.bounds}
        deal = game.start(game.shuffle(game.rules(mix), 0, Place(1, (0,) * seats), rng))
        while deal.awaited:
            seat = min(deal.awaited)
            move = game.rule_of_thumb(deal.view(seat), rng)
            assert move in deal.legal(seat)
            deal, _ = deal.apply(seat, rng.choice((move, deal.legal(seat)[0])))


def test_euchre_asks_for_a_redeal_of_a_farmers_hand():
    deal = short_handed("9S TS 9C TC 9D", "JH JD AH KH AS", farmers_hand=True, going_under=True)

    assert advice("euchre", deal) == "redeal"


def test_euchre_goes_under_and_keeps_the_ten_of_the_turned_suit():
    deal = short_handed("TH TS TC TD KS", "JH JD AH KH AS", upcard="9H QC QD QS", going_under=True)
    for _ in range(4):
        deal = after(deal, advice("euchre", deal))

    assert set(map(str, deal.hands[0])) == {"TH", "KS", "QC", "QD", "QS"}


def test_euchre_calls_no_trump_on_aces():
    deal = short_handed("AH AS AC KH 9D", "JH JD QH KS QS", no_trump=True)

    assert advice("euchre", after(deal, "pass", "pass")) == "notrump"


def test_euchre_goes_alone_for_a_lead_of_two():
    assert advice("euchre", euchre(*STRONG, totals=(8, 9, 8, 9), win_by_two=True)) == "order alone"


def test_euchre_does_not_trump_the_ace_of_the_other_defender():
    deal = short_handed("AS KS QS JS TS", "JH AH KH 9S 9C", "QH TH AC KC 9D")
    deal = playing(after(deal, "pass", "order", "discard 9H"), "AS 9S")

    assert advice("euchre", deal) == "play 9D"
