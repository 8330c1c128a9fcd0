"""The worker processes: really started, kept busy and killed."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from bot.tables.search_pool import SearchPool, Unavailable
from engine.deal import Place
from engine.games import GAMES
from engine.history import History
from engine.players import Knowledge, choose

SEED = 7


@pytest.fixture
def search_pool():
    search_pool = SearchPool(1)
    yield search_pool
    search_pool.close()


@pytest.fixture(scope="module")
def telling():
    """A position in which each level makes another move, and those moves."""
    game = GAMES["squint"]
    for seed in range(50):
        setup = game.shuffle(game.rules(), 0, Place(1, (0,) * 5), Random(seed))
        knowledge = Knowledge.of(History.of(game, setup), 1)
        moves = {level: choose(knowledge, level, SEED) for level in ("basic", "good", "expert")}
        if len(set(moves.values())) == 3:
            return knowledge, moves
    raise AssertionError("the levels never differ")


class Hold:
    """Keeps the worker busy, reading from a pipe, until it is let go."""

    def __init__(self, search_pool, folder):
        self._search_pool, self._pipe = search_pool, folder / "pipe"
        os.mkfifo(self._pipe)

    async def __aenter__(self):
        self.task = asyncio.create_task(self._search_pool.run(self._pipe.read_bytes, within=60))
        self._writer = await asyncio.to_thread(self._pipe.open, "wb")
        return self

    async def __aexit__(self, *_):
        self._writer.close()
        await asyncio.gather(self.task, return_exceptions=True)


async def started(*calls):
    tasks = [asyncio.create_task(call) for call in calls]
    await asyncio.sleep(0)
    return tasks


async def test_a_search_runs_in_another_process_at_the_level_asked_for(search_pool, telling):
    knowledge, moves = telling

    assert await search_pool.run(os.getpid, within=60) != os.getpid()
    assert {level: await search_pool.choose(knowledge, level, SEED) for level in moves} == moves
    assert search_pool.weaker_moves == 0


async def test_the_longer_the_queue_the_lower_the_level(search_pool, telling, tmp_path):
    knowledge, moves = telling
    async with Hold(search_pool, tmp_path):
        others = await started(*(search_pool.run(os.getpid, within=60) for _ in range(3)))
        (lowered,) = await started(search_pool.choose(knowledge, "expert", SEED))
        others += await started(*(search_pool.run(os.getpid, within=60) for _ in range(11)))

        assert await search_pool.choose(knowledge, "expert", SEED) == moves["basic"]

    assert await lowered == moves["good"]
    assert search_pool.weaker_moves == 2
    await asyncio.gather(*others)


async def test_a_worker_that_does_not_answer_is_not_waited_for(
    search_pool, telling, tmp_path, monkeypatch
):
    knowledge, moves = telling
    monkeypatch.setattr("bot.tables.search_pool._MOVE_SECONDS", 0.01)
    async with Hold(search_pool, tmp_path):
        assert await search_pool.choose(knowledge, "expert", SEED) == moves["basic"]


async def test_a_killed_worker_costs_one_weak_move_and_is_replaced(search_pool, telling, tmp_path):
    knowledge, moves = telling
    pid = await search_pool.run(os.getpid, within=60)
    async with Hold(search_pool, tmp_path):
        (move,) = await started(search_pool.choose(knowledge, "expert", SEED))
        os.kill(pid, signal.SIGKILL)

        assert await move == moves["basic"]

    assert await search_pool.run(os.getpid, within=60) != pid
    assert await search_pool.choose(knowledge, "expert", SEED) == moves["expert"]


async def test_a_search_that_fails_names_no_card_in_the_log(search_pool, caplog):
    with pytest.raises(Unavailable):
        await search_pool.run(int, "JH", within=60)

    assert "ValueError" in caplog.text
    assert "JH" not in caplog.text


async def test_long_reviews_take_turns_and_let_a_computer_go_first(search_pool, tmp_path):
    done = []

    async def review(user_id):
        for _ in range(3):
            await search_pool.run_for(user_id, os.getpid)
            done.append(user_id)

    async def computer():
        await search_pool.run(os.getpid, within=60)
        done.append("computer")

    async with Hold(search_pool, tmp_path):
        tasks = await started(review(1), review(2), computer())
    await asyncio.gather(*tasks)

    assert done == [1, "computer", 2, 1, 2, 1, 2]


async def test_one_member_cannot_fill_the_queue(search_pool, tmp_path):
    async with Hold(search_pool, tmp_path):
        tasks = await started(*(search_pool.run_for(user, os.getpid) for user in (1, 1, 1, 2)))
    answers = await asyncio.gather(*tasks, return_exceptions=True)

    assert [isinstance(answer, Unavailable) for answer in answers] == [False, False, True, False]
    assert await search_pool.run_for(1, abs, -1) == 1


async def test_without_workers_no_process_is_started(telling):
    knowledge, moves = telling
    before = set(multiprocessing.active_children())

    assert await SearchPool(0).choose(knowledge, "expert", SEED) == moves["basic"]
    assert set(multiprocessing.active_children()) <= before


def test_workers_do_not_outlive_a_killed_bot():
    program = """if True:
        import asyncio, os
        from bot.tables.search_pool import SearchPool
        pool = SearchPool(1)
        print(asyncio.run(pool.run(os.getpid, within=60)), flush=True)
        input()
    """
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", program], cwd=root, **pipes) as bot:
        worker = int(bot.stdout.readline())
        bot.kill()
        try:
            # The worker has inherited the pipes, so they close only when it has ended too.
            bot.communicate(timeout=30)
        except subprocess.TimeoutExpired:
            os.kill(worker, signal.SIGKILL)
            pytest.fail("the worker lives on")
