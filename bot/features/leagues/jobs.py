"""The job that moves a league on. It looks only at the stored state, so it can run at any time."""

import asyncio
from contextlib import suppress
from random import Random

from bot.features.leagues import clock, cup, organising, positions, rounds, series, sql
from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.seating import RoundSeating, SeatingProblem, seat_round
from bot.features.leagues.service import announce, changing
from bot.features.leagues.values import (
    CHECK_IN_LASTS,
    League,
    Milestone,
    Round,
    Stage,
)
from bot.store import servers
from bot.store.database import Transaction
from bot.tables import rest
from bot.tables.search_pool import SearchPool, Unavailable
from bot.tables.service import Tables
from bot.values.clock import DAY, HOUR, MINUTE, Span
from bot.values.jobs import Job
from bot.values.refusals import Refusal
from bot.work.heartbeat import Heartbeat

SIGN_UP_LASTS = 30 * DAY
SHORTEST_CHECK_IN = 5 * MINUTE
WAIT_FOR_PLAYERS = HOUR

_SEATING_SECONDS = 10.0
_LOOK_AGAIN_EVERY = 5 * MINUTE


class LeagueJob:
    def __init__(self, tables: Tables, search_pool: SearchPool, heartbeat: Heartbeat) -> None:
        self._tables = tables
        self._database = tables.database
        self._search_pool = search_pool
        self._heartbeat = heartbeat

    async def __call__(self, job: Job) -> float | None:
        """Take one step. Whatever changes the league, or closes a table of it, brings the next."""
        league = await sql.get(self._database, job.subject)
        if league and league.is_repeating and not league.is_open:
            await series.go_on(self._tables, league.id)
        if league is None or not league.is_open:
            return None
        try:
            return await self._step(league)
        except Refusal as refusal:
            if refusal.reason not in (LeagueRefusal.LEAGUE_IS_OVER, LeagueRefusal.NO_SUCH_LEAGUE):
                raise
            return None

    async def _step(self, seen: League) -> float | None:
        now = self._tables.clock.now()
        since = seen.rounds[-1].began_at if seen.rounds else seen.opened_at
        outages = await self._heartbeat.outages(seen.guild_id, since)
        if (late := seen.under_way) and late.is_time_up:
            # A transaction for each, as tables must not be locked after their server's ladder.
            for fixture in late.unfinished:
                with suppress(Refusal):
                    await self._tables.do(fixture.table_id, rounds.close_late)
        async with self._database.transaction() as tx, changing(tx, seen.id) as league:
            if league.stage is not Stage.PLAYING:
                return await _gather(tx, league, outages, now)
            if round := league.under_way:
                return await _watch(tx, league, round, outages, now)
            played = league.rounds and league.rounds[-1].fixtures
            scored_at = league.rounds[-1].scored_at if played else None
            if scored_at and now < scored_at + league.break_seconds:
                return scored_at + league.break_seconds
            await rounds.drop_barred(tx, league)
            if not league.has_enough_players:
                return await (
                    _finish(tx, league) if league.rounds else _give_up(tx, league, now, now)
                )
            if await self._is_out_of_place(tx, league):
                return now + _LOOK_AGAIN_EVERY
            if league.is_cup:
                if not league.draw:
                    await cup.make_draw(tx, league, self._tables.rng)
                return await self._open(tx, league, await cup.seat_round(tx, league), now)
            problem = await rounds.seating_problem(tx, league)
        seated = await self._seat(problem)
        async with self._database.transaction() as tx, changing(tx, seen.id) as league:
            if await self._is_out_of_place(tx, league):
                return now
            if league.under_way or await rounds.seating_problem(tx, league) != problem:
                return now
            return await self._open(tx, league, seated, now)

    async def _open(
        self, tx: Transaction, league: League, seated: RoundSeating, now: float
    ) -> float | None:
        """Open a round. In a cup it may have nothing but byes, and is then over at once."""
        if await self._is_out_of_tables(tx, league, len(seated.seatings)):
            return now + _LOOK_AGAIN_EVERY
        await rounds.open_round(tx, self._tables, league, seated)
        if seated.seatings:
            await announce(tx, league, Milestone.SEATED, await rounds.to_mention(tx, league, now))
        return None

    async def _is_out_of_place(self, tx: Transaction, league: League) -> bool:
        """Tell whether tables are forbidden in the league's channel, and announce that once."""
        server, was = await servers.get(tx, league.guild_id), league.is_out_of_place
        league.is_out_of_place = not self._tables.places.allow(
            server, league.channel_id, league.parent_id
        )
        if league.is_out_of_place and not was:
            await announce(tx, league, Milestone.OUT_OF_PLACE)
        return league.is_out_of_place

    async def _is_out_of_tables(self, tx: Transaction, league: League, wanted: int) -> bool:
        """Tell whether the server lacks room for a round's tables, and announce that once."""
        was = league.is_out_of_tables
        league.is_out_of_tables = not await self._tables.has_room(tx, league.guild_id, wanted)
        if league.is_out_of_tables and not was:
            await announce(tx, league, Milestone.OUT_OF_TABLES)
        return league.is_out_of_tables

    async def _seat(self, problem: SeatingProblem) -> RoundSeating:
        rng = Random(self._tables.rng.getrandbits(64))
        try:
            return await self._search_pool.run(seat_round, problem, rng, within=_SEATING_SECONDS)
        except Unavailable:
            return await asyncio.to_thread(seat_round, problem, rng)


