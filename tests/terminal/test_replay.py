"""`leftbower replay`, and the reading of lines that it shares with other commands."""

import json
import os
import re
import select
import subprocess
import sys
import tracemalloc
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from bot.terminal.lines import LONGEST_LINE, read_lines
from bot.terminal.replay import replay
from engine.games import GAMES
from engine.history import History
from engine.record import write_record
from tests.engine.euchre_table import BURIED, POOR_HANDS
from tests.engine.random_deals import every_table, random_history

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-c", "from bot.terminal.replay import replay; replay()"]
HANDS = ("JH AH KH AS 9C", "JD AD QS TS KC", "QH TH KS TC 9D", "JS 9S AC QC KD")


def record(*moves, **changes):
    hands = [hand.split() for hand in HANDS]
    fields = {"game": "euchre", "dealer": 3, "hands": hands, "table": ["9H"], "moves": moves}
    return json.dumps(fields | changes, ensure_ascii=False)


OPENED = record([0, "pass"])
ANSWER = {"legal": [["pass", "order", "order alone"]], "scores": None}


def run(given, *flags):
    return CliRunner().invoke(replay, ["-", *flags], input=given, catch_exceptions=False)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def started(*arguments, **environment):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = os.environ | {"PYTHONUNBUFFERED": ""} | environment
    return subprocess.Popen([*COMMAND, *arguments], cwd=ROOT, env=env, bufsize=0, **pipes)


def test_json_gives_the_legal_moves_and_the_scores():
    result = run(f"{OPENED}\n{record(*([seat % 4, 'pass'] for seat in range(8)))}\n", "--json")

    unfinished, passed_out = answers(result)
    assert unfinished == ANSWER
    assert (len(passed_out["legal"]), passed_out["scores"]) == (8, [0, 0, 0, 0])
    assert result.exit_code == 0


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (record([1, "pass"]), "move 1, 'pass' by seat 1: out of turn"),
        (record(game="whist"), "unknown game"),
        (record(table=["JH"]), "JH is dealt twice"),
        (OPENED[:-20], "broken JSON"),
        ("{", "each line must be one whole deal"),
        (f"[{OPENED}]", "each line must be one whole deal"),
        (record(note="x" * LONGEST_LINE), "longer than 1 MB"),
    ],
    ids=range(7),
)
def test_bad_deal_is_reported_and_the_others_are_replayed(bad, message):
    given = f"{OPENED}\n\n{bad}\n{OPENED}"

    result, story = run(given, "--json"), run(given)

    before, error, following = answers(result)
    assert before == following == ANSWER
    assert message in error["error"]
    assert story.stderr == f"Error in line 3: {error['error']}\n"
    assert story.stdout.count("Seat 0 passed") == 2
    assert result.exit_code == story.exit_code == 1


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n \t\n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_file_is_read_however_it_was_saved(encoding, ending):
    line = record([0, "pass"], player="Zoë")

    assert answers(run((line + ending + line).encode(encoding), "--json")) == [ANSWER] * 2


def test_a_thrown_in_deal_is_told_before_the_one_in_its_place():
    old = {"hands": [hand.split() for hand in POOR_HANDS], "table": BURIED.split()}
    rules = {"farmers_hand": True}
    again = record([0, "pass"], rules=rules, thrown_in=[old | {"moves": [[0, "redeal"]]}])

    story = run(again).stdout
    told = ["Seat 0: 9♠ 10♣", "asked for a redeal", "Seat 0: A♠ A♥", "Seat 0 passed."]

    assert sorted(told, key=story.index) == told
    assert answers(run(again, "--json")) == [ANSWER]
    assert "the same dealer deals again" in run(record([0, "redeal"], rules=rules, **old)).stdout


def test_joined_files_may_each_have_a_byte_order_mark():
    assert answers(run(f"{OPENED}\n".encode("utf-8-sig") * 2, "--json")) == [ANSWER] * 2


def test_line_numbers_hold_where_a_read_splits_a_line_ending(tmp_path):
    (path := tmp_path / "deals").write_bytes(b" " + b"\r\n" * 100_000 + b"x")

    assert list(read_lines(str(path))) == [(100_001, "x")]


def test_line_at_the_limit_is_read():
    assert answers(run(OPENED.ljust(LONGEST_LINE) + "\r\n", "--json")) == [ANSWER]


