"""The computer players move legally, alike in every process, and on no knowledge but their own."""

import os
import pickle
import subprocess
import sys
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from engine.deal import Place
from engine.errors import BadInput
from engine.games import GAMES
from engine.games.anarchy.scoring import QUIT
from engine.history import History
from engine.players import LEVELS, Knowledge, choose
from engine.players.arena import Mean, differences
from engine.players.coach import advise
from engine.players.levels import model_of
from tests.engine.players.positions import AMERICAN, disguises, played, seated_moments, to_move
from tests.engine.random_deals import every_table, random_history, random_start

SEARCHING = ("good", "expert")
LONER = ("JH JD AH KH AS", "9C TC QS KS 9D", "QH TH TS QC AD", "JS 9S KC KD AC")


@every_table
def test_every_level_makes_legal_moves_through_whole_deals(game, seats):
    for seed in range(3):
        rng = Random(seed)
        history = random_start(game, seats, rng)
        while history.deal.awaited:
            seat = rng.choice(sorted(history.deal.awaited))
            level = rng.choices(LEVELS, (10, 10, 10, 1))[0]
            move = choose(Knowledge.of(history, seat), level, seed)
            assert move in history.deal.legal(seat)
            history, _ = history.after(seat, move)


@every_table
def test_unseen_cards_and_the_secret_choices_of_others_change_no_move(game, seats):
    compared = 0
    for seed in range(4):
        rng = Random(seed)
        for knowledge, then in seated_moments(random_history(game, seats, rng), rng, 2):
            level = "good" if seed else "expert"
            others = disguises(then, knowledge.seat, rng)
            assert all(Knowledge.of(other, knowledge.seat) == knowledge for other in others)
            for other in others[:1]:
                move = choose(Knowledge.of(other, knowledge.seat), level, seed)
                assert move == choose(knowledge, level, seed)
                compared += 1
    assert compared >= 4


def test_another_process_with_other_hashes_makes_the_same_moves():
    rng = Random(5)
    positions = [
        (knowledge, level)
        for game in GAMES.values()
        for level, count in (("basic", 3), ("good", 10), ("expert", 1))
        for knowledge, _ in seated_moments(random_history(game, game.usual_seats, rng), rng, count)
    ]
    script = (
        "import pickle, sys; from engine.players import choose\n"
        "for k, level in reversed(pickle.load(sys.stdin.buffer)): print(choose(k, level, 7))"
    )
    elsewhere = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(positions),
        capture_output=True,
        check=True,
        cwd=Path(__file__).parents[3],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
    )
    here = [str(choose(knowledge, level, 7)) for knowledge, level in positions]
    assert elsewhere.stdout.decode().splitlines()[::-1] == here


@pytest.mark.parametrize("level", SEARCHING)
class TestTheScore:
    def test_five_sure_tricks_go_alone(self, level):
        assert str(choose(to_move(played("euchre", LONER, **AMERICAN)), level, 0)) == "order alone"

    @pytest.mark.parametrize("points", [8, 9])
    def test_a_side_that_needs_no_more_than_two_keeps_its_partner_in(self, level, points):
        history = played("euchre", LONER, totals=(points, 3) * 2, number=9, **AMERICAN)
        assert {str(choose(to_move(history), level, seed)) for seed in range(3)} == {"order"}

    def test_the_present_totals_count_and_not_those_at_the_deal(self, level):
        knowledge = Knowledge.of(played("euchre", LONER, **AMERICAN), 0, totals=(9, 3, 9, 3))
        assert str(choose(knowledge, level, 0)) == "order"

    def test_in_a_match_of_fixed_length_no_total_is_enough(self, level):
        history = played("euchre", LONER, totals=(9, 9) * 2, number=9, length=12, **AMERICAN)
        assert str(choose(to_move(history), level, 0)) == "order alone"

    @pytest.mark.parametrize(("lead", "quits"), [(26, True), (25, False)])
    def test_anarchy_is_quit_only_to_win(self, level, lead, quits):
        game = GAMES["anarchy"]
        place = Place(12, (200 + lead, 200, 190, 180))
        history = History.of(game, game.shuffle(game.rules(), 0, place, Random(0)))
        assert (choose(to_move(history), level, 0) == QUIT) is quits


@pytest.mark.parametrize("level", SEARCHING)
def test_where_it_makes_no_difference_the_partners_ace_is_not_trumped(level):
    hands = ("QC AD JS QD QH", "JH 9C 9H KD AS", "9S AH AC TS TH", "9D KH JC KS TD")
    calls = ["pass"] * 5 + ["name C", "together", "together"]
    cards = "KS QC AS 9S QH 9H AH KH TH JC QD JH TD AD KD"
    plays = [f"play {card}" for card in cards.split()]
    knowledge = to_move(played("euchre", hands, *calls, *plays, dealer=2, table="JD KC QS TC"))
    assert {str(choose(knowledge, level, seed)) for seed in range(3)} == {"play TS"}


@pytest.mark.parametrize("level", SEARCHING)
def test_a_partner_does_not_sit_out_when_the_dealer_gets_the_right_bower(level):
    hands = ("JD AH KH QH AS", "QC TD AC AD JS", "9C KS KD 9S TH", "QD KC QS TS 9D")
    rules = {"stick_the_dealer": True, "defend_alone": "never"}
    knowledge = to_move(played("euchre", hands, dealer=3, table="JH", **rules))
    assert {str(choose(knowledge, level, seed)) for seed in range(20)} == {"order"}
    assert str(advise(knowledge, 0).best) == "order"


def test_of_two_cards_that_touch_the_lower_is_given_up():
    hands = ("JH 9S TS AS 9C", "JD AH QS KS 9D", "AD TD TH QC AC", "JS TC KC KD QD")
    knowledge = to_move(played("euchre", hands, "order", "discard KD", "play JH", **AMERICAN))
    assert {str(choose(knowledge, level, 0)) for level in SEARCHING} == {"play AH"}


@pytest.mark.parametrize("key", GAMES)
def test_a_fallible_player_misjudges_moves_only_at_anarchy_and_squint(key):
    game = GAMES[key]
    knowledge = to_move(random_start(game, game.usual_seats, Random(0)))
    sound, fallible = (
        model_of(knowledge, Random(0), is_fallible=flag).hunches() for flag in (False, True)
    )
    assert (sound != fallible) == (key in ("anarchy", "squint"))


def test_a_seat_that_has_chosen_in_a_sealed_step_is_told_the_same_again():
    history = random_start(GAMES["squint"], 5, Random(0))
    first = choose(Knowledge.of(history, 2), "good", 0)
    history, _ = history.after(2, history.deal.legal(2)[-1])
    history, _ = history.after(0, history.deal.legal(0)[0])
    assert choose(Knowledge.of(history, 2), "good", 0) == first


def test_an_unknown_level_and_a_seat_without_a_move_are_refused():
    history = played("euchre", LONER, **AMERICAN)
    with pytest.raises(BadInput, match="unknown level 'best'"):
        choose(Knowledge.of(history, 0), "best", 0)
    with pytest.raises(BadInput, match="seat 1 has no move"):
        choose(Knowledge.of(history, 1), "good", 0)


def test_good_beats_random_beyond_doubt():
    gains = islice(differences(GAMES["euchre"], "good", "random", Random(0)), 12)
    assert Mean.of(list(gains)).low > 0
