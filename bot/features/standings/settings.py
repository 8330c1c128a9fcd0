"""Changing a server's settings, so that its season, boards and champion follow."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.features.standings import seasons
from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.sql import ladders
from bot.features.standings.values.contests import TITLE_CONTESTS
from bot.features.standings.values.seasons import LONGEST_PRIZES
from bot.features.standings.values.standings import CHAMPION
from bot.store import jobs, server_outbox, servers
from bot.store.database import Transaction
from bot.values import dates
from bot.values.jobs import Job
from bot.values.refusals import Refusal
from bot.values.server import SeasonKind, Server, ServerSettings

HIGHEST_MINIMUM = 500
_NO_PRIZES = ("", "-", "–", "—", "none")


@asynccontextmanager
async def changing(tx: Transaction, seen: Server, now: float) -> AsyncIterator[Server]:
    """Store and lock a server, and let the block alter its `settings` in place.

    Another kind of season gives the open one a new end, so call `seasons.end_on` after the block.
    """
    server = await servers.upsert(tx, seen)
    await seasons.lock(tx, server, now)
    old_kind, old_zone = server.settings.season_kind, server.settings.zone
    yield server
    settings = server.settings
    _check(settings)
    servers.save_settings(tx, server)
    ladder, season = await seasons.lock(tx, server, now)
    # Own dates keep an end that a moderator has set. A regular one is at the turn of a month.
    is_end_chosen = season.ends_at and dates.day_of(season.ends_at, old_zone).day != 1
    is_end_kept = settings.season_kind is SeasonKind.OWN_DATES and is_end_chosen
    if settings.season_kind is not old_kind and not is_end_kept:
        season.ends_at = seasons.regular_end(settings, now)
    elif settings.zone != old_zone and season.ends_at is not None:
        moved = dates.midnight(dates.day_of(season.ends_at, old_zone), settings.zone)
        season.ends_at = moved if moved > now else season.ends_at
    this_week = dates.week_start(now, settings.zone)
    ladder.digest_until = (ladder.digest_until or this_week) if settings.has_digest else None
    ladders.save(tx, ladder)
    seasons.save(tx, server, season, now)
    jobs.schedule(tx, Job(CHAMPION, server.id, due_at=now))
    server_outbox.wake(tx, server.id)


def read_prizes(typed: str) -> str | None:
    prizes = " ".join(typed.split())
    return None if prizes.casefold() in _NO_PRIZES else prizes


def _check(settings: ServerSettings) -> None:
    if settings.title_board not in TITLE_CONTESTS:
        raise Refusal(StandingsRefusal.NO_TITLE_BOARD)
    if len(settings.prizes or "") > LONGEST_PRIZES:
        raise Refusal(StandingsRefusal.LONG_PRIZES, most=LONGEST_PRIZES)
    for minimum in (settings.minimum_games, settings.minimum_opponents):
        if not 1 <= minimum <= HIGHEST_MINIMUM:
            raise Refusal(StandingsRefusal.BAD_MINIMUM, most=HIGHEST_MINIMUM)
