"""`leftbower demo --autoplay`, and what the demo refuses."""

import json
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.demo.script import Scripted, prompt_of
from bot.demo.stage import staged
from bot.terminal.demo import demo
from bot.terminal.replay import replay
from bot.values.clock import DAY
from tests.e2e.club import open_club

ROOT = Path(__file__).parents[2]
QUICK_GAME = ("--autoplay", "minimisere", "--seats", "4", "--seed", "1")


def run(*arguments):
    command = [sys.executable, "-m", "bot.cli", "demo", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=120)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    record = tmp_path_factory.mktemp("demo") / "deals.jsonl"
    done = run(*QUICK_GAME, "--record", record)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout, record.read_text(encoding="utf-8")


def test_autoplay_prints_the_channel_and_records_deals_that_replay_confirms(played):
    transcript, records = played
    scores = [json.loads(line)["scores"] for line in records.splitlines()]

    answers = CliRunner().invoke(replay, ["-", "--json"], input=records)

    assert answers.exit_code == 0
    assert [json.loads(line)["scores"] for line in answers.stdout.splitlines()] == scores
    assert transcript.count(" is over.") == len(scores)
    best = max(map(sum, zip(*scores, strict=True)))
    assert best >= 25
    result = transcript[transcript.index("🥇") :]
    assert result.splitlines()[0].endswith(f": {best}")
    assert "**" not in transcript


@pytest.mark.parametrize("seats", [2, 3])
def test_autoplay_plays_euchre_without_partners(seats, tmp_path):
    done = run("--autoplay", "euchre", "--seats", seats, "--seed", 1, "--record", tmp_path / "d")

    assert (done.returncode, done.stderr) == (0, "")
    assert " wins!" in done.stdout
    deals = map(json.loads, (tmp_path / "d").read_text(encoding="utf-8").splitlines())
    assert {len(deal["hands"]) for deal in deals} == {seats}


def test_autoplay_plays_a_cup_for_seven():
    done = run("--autoplay", "cup", "--seed", 1)

    assert (done.returncode, done.stderr) == (0, "")
    result = done.stdout[done.stdout.index("wins Club cup!") :]
    assert all(title in result for title in ("Quarter-finals", "Semi-finals", "Final"))
    assert all(f"({seed}) " in result for seed in range(1, 8))
    assert result.count(": bye") == 1


def test_autoplay_plays_a_challenge_on_the_same_cards_twice(tmp_path):
    done = run("--autoplay", "challenge", "--seed", 3, "--record", tmp_path / "d")

    assert (done.returncode, done.stderr) == (0, "")
    assert "In all: " in done.stdout
    deals = map(json.loads, (tmp_path / "d").read_text(encoding="utf-8").splitlines())
    hands = [deal["hands"] for deal in deals]
    assert len(hands) == 6
    assert hands[:3] == hands[3:]


def test_a_seed_repeats_the_game(played, tmp_path):
    assert run(*QUICK_GAME, "--record", tmp_path / "again").returncode == 0
    assert (tmp_path / "again").read_text(encoding="utf-8") == played[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--autoplay bridge", "bridge"),
        ("--autoplay euchre --seats 5", "for 2 to 4 players"),
        ("--autoplay euchre --seed x", "--seed"),
        ("--seed 1", "go with --autoplay"),
        ("--port 70000", "--port"),
    ],
)
def test_wrong_usage_is_named(arguments, cause):
    result = CliRunner().invoke(demo, arguments, catch_exceptions=False)

    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_busy_port_is_one_clear_line():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = run("--no-browser", "--port", port)

    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert f"port {port} cannot be used" in line


async def test_a_real_bots_database_is_refused_and_left_alone(tmp_path):
    path = tmp_path / "real.db"
    async with open_club(f"sqlite:///{path}") as club:
        await club.table()
        own_id = club.sandbox.bot.id
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("UPDATE notes SET name = replace(name, ?, '12345')", (str(own_id),))
        before = list(database.iterdump())

        done = run(*QUICK_GAME, "--database", f"sqlite:///{path}")

        assert list(database.iterdump()) == before
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "belongs to a real bot" in line


async def test_a_kept_database_goes_on_in_time_and_its_tables_are_posted_again(database_url):
    async def answer(stage, interaction):
        message = await (await interaction).finished()
        await stage.bot.settle()
        return message

    async with staged(database_url, is_scripted=True) as stage:
        ann, *others = stage.members[:4]
        await stage.sandbox.skip_time(7 * DAY)
        lobby = await answer(stage, ann.command(stage.channel, "play euchre"))
        for member in others:
            await answer(stage, member.click(lobby, "Join"))
        for button in lobby.buttons:
            if button.label.startswith("Start"):
                await answer(stage, ann.click(lobby, button.label))
        await answer(stage, ann.command(stage.channel, "play squint"))
        ended_at = stage.sandbox.now()

    async with staged(database_url, is_scripted=True) as stage:
        await stage.bot.settle()
        assert 0 < stage.sandbox.now() - ended_at < 60
        assert "Welcome back" in stage.sandbox.welcome
        labels = [button.label for message in stage.channel.messages for button in message.buttons]
        assert (labels.count("Join"), labels.count("My hand")) == (1, 1)
        hands = {member: member.dms[-1] for member in stage.members[:4]}
        ((member, hand),) = [each for each in hands.items() if prompt_of(each[1])]
        await answer(stage, Scripted(member).answer(prompt_of(hand), None))
        assert any(prompt_of(other.dms[-1]) for other in hands)
        assert hand.edits
