"""Every change to a table goes through here: lock, load, change, make automatic moves, save."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from inspect import isawaitable
from random import Random
from typing import Any, Concatenate, NamedTuple, ParamSpec

from cachetools import LRUCache

from bot.store import counters, deals, jobs, members, mentions, outbox, servers, tables
from bot.store.database import Database, Row, Source, Transaction
from bot.tables import admission, automatic, endings, turns
from bot.tables.change import Change
from bot.tables.followup import jobs_after
from bot.tables.hooks import Hooks
from bot.tables.places import Places
from bot.values.clock import Clock, Tempo
from bot.values.jobs import TABLE_POSTS, Job
from bot.values.member import Member
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import Server
from bot.values.table import Plan, Status, Table
from bot.values.table_state import TableState
from engine.game import Game
from engine.history import History
from engine.options import Rules

log = logging.getLogger(__name__)

MOST_TABLES_A_SERVER = 500

P = ParamSpec("P")


class _Before(NamedTuple):
    state: str
    player_states: dict[int, str]
    seating: list[Row]
    status: Status | None
    channel_id: int | None


class Tables:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        tempo: Tempo,
        rng: Random,
        process: str,
        hooks: Hooks,
        places: Places | None = None,
    ) -> None:
        self.database = database
        self.clock = clock
        self.tempo = tempo
        self.rng = rng
        self.hooks = hooks
        self.places = places or Places()
        self._process = process
        self._recent: LRUCache[int, TableState] = LRUCache(maxsize=500)

    async def get(self, table_id: int) -> TableState:
        return await tables.load(self.database, table_id)

    async def server(self, guild_id: int) -> Server:
        return await servers.get(self.database, guild_id)

    async def servers_of(self, user_id: int) -> list[Server]:
        """Return the servers in which a member has taken part, and which they may have left."""
        finders = tables.servers_of, *self.hooks.member_servers
        ids = {id for find in finders for id in await find(self.database, user_id)}
        return [await self.server(id) for id in sorted(ids)]

    async def member(self, user_id: int) -> Member:
        return await members.get(self.database, user_id)

    async def last_rules(self, user_id: int, game: Game[Any]) -> Rules | None:
        return await members.last_rules(self.database, user_id, game)

    async def deal(self, table_id: int, number: int) -> History | None:
        return await deals.get(self.database, table_id, number)

    async def get_for(self, job: Job) -> TableState:
        """Return a job's table for reading only, no older than the change that caused the job."""
        recent = self._recent.get(job.subject)
        if recent and job.version and recent.version >= job.version:
            return recent
        return await self.get(job.subject)

    async def has_room(self, source: Source, guild_id: int, wanted: int) -> bool:
        """Tell whether a server may open so many more tables."""
        return await tables.count_of_server(source, guild_id) + wanted <= MOST_TABLES_A_SERVER

    async def post_again(self, table_id: int) -> None:
        async with self.database.transaction() as tx:
            jobs.schedule(tx, Job(TABLE_POSTS, table_id, due_at=self.clock.now()))

    async def do(
        self,
        table_id: int,
        action: Callable[Concatenate[Change, P], Awaitable[object] | object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> TableState:
        """Apply one action to a table, and return the table as committed, for reading only."""
        async with self.database.transaction() as tx, self.change(tx, table_id) as change:
            if isawaitable(pending := action(change, *args, **kwargs)):
                await pending
        return change.state

    @asynccontextmanager
    async def change(self, tx: Transaction, table_id: int) -> AsyncIterator[Change]:
        """Lock a table and let it be changed, as part of a larger transaction."""
        table_state = await tables.load(tx, table_id, lock=True)
        before = _Before(
            tables.encoded(table_state.table),
            {
                user_id: tables.encoded(player_state)
                for user_id, player_state in table_state.player_states.items()
            },
            tables.seating(table_state.table),
            table_state.table.status,
            table_state.table.channel_id,
        )
        change = Change(table_state, tx, self.clock.now(), self.rng, self._process, self.hooks)
        yield change
        await self._save(change, before)

    @asynccontextmanager
    async def create(
        self, tx: Transaction, seen: Server, channel_id: int, plan: Plan, opener: int
    ) -> AsyncIterator[Change]:
        """Make an empty lobby and let it be filled, as part of a larger transaction."""
        server = await servers.upsert(tx, seen)
        if not await self.has_room(tx, server.id, 1):
            raise Refusal(TableRefusal.SERVER_IS_FULL, most=MOST_TABLES_A_SERVER)
        table = Table(
            id=await counters.next_id(tx, "table"),
            guild_id=server.id,
            channel_id=channel_id,
            plan=plan,
            opener=opener,
            opened_at=self.clock.now(),
            starts_when_full=plan.is_slow,
        )
        table_state = TableState(table, server, {}, {})
        tables.save(tx, table_state)
        change = Change(table_state, tx, table.opened_at, self.rng, self._process, self.hooks)
        yield change
        await self._save(change, _Before("", {}, [], None, None))

    async def _save(self, change: Change, before: _Before) -> None:
        table_state, table, tx = change.state, change.table, change.tx
        if table.channel_id != before.channel_id and not table.is_private:
            self.places.require(table_state.server, table.channel_id, table.parent_id)
        new_turns = await _run_consequences(change)
        news = dict(enumerate(change.news, table.announcements + 1))
        table.announcements += len(news)
        is_public = change.has_public_move or tables.encoded(table) != before.state
        change.hands_to_redraw |= {
            user_id
            for user_id, player_state in table_state.player_states.items()
            if tables.encoded(player_state) != before.player_states.get(user_id)
        }
        if not (is_public or change.deals or change.hands_to_redraw):
            return
        table_state.version += 1
        tables.save(tx, table_state)
        if (seating := tables.seating(table)) != before.seating:
            tables.save_seating(tx, table)
            changed = {row[1] for row in seating if row not in before.seating}
            change.hands_to_redraw |= changed & table_state.player_states.keys()
        deals.save(tx, table, change.deals.values())
        outbox.add(tx, table.id, news)
        mentions.add_table(tx, table.id, tables.encoded((table, news)), indexed=before.state)
        was_lobby = before.status in (None, Status.LOBBY)
        due = jobs_after(change, self.tempo, new_turns, is_public=is_public, was_lobby=was_lobby)
        jobs.schedule(tx, *due, *change.jobs)
        tx.after_commit.append(partial(self._note_commit, table_state, before.status))

    def _note_commit(self, table_state: TableState, was: Status | None) -> None:
        table = table_state.table
        if table.is_open:
            self._recent[table.id] = table_state
        else:
            self._recent.pop(table.id, None)
        if table.status is not was:
            log.info("Table %d (%s): %s.", table.id, table.plan.game, table.status)


async def _run_consequences(change: Change) -> set[int]:
    """Make automatic moves, end a finished game and set the clocks. Return who has a new turn."""
    table = change.table
    if table.status is Status.LOBBY:
        table.unrated = admission.why_unrated(table, change.state.server)
    if change.state.match is None:
        return set()
    if table.status is Status.PLAYING:
        automatic.play_on(change)
        if change.match.is_over:
            await endings.close(change, Status.FINISHED)
        elif not table.present:
            await endings.close(change, Status.DESERTED)
    return turns.update_clocks(change)
