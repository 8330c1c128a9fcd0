"""`leftbower arena`."""

import json

import pytest
from click.testing import CliRunner

from bot.terminal.arena import arena
from engine.games import GAMES
from engine.players.arena import Mean


def run(line):
    return CliRunner().invoke(arena, line.split(), catch_exceptions=False)


def measured(line):
    return json.loads(run(f"{line} --json").stdout)


@pytest.mark.parametrize("game", GAMES)
def test_a_level_against_itself_is_exactly_level(game):
    figures = measured(f"{game} --players random,random --deals 3")
    assert figures == {"deals": 3, "difference": 0, "interval": [0, 0]}


def test_the_difference_is_the_first_levels_points_less_the_seconds():
    ahead = measured("euchre --players basic,random --deals 40")
    low, high = ahead["interval"]
    assert 0 < low < ahead["difference"] < high
    assert (
        measured("Euchre --players Random,BASIC --deals 40")["difference"] == -ahead["difference"]
    )


@pytest.mark.parametrize("seats", [2, 3])
def test_euchre_can_be_measured_with_fewer_players(seats):
    line = "euchre --players basic,random --deals 40"
    figures = measured(f"{line} --seats {seats}")
    assert figures["interval"][0] > 0
    assert figures != measured(line) == measured(f"{line} --seats 4")
    assert run(f"{line} --seats {seats}").stdout.startswith(f"Euchre for {seats}, 40 duplicated")


def test_in_words_it_says_when_a_difference_is_within_the_noise():
    assert "says nothing" in run("minimisère --players basic,basic --deals 2").stdout
    assert "within the noise" in run("squint --players basic,random --deals 2").stdout
    told = run("euchre --players basic,random --deals 40").stdout
    assert told.startswith("Euchre, 40 duplicated deals: basic less random is +")
    assert "noise" not in told


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("whist --players good,basic --deals 5", "unknown game 'whist'"),
        ("euchre --players good --deals 5", "name two levels"),
        ("euchre --players good,best --deals 5", "unknown level 'best'"),
        ("euchre --players good,basic --deals 5 --seats 5", "for 2 to 4 players, not 5"),
        ("euchre --players good,basic --deals 5 --seats 0", "for 2 to 4 players, not 0"),
        ("euchre --players good,basic --deals 0", "--deals"),
        ("euchre --players good,basic --deals 99999999999", "--deals"),
    ],
)
def test_wrong_usage_names_its_cause(line, cause):
    result = run(line)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(("count", "student"), [(2, 12.706), (8, 2.365), (30, 2.045)])
def test_the_interval_is_students(count, student):
    mean = Mean.of([0, 2] * (count // 2))
    assert (mean.value, mean.high - 1) == (
        1,
        pytest.approx(student / (count - 1) ** 0.5, rel=0.005),
    )
