"""Reading deal records, sound and unsound."""

import json

import pytest

from engine.deal import Place
from engine.errors import BadInput
from engine.history import History
from engine.moves import Move
from engine.record import read_record, write_record
from tests.engine.euchre_table import HANDS, POOR_HANDS

DEALT = [hand.split() for hand in HANDS]
TO_THE_DEFENCE = [[0, "order"], [3, "discard 9S"]]


def line(**changes):
    return json.dumps({"game": "euchre", "dealer": 3, "hands": DEALT, "table": ["9H"]} | changes)


def thrown_in(moves, hands=DEALT):
    return {"hands": hands, "table": ["9H"], "moves": moves}


def test_what_is_left_out_has_its_default_and_unknown_keys_are_ignored():
    game, setup, moves = read_record(line(players=["Ann"]))

    assert (setup.rules, setup.place, moves) == (game.rules(), Place(1, (0, 0, 0, 0)), ())


def test_match_places_the_deal():
    record = read_record(line(match={"deal": 3, "totals": [7, 9, 7, 9], "deals": 8}))

    assert record.setup.place == Place(3, (7, 9, 7, 9), 8)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game": "whist"}, "unknown game 'whist'"),
        ({"rules": {"trio": True}}, "no option 'trio'"),
        ({"hands": DEALT[:1]}, "for 2 to 4 players, not 1"),
        ({"hands": []}, "for 2 to 4 players, not 0"),
        ({"hands": [DEALT[0][:4], *DEALT[1:]]}, "seat 0 holds 4 cards, not 5"),
        ({"hands": "AS"}, r"not a deal record.*hands"),
        ({"table": ["JH"]}, "JH is dealt twice"),
        ({"table": ["7H"]}, "7H is not in this game's pack"),
        ({"table": []}, "holds 0 cards and needs 1"),
        ({"rules": {"going_under": True}}, "holds 1 cards and needs 4"),
        ({"thrown_in": [thrown_in([[0, "pass"]])]}, "thrown-in deal 1: .* do not end in a redeal"),
        ({"thrown_in": [thrown_in([[0, "redeal"]])]}, "thrown-in deal 1: move 1, 'redeal'"),
        ({"thrown_in": [thrown_in([], DEALT[:3])]}, "thrown-in deal 1: "),
        ({"dealer": 4}, "from 0 to 3, not 4"),
        ({"dealer": -1}, "from 0 to 3, not -1"),
        ({"revision": 99}, "revision 99"),
        ({"match": {"totals": [1, 2]}}, "2 totals for 4 seats"),
        ({"match": {"deal": 9, "deals": 8}}, "no deal 9"),
        ({"moves": [[0, "pass"], [-1, "pass"]]}, "move 2: there is no seat -1"),
        ({"moves": [[0, "play ZZ"]]}, "move 1: 'ZZ' is not a card"),
    ],
)
def test_unsound_record_is_refused_with_its_fault(changes, message):
    with pytest.raises(BadInput, match=message):
        read_record(line(**changes))


@pytest.mark.parametrize("text", [line()[:-9], b'{"game": "\xff"}', '{"x":' + "[" * 100_000])
def test_broken_json_is_refused(text):
    with pytest.raises(BadInput, match="broken JSON"):
        read_record(text)


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([[0, "pass"], [2, "order"]], "move 2, 'order' by seat 2: out of turn"),
        ([*TO_THE_DEFENCE, [1, "alone"], [1, "together"]], "move 4.* only the final choice"),
    ],
)
def test_first_illegal_move_is_named(moves, message):
    with pytest.raises(BadInput, match=message):
        list(read_record(line(moves=moves)).steps())


def test_any_run_of_redeals_is_read_back():
    poor = [hand.split() for hand in POOR_HANDS]
    again = {"hands": poor, "table": ["QD"], "moves": [[0, "redeal"]]}

    history = History.of(*read_record(line(rules={"farmers_hand": True}, thrown_in=[again] * 150)))

    assert (history.redeals, history.prompt(0), history.prompt(1)) == (150, 150, 0)
    assert History.of(*read_record(write_record(history))) == history


def test_a_deal_without_a_redeal_is_written_without_the_key():
    assert "thrown_in" not in write_record(History.of(*read_record(line())))


def test_revised_choice_replaces_the_first_and_keeps_its_prompt():
    history = History.of(*read_record(line(moves=[*TO_THE_DEFENCE, [1, "alone"]])))

    revised, _ = history.after(1, Move("together"))

    assert json.loads(write_record(revised))["moves"] == [*TO_THE_DEFENCE, [1, "together"]]
    assert history.prompt(1) == revised.prompt(1) == 0
    assert revised.after(3, Move("together"))[0].prompt(1) == 1
