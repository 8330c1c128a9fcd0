"""The engine against deals recorded elsewhere, each with its legal moves and its scores."""

import json
from pathlib import Path

import pytest

from engine.games import GAMES
from engine.record import read_record

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "deals"
ABSENT = pytest.mark.skip(reason="there are no recorded deals in ../shared/deals")
FILES = [
    pytest.param(path, id=str(path.relative_to(FOLDER))) for path in sorted(FOLDER.rglob("*.jsonl"))
]


@pytest.mark.parametrize("path", FILES or [pytest.param(None, marks=ABSENT, id="absent")])
def test_the_engine_finds_the_recorded_moves_and_scores(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    if (key := json.loads(lines[0])["game"]) not in GAMES:
        pytest.skip(f"{key} is not a registered game")
    for number, line in enumerate(lines, 1):
        recorded = json.loads(line)
        game, setup, moves = read_record(line)
        deal = game.start(setup)
        for at, ((seat, move), legal) in enumerate(zip(moves, recorded["legal"], strict=True), 1):
            assert sorted(map(str, deal.legal(seat))) == sorted(legal), f"line {number}, move {at}"
            deal, _ = deal.apply(seat, move)
        assert (deal.scores and list(deal.scores)) == recorded["scores"], f"line {number}"
