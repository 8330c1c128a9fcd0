"""Points above par a deal, worked out from games whose deals are made to order."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from benchmarks.ladder.community import result_of
from bot.features.standings.skill import Outing, standings_of
from bot.features.standings.values.results import RESIGNED, Entry, Role
from bot.values.clock import DAY
from bot.values.par import DealPar

ANN, BOB, CAT, DAN, EVE, FAY = range(1, 7)
FOUR = (ANN, BOB, CAT, DAN)
DAYS = count()
"""The games are a day apart, so that none is in a long sitting."""


def game(seated, margins, *, luck=0.0, weight=1.0, cut_short=(), **first_entry):
    """The first seat's side makes these margins above par, with cards that favour it by `luck`."""

    def deal(margin, is_finished=True):
        return DealPar((margin + luck, 0) * 2, (luck, 0) * 2, is_finished)

    has_won = sum(margins) + luck * len(margins) > 0
    entries = [
        Entry(id, seat, seat % 2, Role.PLAYED, 1 + (seat % 2 == has_won), seat % 2 != has_won)
        for seat, id in enumerate(seated)
    ]
    entries[0] = replace(entries[0], **first_entry)
    result = result_of("euchre", next(DAYS) * DAY, (0,) * 4, len(margins), entries)
    deals = [*map(deal, margins), *(deal(margin, False) for margin in cut_short)]
    return Outing(result, deals, dict.fromkeys(seated, weight))


def season(skills, games, seed=0):
    rng = Random(seed)
    for _ in range(games):
        a, b, c, d = seated = rng.sample(sorted(skills), 4)
        lead = skills[a] + skills[c] - skills[b] - skills[d]
        yield game(seated, [lead + noise for noise in (-1, 1) * 5], luck=rng.choice((-2, 2)))


def points(outings, user_id=ANN):
    return round(standings_of(list(outings), 10)[user_id].points) / 100


def test_good_cards_earn_nothing():
    assert points([game(FOUR, [0] * 10, luck=2)]) == 0
    assert points([game(FOUR, [1, 1, -1] * 3, luck=-2)]) > 0


def test_many_games_find_each_members_own_skill_and_few_are_taken_with_caution():
    skills = dict(zip(range(1, 7), (0.3, 0.2, 0.0, 0.0, -0.1, -0.4), strict=True))
    found = standings_of(list(season(skills, 600)), 10)
    assert {id: each.points / 100 for id, each in found.items()} == pytest.approx(skills, abs=0.02)
    assert 0 < points(season(skills, 6)) < 0.15


@pytest.mark.parametrize(
    "company",
    [(ANN, EVE, CAT, FAY), (ANN, CAT, BOB, DAN)],
    ids=["weak opponents", "strong partner"],
)
def test_chosen_company_gains_next_to_nothing(company):
    skills = {ANN: 0.0, BOB: 0.4, CAT: 0.0, DAN: 0.0, EVE: -0.2, FAY: -0.2, 7: 0.0, 8: 0.0}
    others = season({id: skill for id, skill in skills.items() if id != ANN}, 50)
    chosen = [game(company, [0.4 + noise for noise in (-1, 1) * 5])] * 6
    assert abs(points([*others, *chosen])) <= 0.02


@pytest.mark.parametrize("seed", range(20))
def test_leaving_is_never_better_than_staying_whatever_the_stand_in_makes(seed):
    rng = Random(seed)
    before = list(season({id: rng.gauss(0, 0.2) for id in range(1, 7)}, 20, seed))
    margins = [rng.gauss(0.3, 1.3) for _ in range(10)]
    left = points([*before, game(FOUR, margins, role=Role.LEFT, presence=0.1)])
    assert left <= min(points(before), points([*before, game(FOUR, margins)]))


def test_resigning_does_not_dodge_a_deal_that_went_wrong_nor_bank_one_that_went_well():
    def resigned(*cut_short):
        return points([game(FOUR, [1, -1] * 3, cut_short=cut_short, stats={RESIGNED: 1})])

    assert resigned(-3) < resigned() == resigned(3) == 0


def test_what_a_computer_won_for_a_member_is_not_theirs():
    assert points([game(FOUR, [2, -2] * 5, presence=0.8)]) < points([game(FOUR, [2, -2] * 5)])


def test_thrown_games_count_for_little():
    fair = list(season(dict.fromkeys(range(1, 10), 0.0), 90))

    def thrown(games, margin=4, weight=1):
        given = (game((ANN, 7, 8, 9), [margin] * 3, weight=weight) for _ in range(games))
        return points([*fair, *given])

    assert thrown(4, weight=0.125) < thrown(4) <= thrown(4, margin=2) + 0.01
    assert thrown(12) == 0


def test_a_one_sided_run_that_went_below_par_is_not_set_aside():
    fair = list(season(dict.fromkeys(range(1, 7), 0.0), 40))
    lucky_wins = (game((ANN, 7, 8, 9), [-1, -1, 1] * 3, luck=2) for _ in range(8))
    assert points([*fair, *lucky_wins]) < 0


def test_a_loss_counts_in_full_against_a_runaway_winner():
    fair = list(season(dict.fromkeys(range(1, 7), 0.0), 20))
    halved, full = (points([*fair, game(FOUR, [-1] * 8, weight=w)]) for w in (0.125, 1))
    assert halved == full < 0


def test_beating_one_weak_newcomer_after_another_gains_next_to_nothing():
    fair = list(season(dict.fromkeys(range(2, 9), 0.0), 40))
    margins = [0.4 + noise for noise in (-1, 1) * 5]
    easy = (game((ANN, 100 + 2 * n, 2 + n % 7, 101 + 2 * n), margins) for n in range(21))
    assert points([*fair, *easy]) <= 0.04


def test_leaving_does_not_dodge_the_allowance_for_easy_company():
    skills = {ANN: 0.2, BOB: 0.4, CAT: 0, DAN: 0, EVE: -0.2, FAY: -0.2, 7: 0, 8: 0}
    before, seated, margins = list(season(skills, 30)), (ANN, EVE, BOB, FAY), [-1, -2, -1, -2]
    stayed, left = (game(seated, margins, role=role) for role in (Role.PLAYED, Role.LEFT))
    one, other = (standings_of([*before, each], 10)[ANN].points for each in (left, stayed))
    assert one <= other


def test_a_leavers_losses_move_nobody_who_was_not_there():
    fair = list(season(dict.fromkeys(range(1, 7), 0.0), 40))
    left = game((7, ANN, BOB, CAT), [2, -2] * 5, role=Role.LEFT, presence=0.1)
    assert points([*fair, *[left] * 10], 7) == -1
    assert points([*fair, *[left] * 10], EVE) == 0
