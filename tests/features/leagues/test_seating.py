"""Seating a league's rounds."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from bot.features.leagues.seating import SeatingProblem, seat_round

PAIRS = (0, 2), (1, 3)


def seated(units, rounds, *, sides=PAIRS, has_byes=False, apart=frozenset()):
    if isinstance(units, int):
        units = tuple((number,) for number in range(units))
    rng, draws = Random(1), []
    for left in range(rounds, 0, -1):
        earlier = tuple(tuple(seating) for each in draws for seating in each.seatings)
        byes = tuple(number for each in draws for number in each.byes)
        draws.append(
            seat_round(SeatingProblem(units, sides, has_byes, earlier, byes, left, apart), rng)
        )
    return draws


def meetings(draws, seats):
    pairs = (
        frozenset((seating[one], seating[other]))
        for each in draws
        for seating in each.seatings
        for one, other in seats
    )
    return Counter(pair for pair in pairs if None not in pair)


OPPOSITE = [pair for pair in combinations(range(4), 2) if pair not in PAIRS]


@pytest.mark.parametrize("has_byes", [False, True])
@pytest.mark.parametrize("seats", [3, 4, 5, 7])
def test_everybody_has_one_seat_or_a_bye(seats, has_byes):
    for count in (*range(2, 18), 101):
        (round,) = seated(count, 1, sides=tuple((s,) for s in range(seats)), has_byes=has_byes)
        placed = [number for seating in round.seatings for number in seating]
        people = [number for number in placed if number is not None]
        assert sorted(people + round.byes) == list(range(count))
        assert {len(seating) for seating in round.seatings} == {seats}
        if has_byes and count > seats:
            assert (None in placed, len(round.byes)) == (False, count % seats)
        else:
            assert (placed.count(None), round.byes) == (-count % seats, [])


def test_eight_players_partner_each_other_once_in_seven_rounds():
    assert set(meetings(seated(8, 7), PAIRS).values()) == {1}


def test_thirteen_players_repeat_no_partner_and_no_opponent_in_four_rounds():
    draws = seated(13, 4, has_byes=True)
    assert {*meetings(draws, PAIRS).values(), *meetings(draws, OPPOSITE).values()} == {1}


def test_nobody_has_a_second_bye_before_all_have_had_one():
    byes = [number for each in seated(5, 6, has_byes=True) for number in each.byes]
    assert sorted(byes[:5]) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("count", [5, 10, 13, 15, 102])
def test_as_many_tables_as_can_be_are_full_of_people_and_the_rest_take_turns(count):
    draws = seated(count, 3)

    short = [[each for each in draw.seatings if None in each] for draw in draws]
    assert [len(tables) for tables in short] == [1, 1, 1]
    with_computers = [number for (table,) in short for number in table if number is not None]
    assert len(set(with_computers)) == len(with_computers)


def test_fixed_pairs_stay_together_and_meet_every_other_pair_once():
    draws = seated(tuple((n, n + 1) for n in range(0, 12, 2)), 5)
    assert meetings(draws, PAIRS) == {frozenset((n, n + 1)): 5 for n in range(0, 12, 2)}
    assert set(meetings(draws, OPPOSITE).values()) == {1}


def test_members_who_avoid_each_other_never_share_a_table():
    draws = seated(8, 3, apart=frozenset({(0, 1), (0, 2), (0, 3)}))
    tables = [seating for each in draws for seating in each.seatings if 0 in seating]
    assert [{1, 2, 3} & set(seating) for seating in tables] == [set()] * 3
