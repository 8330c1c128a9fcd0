"""A game that brings no sketch and no tuned numbers is searched all the same."""

from dataclasses import replace
from random import Random

import pytest

from engine.games import GAMES
from engine.players import choose
from engine.players.coach import advise
from engine.players.motives import Motive
from engine.players.rehearsal import Rehearsal
from tests.engine.players.positions import AMERICAN, played, seated_moments, to_move
from tests.engine.random_deals import random_history


def as_newcomer(knowledge):
    newcomer = type("Newcomer", (type(knowledge.game),), {"key": "newcomer"})
    return replace(knowledge, game=newcomer())


@pytest.mark.parametrize("key", GAMES)
def test_imagined_deals_look_to_the_seat_just_like_the_real_one(key):
    game, found = GAMES[key], []
    for seed in range(8):
        rng = Random(seed)
        for knowledge, _ in seated_moments(random_history(game, game.usual_seats, rng), rng, 2):
            model = Rehearsal(knowledge, rng)
            deal = model.imagine() or model.imagine()
            found.append(deal is not None)
            if deal:
                view = deal.view(knowledge.seat)
                assert replace(view, legal=()) == replace(knowledge.view, legal=())
            assert choose(as_newcomer(knowledge), "good", seed) in knowledge.view.legal
    # The rules of thumb cannot retrace every exchange of cards at Squint.
    assert sum(found) >= (6 if key == "squint" else 13)


def test_the_search_sees_that_five_sure_tricks_are_worth_four_points():
    hands = ("JH JD AH KH QH", "9C TC QS KS 9D", "AS TH TS QC AD", "JS 9S KC KD AC")
    advice = advise(as_newcomer(to_move(played("euchre", hands, **AMERICAN))), 0)
    assert (str(advice.best), advice.estimates[0].value) == ("order alone", 4)


def test_a_hint_admits_it_when_no_layout_is_found():
    game = GAMES["squint"]
    for seed in range(30):
        rng = Random(seed)
        for knowledge, _ in seated_moments(random_history(game, 5, rng), rng, 1):
            if len(knowledge.view.legal) > 1 and not Rehearsal(knowledge, rng).imagine():
                advice = advise(as_newcomer(knowledge), 0)
                if not any(estimate.value for estimate in advice.estimates):
                    assert advice.why.motive is Motive.UNTRIED
                    return
    pytest.fail("every position was retraced")