async def _gather(tx: Transaction, league: League, outages: list[Span], now: float) -> float | None:
    """Open the check-in, start the league or give it up, whichever is due."""
    if league.starts_at is None:
        return await _give_up(tx, league, league.opened_at + SIGN_UP_LASTS, now)
    if league.is_club_night and league.stage is Stage.SIGN_UP:
        if now < league.starts_at - CHECK_IN_LASTS:
            return league.starts_at - CHECK_IN_LASTS
        league.stage = Stage.CHECK_IN
        await announce(tx, league, Milestone.CHECK_IN)
    if league.is_club_night:
        league.starts_at = _after_check_in(league.starts_at, outages)
    if now < league.starts_at:
        return league.starts_at
    if not league.has_enough_players:
        return await _give_up(tx, league, league.starts_at + WAIT_FOR_PLAYERS, now)
    league.stage = Stage.PLAYING
    return None


def _after_check_in(starts_at: float, outages: list[Span]) -> float:
    """Put the start off, if need be, until the bot has been there to take check-ins."""
    for begins, ends in rest.joined(outages):
        if begins < starts_at and ends - begins > MINUTE:
            starts_at = max(starts_at, ends + SHORTEST_CHECK_IN)
    return starts_at


async def _give_up(tx: Transaction, league: League, at: float, now: float) -> float | None:
    if now < at:
        return at
    league.empty_nights += 1
    await organising.call_off(tx, league, Milestone.TOO_FEW, now)
    return None


async def _watch(
    tx: Transaction, league: League, round: Round, outages: list[Span], now: float
) -> float | None:
    """Score a round once all its tables have closed, and call time on those that have not."""
    await positions.follow_tables(tx, league, round)
    if not round.unfinished:
        round.scored_at = now
        if not league.has_rounds_to_seat:
            await _finish(tx, league)
        elif round.fixtures:
            await announce(tx, league, Milestone.SCORED)
        return None
    if round.is_time_up:
        return now
    if now >= clock.next_look(league, round) and await clock.look(tx, league, round, outages, now):
        awake, resting = await rounds.still_playing(tx, league, round, now)
        await announce(tx, league, Milestone.LAST_CALL, awake, resting)
    return clock.next_look(league, round)


async def _finish(tx: Transaction, league: League) -> None:
    league.stage = Stage.FINISHED
    await announce(tx, league, Milestone.FINISHED)
