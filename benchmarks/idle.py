"""Start-up, memory and the cost of a move with 10,000 and then 100,000 open slow tables.

Some tables are opened by slash command, and it is their moves that are timed. The rest are copies
of those, with members of their own, written through the store.
"""

import asyncio
from itertools import cycle
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

import msgspec

from benchmarks import figures
from benchmarks.crowd import Crowd
from benchmarks.usage import rss_mb
from bot.demo.script import Scripted, prompt_of
from bot.store import counters, deals, jobs, members, panels, servers, tables
from bot.store.database import Database, Transaction
from bot.store.opening import open_database
from bot.tables.turns import next_deadline
from bot.values.jobs import DEADLINE, Job
from bot.values.member import Person
from bot.values.server import Server
from bot.values.table_state import TableState
from sandbox import Guild, Member, Sandbox
from tests.host.process import BotProcess

_TABLES_A_SERVER = 50
_TABLES_A_MEMBER = 4
_COPIES_A_TRANSACTION = 500


class Size(NamedTuple):
    fewer: int
    more: int
    real: int
    timed_moves: int


FULL = Size(10_000, 100_000, 40, 600)
QUICK = Size(500, 5_000, 12, 100)


class Reading(NamedTuple):
    start_s: float
    rss_mb: float
    move_ms: float


async def measure(size: Size) -> dict[str, object]:
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/idle.db"
        async with Sandbox(rate_window_scale=0, keep_journal=False) as sandbox:
            crowd = Crowd(sandbox, lambda rng: 0)
            crowd.gather(size.real)
            crowd.is_clicking = False
            bot = BotProcess(sandbox, url)
            async with bot:
                await crowd.sit_down(lambda game: {"pace": "daily"})
                await sandbox.until(lambda: all(m.dms for m in crowd.members), within=30)
            readings = []
            for had, wanted in ((size.real, size.fewer), (size.fewer, size.more)):
                async with open_database(url) as database:
                    await _copy(database, sandbox, size.real, range(had, wanted))
                readings.append(await _read(bot, crowd.members, size.timed_moves))
    fewer, more = readings
    return {
        "tables": size.more,
        "servers": len(sandbox.guilds),
        **more._asdict(),
        "fewer_tables": size.fewer,
        **{f"fewer_{name}": value for name, value in fewer._asdict().items()},
        "move_cost_ratio": more.move_ms / fewer.move_ms,
    }


async def _read(bot: BotProcess, people: list[Member], moves: int) -> Reading:
    """Time a start up to the first answer, and then moves, one at a time, up to their answers."""
    began = monotonic()
    async with bot:
        await people[0].command(people[0].dm, "games")
        start_s = monotonic() - began
        times: list[float] = []
        for member, _ in zip(cycle(people), range(20 * moves), strict=False):
            hand = await (await member.command(member.dm, "hand")).finished()
            if (prompt := prompt_of(hand)) and hand.content.startswith("**Your turn**"):
                await asyncio.sleep(0.02)
                began = monotonic()
                await Scripted(member).answer(prompt)
                times.append(monotonic() - began)
                if len(times) == moves:
                    break
        return Reading(start_s, rss_mb(bot.pid), 1000 * median(times))


async def _copy(database: Database, sandbox: Sandbox, real: int, numbers: range) -> None:
    originals = cycle([await tables.load(database, number + 1) for number in range(real)])
    guild: Guild | None = None
    for at in range(0, len(numbers), _COPIES_A_TRANSACTION):
        async with database.transaction() as tx:
            for number in numbers[at : at + _COPIES_A_TRANSACTION]:
                if guild is None or number % _TABLES_A_SERVER == 0:
                    guild = sandbox.add_guild(f"Quiet club {number}")
                    sandbox.add_channel(guild, "cards")
                    await servers.upsert(tx, Server(guild.id, guild.name))
                await _write_copy(tx, next(originals), guild, number)


async def _write_copy(tx: Transaction, original: TableState, guild: Guild, number: int) -> None:
    assert original.match is not None
    table = msgspec.json.decode(msgspec.json.encode(original.table), type=type(original.table))
    table.id, table.guild_id = await counters.next_id(tx, "table"), guild.id
    table.channel_id, table.thread_id = next(iter(guild.channels)), None
    table.finished_deals, player_states = [], {}
    for player in table.players:
        player_state, player.id = (
            original.player_states[player.id],
            10 * (number // _TABLES_A_MEMBER) + player.seat,
        )
        player_states[player.id] = player_state
        if number % _TABLES_A_MEMBER == 0:
            await members.upsert(tx, Person(player.id, player.name))
        panels.place(tx, panels.PanelKey("hand", table.id, player.id), player.id, table.id)
    copy = TableState(table, original.server, player_states, {}, original.match, version=1)
    tables.save(tx, copy)
    tables.save_seating(tx, table)
    deals.save(tx, table, original.match.live.values())
    jobs.schedule(tx, Job(DEADLINE, table.id, due_at=next_deadline(copy) or 0))


if __name__ == "__main__":
    figures.report(asyncio.run(measure(QUICK if figures.is_quick(__doc__) else FULL)))
