"""Matches: the race to a target, a fixed length, and several deals live at once."""

from random import Random

import pytest

from engine.errors import BadInput, IllegalMove, Reason
from engine.games import GAMES
from engine.games.euchre.bidding import PASS, REDEAL
from engine.match import Match, Terms
from tests.engine.euchre_table import poor, stack


def terms(key="euchre", seats=4, length=None, at_once=1, **rules):
    return Terms(GAMES[key], GAMES[key].rules(rules), seats, length, at_once)


def begun(**agreed):
    return Match.begin(terms(**agreed), Random(0)).match


def finished(match, number, move=None):
    """Play one deal out: by the rule of thumb, or with the same move throughout."""
    rng = Random(number)
    while number in match.live:
        seat = min(match.live[number].deal.awaited)
        chosen = move or match.terms.game.rule_of_thumb(match.view(number, seat), rng)
        match = match.apply(number, seat, chosen, rng).match
    return match


def test_first_dealer_is_drawn_by_lot():
    assert {Match.begin(terms(), Random(n)).match.first_dealer for n in range(30)} == {0, 1, 2, 3}


def test_wrong_number_of_players_is_refused():
    with pytest.raises(BadInput, match="4 to 7 players, not 3"):
        begun(key="minimisere", seats=3)


def test_deal_passes_to_the_left_also_when_passed_out():
    match = finished(begun(), 1, PASS)

    assert match.finished == {1: (0, 0, 0, 0)}
    assert match.view(2, None).dealer == (match.first_dealer + 1) % 4


def test_race_ends_with_the_deal_that_reaches_the_target():
    match = begun(target=5)
    while not match.is_over:
        assert max(match.totals) < 5
        match = finished(match, *match.live)

    assert max(match.totals) >= 5
    assert not match.awaited


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_race_that_must_be_won_by_two_goes_on_past_the_target(seats):
    match = begun(seats=seats, target=1, win_by_two=True)
    leads = []

    while match.live:
        match = finished(match, min(match.live))
        *_, second, best = sorted(match.totals[:2] if seats == 4 else match.totals)
        leads.append(best - second)

    assert max(leads[:-1]) == 1
    assert leads[-1] >= 2


def test_fixed_length_ignores_the_target():
    match = begun(target=1, length=4)
    for number in (1, 2, 3, 4):
        assert list(match.live) == [number]
        match = finished(match, number)

    assert match.is_over
    assert max(match.totals) > 1


def test_deals_side_by_side_rotate_the_dealer_and_await_every_seat():
    match = begun(length=8, at_once=8)
    eldest = (match.first_dealer + 1) % 4

    assert match.awaited == {0, 1, 2, 3}
    assert match.waiting_for(eldest) == (1, 5)


def test_move_changes_only_its_own_deal():
    match = begun(length=4, at_once=4)

    outcome = match.apply(3, *match.live[3].deal.awaited, PASS, Random(0))

    assert [history.number for history in outcome.changed] == [3]
    assert [n for n in match.live if match.live[n] != outcome.match.live[n]] == [3]


def test_deal_that_ends_out_of_order_makes_room_and_counts_in_the_other_views():
    match = finished(begun(length=4, at_once=2, stick_the_dealer=True), 2)

    assert sorted(match.live) == [1, 3]
    assert match.view(1, 0).place.totals == match.finished[2] != (0, 0, 0, 0)
    with pytest.raises(IllegalMove) as caught:
        match.apply(2, 0, PASS, Random(0))
    assert caught.value.reason is Reason.DEAL_OVER


def test_redeal_leaves_the_deals_beside_it_alone(monkeypatch):
    stack(monkeypatch, poor(2))
    before = begun(seats=2, length=2, at_once=2, farmers_hand=True)

    after = before.apply(1, 0, REDEAL, Random(0)).match

    assert (after.live[1].redeals, after.live[2], after.finished) == (1, before.live[2], {})


def test_passed_out_deal_counts_towards_the_length_and_a_tie_stands():
    match = finished(begun(length=1), 1, PASS)

    assert match.is_over
    assert match.places == (1, 1, 1, 1)


@pytest.mark.parametrize(
    ("key", "scores", "places"),
    [("euchre", (1, 4, 1, 4), (2, 1, 2, 1)), ("minimisere", (5, 8, 5, 1), (2, 1, 2, 4))],
)
def test_partners_and_equal_totals_share_a_place(key, scores, places):
    assert Match(terms(key), 0, {}, {1: scores}).places == places
