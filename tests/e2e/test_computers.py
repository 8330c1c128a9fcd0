"""Computer players at a table: their level, their pace, and their workers failing."""

import os
import signal
from dataclasses import replace

import pytest

from bot.tables import seats
from bot.tables.search_pool import SearchPool
from bot.values.clock import NO_PAUSES, Tempo


@pytest.fixture
def levels(monkeypatch):
    """The levels at which each seat was asked to move."""
    asked, choose = {}, SearchPool.choose

    async def noting(self, knowledge, level, seed):
        asked.setdefault(knowledge.seat, set()).add(level)
        return await choose(self, knowledge, level, seed)

    monkeypatch.setattr(SearchPool, "choose", noting)
    return asked


@pytest.mark.parametrize(("level", "stand_in"), [("basic", "good"), ("expert", "expert")])
async def test_computers_play_at_the_lobbys_level_and_a_stand_in_at_least_at_good(
    club, levels, level, stand_in
):
    table = await club.table(
        "minimisere", [club.ann, club.bob], players=4, target=1, computers=level
    )
    await club.tables.do(table.id, seats.vacate, club.bob.id)
    await club.settle()
    await table.finish()

    played = (await table.state()).table
    expected = {seat: {level} for seat in played.computers}
    assert levels == expected | {played.player(club.bob.id).seat: {stand_in}}


async def test_the_table_goes_on_when_the_worker_is_killed(club, caplog):
    await club.restart(workers=1)
    table = await club.table("minimisere", [club.ann], players=4, target=1)
    search_pool = club.bot.services.search_pool
    os.kill(await search_pool.run(os.getpid, within=60), signal.SIGKILL)

    result = await table.finish()

    assert "🥇" in result.content
    assert "process died" in caplog.text


@pytest.mark.parametrize(("pace", "moves"), [("live", [0, 1, 2, 3]), ("daily", [3, 3, 3, 3])])
async def test_computers_move_one_at_a_time_at_a_live_table_and_at_once_at_a_slow_one(
    club, pace, moves
):
    wait = Tempo().computer_waits
    await club.restart(tempo=replace(NO_PAUSES, computer_waits=wait))
    table = await club.table("euchre", [club.ann], pace=pace, format="classic", preset="american")

    async def made():
        return len((await table.state()).match.live[1].moves)

    for _ in range(4):
        await club.skip(wait)
    before = await made() + 1
    await table.move("pass")
    seen = []
    for _ in moves:
        seen.append(min(await made() - before, 3))
        await club.skip(wait * 1.01)

    assert seen == moves
    assert 1 <= Tempo().computer_waits + Tempo().computer_thinks <= 2
