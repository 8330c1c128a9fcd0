"""What a league's organiser or a moderator can do. The league's job carries it out."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.features.leagues import clock, entries, rounds
from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.service import Requester, announce, changing
from bot.features.leagues.values import League, Milestone, Round, Stage
from bot.features.moderation.sql import audit
from bot.features.moderation.values import AuditAction, AuditEntry
from bot.store.database import Transaction
from bot.tables.service import Tables
from bot.values.news import Topic
from bot.values.refusals import Refusal


class Controls:
    """The changes that a member may make to a league. Each is logged, and returns the league."""

    def __init__(self, tables: Tables, by: Requester, league: League) -> None:
        if league.guild_id != by.guild_id:
            raise Refusal(LeagueRefusal.NO_SUCH_LEAGUE)
        if not by.may_run(league):
            raise Refusal(LeagueRefusal.ORGANISER_ONLY)
        self.league = league
        self._tables = tables
        self._actor_id = by.user_id

    async def start(self) -> League:
        """Start without waiting. Where no check-in was held, all who have signed up play."""
        async with self._logged(AuditAction.STARTED_LEAGUE) as (_, league):
            if league.stage is Stage.PLAYING:
                raise Refusal(LeagueRefusal.HAS_STARTED)
            if league.stage is Stage.SIGN_UP:
                for entrant in league.entrants:
                    entrant.is_ready = True
            if not league.has_enough_players:
                raise Refusal(LeagueRefusal.TOO_FEW, least=league.fewest_players)
            league.stage = Stage.PLAYING
        return league

    async def extend_round(self, number: int) -> League:
        async with self._logged(AuditAction.EXTENDED_ROUND) as (_, league):
            clock.extend(_running(league, number), league.extension_seconds)
        return league

    async def close_round(self, number: int) -> League:
        async with self._logged(AuditAction.CLOSED_ROUND) as (_, league):
            round = _running(league, number)
            round.ends_at, round.is_time_up = self._tables.clock.now(), True
        return league

    async def remove(self, user_id: int) -> League:
        async with self._logged(AuditAction.REMOVED_ENTRANT, user_id) as (tx, league):
            is_organiser = self._actor_id == league.organiser
            why = Topic.REMOVED_BY_ORGANISER if is_organiser else Topic.REMOVED
            await entries.drop_out(
                tx, self._tables, league, entries.require_other(league, user_id), why
            )
        return league

    async def move(self, channel_id: int, parent_id: int | None, *, wants_threads: bool) -> League:
        async with self._logged(AuditAction.MOVED_LEAGUE) as (_, league):
            league.channel_id, league.parent_id = channel_id, parent_id
            league.wants_threads, league.is_out_of_place = wants_threads, False
        return league

    async def cancel(self) -> League:
        async with self._logged(AuditAction.CANCELLED_LEAGUE) as (tx, league):
            now = self._tables.clock.now()
            await call_off(tx, league, Milestone.CALLED_OFF, now, by=self._actor_id)
        return league

    async def stop_repeating(self) -> League:
        """Let this night be the last."""
        async with self._logged(AuditAction.STOPPED_REPEAT) as (_, league):
            league.is_repeating = False
        return league

    @asynccontextmanager
    async def _logged(
        self, act: AuditAction, member_id: int | None = None
    ) -> AsyncIterator[tuple[Transaction, League]]:
        """Let the block change the league, and add that to the audit log."""
        async with self._tables.database.transaction() as tx:
            async with changing(tx, self.league.id) as league:
                yield tx, league
            now = self._tables.clock.now()
            entry = AuditEntry(
                league.guild_id, now, act, self._actor_id, member_id, count=league.id
            )
            await audit.add(tx, entry)


async def call_off(
    tx: Transaction, league: League, why: Milestone, now: float, *, by: int | None = None
) -> None:
    """End a league without a winner. Tables under way play on as ordinary games."""
    league.stage = Stage.CALLED_OFF
    others = [entrant for entrant in league.signed_up if entrant.user_id != by]
    await announce(tx, league, why, *await rounds.awake_and_resting(tx, others, now))


def _running(league: League, number: int) -> Round:
    round = league.under_way
    if round is None or round.is_time_up or number != len(league.rounds):
        raise Refusal(LeagueRefusal.ROUND_IS_OVER)
    return round
