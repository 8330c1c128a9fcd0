"""Every change to a league goes through here: lock, load, change, save, and wake its jobs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.features.leagues import sql
from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.values import LEAGUE, League
from bot.store import club_outbox, counters, jobs, restrictions, servers
from bot.store.database import Source, Transaction
from bot.values.club import LeagueNews, Milestone
from bot.values.jobs import Job
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import Server

MOST_OPEN_A_SERVER = 10
MOST_OPEN_AN_ORGANISER = 2


async def create(tx: Transaction, seen: Server, league: League, *, is_moderator: bool) -> None:
    """Give a new league its id and open its sign-up."""
    assert league.organiser is not None
    await servers.upsert(tx, seen)
    if await restrictions.is_barred(tx, seen.id, league.organiser):
        raise Refusal(TableRefusal.BARRED)
    recent = await sql.of_server(tx, seen.id, most=MOST_OPEN_A_SERVER)
    organisers = [other.organiser for other in recent if other.is_open]
    if len(organisers) >= MOST_OPEN_A_SERVER:
        raise Refusal(LeagueRefusal.TOO_MANY_LEAGUES, most=MOST_OPEN_A_SERVER)
    if organisers.count(league.organiser) >= MOST_OPEN_AN_ORGANISER and not is_moderator:
        raise Refusal(LeagueRefusal.ORGANISES_ENOUGH, most=MOST_OPEN_AN_ORGANISER)
    league.id = await counters.next_id(tx, "league")
    save(tx, league)


async def get(source: Source, league_id: int, *, lock: bool = False) -> League:
    if (league := await sql.get(source, league_id, lock=lock)) is None:
        raise Refusal(LeagueRefusal.NO_SUCH_LEAGUE)
    return league


@asynccontextmanager
async def changing(tx: Transaction, league_id: int) -> AsyncIterator[League]:
    """Lock an open league, and let the block alter it in place."""
    league = await get(tx, league_id, lock=True)
    if not league.is_open:
        raise Refusal(LeagueRefusal.LEAGUE_IS_OVER)
    before = sql.encoded(league)
    yield league
    if sql.encoded(league) != before:
        save(tx, league)


def save(tx: Transaction, league: League) -> None:
    sql.save(tx, league)
    club_outbox.wake(tx, league.guild_id, league.id)
    jobs.schedule(tx, Job(LEAGUE, league.id))


async def announce(
    tx: Transaction, league: League, milestone: Milestone, to_mention: tuple[int, ...] = ()
) -> None:
    news = LeagueNews(milestone, len(league.rounds), to_mention)
    await club_outbox.add(tx, league.guild_id, league.id, news)
