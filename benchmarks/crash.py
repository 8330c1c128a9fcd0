"""`kill -9` at random moments of many games, then what players were told against what is stored."""

import asyncio
from collections import Counter
from itertools import cycle
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from benchmarks import audit, figures
from benchmarks.crowd import Click, Crowd
from bot.present.post import action
from bot.store.opening import open_database
from bot.values.table import Status
from engine.game import Game
from sandbox import Sandbox
from tests.host.process import BotProcess

_ALIVE_FOR = (0.1, 1.3)
_PATIENCE = 1.0
"""Members press again this soon, or they would spend the next life waiting for the last."""


class Size(NamedTuple):
    kills: int
    tables: int


FULL = Size(200, 16)
QUICK = Size(8, 8)


async def measure(size: Size) -> dict[str, object]:
    rng = Random(0)
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/crash.db"
        async with Sandbox(rate_window_scale=0, latency=0.01, keep_journal=False) as sandbox:
            crowd = Crowd(sandbox, lambda rng: rng.uniform(0, 0.05))
            crowd.gather(size.tables // 2)
            crowd.gather(size.tables // 2, computers=2)
            async with BotProcess(sandbox, url) as bot:
                paces = cycle(("live", "live", "daily"))
                await crowd.sit_down(lambda game: _options(game, next(paces)))
                sandbox.answer_timeout = _PATIENCE
                for _ in range(size.kills):
                    await asyncio.sleep(rng.uniform(*_ALIVE_FOR))
                    await bot.kill()
                    await bot.start()
                await asyncio.sleep(_ALIVE_FOR[1])
                await crowd.go_home()
        async with open_database(url) as database:
            played = await audit.stored_tables(database)

    lost, doubled = _move_faults(crowd.clicks, played)
    tricks_lost, tricks_doubled = audit.trick_faults(sandbox, played)
    return {
        "kills": size.kills,
        "games": sum(bool(stored.histories) for stored in played),
        "moves_confirmed": sum(click.is_confirmed for click in crowd.clicks),
        "clicks_unanswered": sum(click.answered_at is None for click in crowd.clicks),
        "moves_lost": lost,
        "moves_doubled": doubled,
        "tricks_missing": tricks_lost,
        "tricks_doubled": tricks_doubled,
        "tables_stuck": sum(_is_stuck(stored, crowd, sandbox) for stored in played),
    }


def _options(game: Game[Any], pace: str) -> dict[str, object]:
    """Short games, so that kills also fall on results, lobbies and first deals."""
    return {"pace": pace, "format": "fixed", "length": game.usual_seats, "play_out": False}


def _move_faults(clicks: list[Click], played: list[audit.Stored]) -> tuple[int, int]:
    """Count confirmed moves that are not stored, and those stored or confirmed too often."""
    made = [one for stored in played for one in audit.moves_of(stored)]
    stored = {one.question: str(one.step.move) for one in made}
    lost = sum(stored.get(click.question) != click.move for click in clicks if click.is_confirmed)
    asked_for = {(click.question, click.move) for click in clicks}
    unasked = sum(
        (one.question, str(one.step.move)) not in asked_for for one in made if one.needs_a_click
    )
    confirmations = Counter(click.question for click in clicks if click.is_confirmed)
    return lost, unasked + confirmations.total() - len(confirmations)


def _is_stuck(stored: audit.Stored, crowd: Crowd, sandbox: Sandbox) -> bool:
    """A table is stuck if nobody can move, an awaited member has no buttons, or it is not shown."""
    table = stored.table
    shown = {b.custom_id for m in sandbox.channels[table.room_id].messages for b in m.buttons}
    if table.status is Status.LOBBY:
        return not table.free_seats or action("join", table.id) not in shown
    if table.status is not Status.PLAYING:
        return table.status is not Status.FINISHED or action("rematch", table.id) not in shown
    questions = audit.open_questions(stored).values()
    can_move = questions and all(map(crowd.is_on_screen, questions))
    return not can_move or action("more", table.id) not in shown


if __name__ == "__main__":
    figures.report(asyncio.run(measure(QUICK if figures.is_quick(__doc__) else FULL)))
