"""Creating and finding leagues, and the locking and saving that every change goes through."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.features.leagues import sql
from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.values import LEAGUE, SHEET, League, LeagueNews, Milestone
from bot.present.post import MOST_IN_A_MENU
from bot.store import counters, jobs, restrictions, server_outbox, servers
from bot.store.database import Database, Source, Transaction
from bot.values.jobs import Job
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import Server

MOST_OPEN_A_SERVER = 10
MOST_OPEN_AN_ORGANISER = 2


class Requester(NamedTuple):
    """The member who asks for something, with the rights that they have at this moment."""

    guild_id: int
    user_id: int
    is_moderator: bool
    can_see_channel: Callable[[int], bool]

    def may_run(self, league: League) -> bool:
        return self.is_moderator or self.user_id == league.organiser

    def may_see(self, league: League) -> bool:
        """A league in a channel that they cannot see is hidden, unless they run it or are in it."""
        is_involved = self.may_run(league) or league.entrant(self.user_id) is not None
        is_here = league.guild_id == self.guild_id
        return is_here and (is_involved or self.can_see_channel(league.channel_id))


async def create(database: Database, server: Server, by: Requester, league: League) -> None:
    """Give a new league its id and open its sign-up."""
    async with database.transaction() as tx:
        await servers.upsert(tx, server)
        if await restrictions.is_barred(tx, server.id, by.user_id):
            raise Refusal(TableRefusal.BARRED)
        recent = await sql.of_server(tx, server.id, most=MOST_OPEN_A_SERVER)
        organisers = [other.organiser for other in recent if other.is_open]
        if len(organisers) >= MOST_OPEN_A_SERVER:
            raise Refusal(LeagueRefusal.TOO_MANY_LEAGUES, most=MOST_OPEN_A_SERVER)
        if organisers.count(by.user_id) >= MOST_OPEN_AN_ORGANISER and not by.is_moderator:
            raise Refusal(LeagueRefusal.ORGANISES_ENOUGH, most=MOST_OPEN_AN_ORGANISER)
        league.id = await counters.next_id(tx, "league")
        save(tx, league)


async def listed(source: Source, by: Requester) -> list[League]:
    """Return the server's leagues that a member may see, open ones first, and then newest first."""
    return list(filter(by.may_see, await sql.of_server(source, by.guild_id, most=MOST_IN_A_MENU)))


async def find(source: Source, by: Requester, league_id: int | None) -> League:
    """Return a league that a member may see: without an id, the first of those listed."""
    if league_id is None:
        if found := await listed(source, by):
            return found[0]
        raise Refusal(LeagueRefusal.NO_LEAGUE)
    if not by.may_see(league := await get(source, league_id)):
        raise Refusal(LeagueRefusal.NO_SUCH_LEAGUE)
    return league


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
    before, members = sql.encoded(league), sql.members_of(league)
    yield league
    if sql.encoded(league) != before:
        save(tx, league, has_same_members=sql.members_of(league) == members)


def save(tx: Transaction, league: League, *, has_same_members: bool = False) -> None:
    sql.save(tx, league)
    if not has_same_members:
        sql.save_members(tx, league)
    server_outbox.wake(tx, league.guild_id, league.id)
    jobs.schedule(tx, Job(LEAGUE, league.id), Job(SHEET, league.guild_id, league.id))


async def retry_news(database: Database, league: League) -> None:
    """Try again to post the announcements of a league that are still waiting."""
    if await server_outbox.waiting(database, league.guild_id, league.id):
        async with database.transaction() as tx:
            server_outbox.wake(tx, league.guild_id, league.id)


async def announce(
    tx: Transaction,
    league: League,
    milestone: Milestone,
    to_mention: tuple[int, ...] = (),
    resting: tuple[int, ...] = (),
) -> None:
    news = LeagueNews(milestone, len(league.rounds), to_mention, resting)
    await server_outbox.add(tx, league.guild_id, news, league.id)
