"""`leftbower hint`."""

import json

import pytest
from click.testing import CliRunner

from bot.terminal.hint import hint
from engine.players import LEVELS

HANDS = ("JH JD AH KH QH", "9C TC QS KS 9D", "AS TH TS QC AD", "JS 9S KC KD AC")


def record(*moves, hands=HANDS, **changes):
    hands = [hand.split() for hand in hands]
    fields = {"game": "euchre", "dealer": 3, "hands": hands, "table": ["9H"], "moves": moves}
    return json.dumps(fields | changes)


def run(*records, flags=("--json",)):
    return CliRunner().invoke(hint, ["-", *flags], input="\n".join(records), catch_exceptions=False)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


ALL_PASSED = record(*([seat % 4, "pass"] for seat in range(8)))


def test_each_record_gets_a_move_or_nulls_when_the_deal_is_over():
    result = run(record(), ALL_PASSED)
    assert answers(result) == [{"seat": 0, "move": "order alone"}, {"seat": None, "move": None}]
    assert result.exit_code == 0


def test_without_json_it_answers_in_words():
    assert run(record(), ALL_PASSED, flags=()).stdout == "Seat 0: order alone\nThe deal is over.\n"


def test_the_match_score_in_the_record_counts():
    assert answers(run(record(match={"deal": 9, "totals": [9, 7, 9, 7]})))[0]["move"] == "order"


def test_a_sealed_step_is_answered_for_the_lowest_seat_that_has_not_chosen():
    called = ([0, "order"], [3, "discard 9S"])
    asked = answers(run(record(*called), record(*called, [1, "alone"])))
    assert asked == [{"seat": 1, "move": "together"}, {"seat": 3, "move": "together"}]


def test_a_bad_record_is_an_error_and_the_rest_are_answered():
    result = run(record([1, "pass"]), "{", record())
    broken, unreadable, good = answers(result)
    assert "move 1" in broken["error"]
    assert "JSON" in unreadable["error"]
    assert good["seat"] == 0
    assert result.exit_code == 1


@pytest.mark.parametrize("level", LEVELS)
def test_the_cards_of_the_other_seats_change_nothing(level):
    elsewhere = (HANDS[3], HANDS[1], HANDS[0], HANDS[2])
    records = (record([0, "pass"]), record([0, "pass"], hands=elsewhere))
    first, second = answers(run(*records, flags=("--json", "--level", level.upper())))
    assert first == second


def test_the_seed_decides_what_is_left_to_chance():
    flags = ("--level", "random", "--seed")
    assert len({run(record(), flags=(*flags, str(seed))).stdout for seed in range(9)}) > 1


def test_an_unknown_level_is_wrong_usage():
    result = run(record(), flags=("--level", "best"))
    assert result.exit_code == 2
    assert "'expert'" in result.stderr