def test_long_line_is_not_held_in_memory(tmp_path):
    (path := tmp_path / "deals").write_bytes(b"x" * 20 * LONGEST_LINE + b"\nnext")

    tracemalloc.start()
    try:
        lines = list(read_lines(str(path)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert lines == [(1, None), (2, "next")]
    assert peak < 3 * LONGEST_LINE


@pytest.mark.parametrize("name", ["missing.jsonl", "."])
def test_unreadable_file_is_one_line(tmp_path, name):
    result = CliRunner().invoke(replay, [str(tmp_path / name)])

    assert re.fullmatch(r"Error: cannot read .+: .+\n", result.stderr)
    assert (result.exit_code, result.stdout) == (1, "")


def test_file_without_deals_says_so():
    result = run("\n", "--json")

    assert (result.exit_code, result.stdout) == (0, "")
    assert "no deals" in result.stderr


def test_story_shows_every_hand_the_discard_and_an_unfinished_trick():
    moves = ([0, "order"], [3, "discard 9S"], [0, "play JH"])

    story = run(record(*moves, rules={"defend_alone": "never"})).stdout

    assert "Options: defend_alone never" in story
    assert "Seat 1: Q♠ 10♠ K♣ A♦ J♦" in story
    assert re.search("Seat 3 .* 9♠.*\nSeat 0 played.* J♥.*\nThe record stops here: Seat 1", story)


@every_table
def test_story_of_any_deal_is_plain_text_that_ends_with_the_scores(game, seats):
    for seed in range(5):
        history = random_history(game, seats, Random(seed))
        part = History.of(game, history.deal.setup, history.moves[: seed * 2])

        result = run(f"{write_record(part)}\n{write_record(history)}")

        assert result.exit_code == 0
        assert not re.search("[*#`]", result.stdout)
        scores = re.findall(r": (-?\d+)", result.stdout.strip().splitlines()[-1])
        assert tuple(map(int, scores)) == history.deal.scores


def test_each_line_is_answered_as_it_arrives_and_a_closed_pipe_ends_quietly():
    with started("-", "--json") as process:
        for line, key in (("{}\n", "error"), (f"{OPENED}\r", "legal")):
            process.stdin.write(line.encode())
            assert select.select([process.stdout], [], [], 60)[0]
            assert key in json.loads(process.stdout.readline())
        process.stdout.close()
        process.stdin.write(f"{OPENED}\n".encode())

        assert process.wait(60) == 1
        assert process.stderr.read() == b""


def test_terminal_without_suit_signs_gets_letters():
    with started("-", PYTHONIOENCODING="ascii") as process:
        story, complaints = process.communicate(OPENED.encode(), 60)

    assert b"Seat 0: AS AH KH JH 9C" in story
    assert (process.returncode, complaints) == (0, b"")


def test_discord_is_not_imported():
    script = (
        "import sys, bot.terminal.replay as r, engine.games as g;"
        "[r.presenter_of(game) for game in g.GAMES.values()];"
        "sys.exit('discord' in sys.modules)"
    )

    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, timeout=60).returncode == 0


def test_the_manuals_example_and_options_are_true():
    manual = (ROOT / "docs" / "records.md").read_text(encoding="utf-8")
    example, answer = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)[:2]

    assert answers(run(example, "--json")) == [json.loads(answer)]
    assert all(f"`{option.key}`" in manual for game in GAMES.values() for option in game.options)


@pytest.mark.parametrize(
    "spread",
    [
        json.dumps(json.loads(OPENED), indent=2),
        json.dumps([json.loads(OPENED)] * 2, indent="\t"),
        f"{json.dumps(json.loads(OPENED), indent=0)}\n" * 3,
        OPENED.replace(', "', ',\n "'),
        '{\n  "fileType": "Euchre Game Notation",\n  "deals": [\n    {"dealer": 3}\n  ]\n}',
    ],
    ids=range(5),
)
def test_pretty_printed_json_is_one_error(spread):
    result = run(spread)
    (line,) = result.stderr.splitlines()
    assert "spread over many lines" in line
    assert (result.exit_code, result.stdout) == (1, "")
    assert answers(run(f"{spread}\n{OPENED}", "--json"))[1:] == [ANSWER]
