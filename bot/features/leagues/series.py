"""A series: leagues on the same terms, one after another, by a repeat or by **Same again**.

A series has one open night at a time. The next is opened when that has ended, and takes its
place under the limits on open leagues.
"""

from msgspec.structs import replace

from bot.features.leagues import service, sql
from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.service import Requester
from bot.features.leagues.values import (
    MOST_EMPTY_NIGHTS,
    Again,
    League,
    SeriesEnd,
    SeriesEnded,
    Stage,
)
from bot.store import counters, restrictions, server_outbox, servers
from bot.store.database import Source, Transaction
from bot.tables.service import Tables
from bot.values.clock import DAY, HOUR
from bot.values.refusals import Refusal
from bot.values.repeats import Repeat
from bot.values.server import Server
from bot.values.typed_starts import FURTHEST_START_DAYS


def same_terms(league: League, now: float) -> League:
    """Return the next night of a series, with every option and nothing that has happened."""
    return replace(
        league,
        id=0,
        opened_at=now,
        starts_at=None,
        assumed_zone=None,
        stage=Stage.SIGN_UP,
        is_out_of_place=False,
        is_out_of_tables=False,
        entrants=[],
        draw=[],
        # A cup's draw will say how many rounds it needs.
        length=1 if league.is_cup else league.length,
        rounds=[],
        follows=league.id,
        series_id=league.series,
        night=league.night + 1,
        empty_nights=0 if league.rounds else league.empty_nights,
    )


async def usual_time(tables: Tables, by: Requester, league: League) -> tuple[Repeat, float] | None:
    """Return a league's repeat, or else its start as a time of the week, and when that next is."""
    repeat = league.repeat
    if repeat is None and league.starts_at is not None:
        zone = (await tables.member(by.user_id)).preferences.zone
        server = await tables.server(league.guild_id)
        repeat = Repeat.weekly(league.starts_at, zone or server.settings.zone)
    if repeat is None:
        return None
    return repeat, repeat.next_after(tables.clock.now() + _time_to_sign_up(league))


async def go_on(tables: Tables, league_id: int) -> None:
    """Open the night after one that has ended, or announce why the series ends."""
    now = tables.clock.now()
    async with tables.database.transaction() as tx:
        league = await sql.get(tx, league_id, lock=True)
        if league is None or league.is_open or not (league.is_repeating and league.repeat):
            return
        following = same_terms(league, now)
        # A night that was held early or called off has had its turn.
        after = max(now + _time_to_sign_up(league), league.starts_at or now)
        following.starts_at = league.repeat.next_after(after)
        league.is_repeating = False
        if why := await _why_it_ends(tx, tables, following):
            await server_outbox.add(tx, league.guild_id, SeriesEnded(why), league.id)
        else:
            following.id = await counters.next_id(tx, "league")
            service.save(tx, following)
        service.save(tx, league, has_same_members=True)


async def open_sequel(source: Source, by: Requester, league: League) -> League | None:
    """Return the open league that makes another **Same again** needless, if there is one.

    Somebody else's copy of a league is never in the way of its organiser.
    """
    for other in await sql.of_server(source, league.guild_id, most=service.MOST_OPEN_A_SERVER):
        is_next = other.series == league.series
        if not by.may_run(league):
            is_next = (is_next or other.follows == league.id) and by.may_see(other)
        if is_next and other.takes_a_place:
            return other
    return None


async def same_again(
    tables: Tables,
    server: Server,
    by: Requester,
    league: League,
    again: Again,
    *,
    channel_id: int,
    parent_id: int | None,
    wants_threads: bool,
) -> League:
    """Open a league again. Only those who may run it can add a night to its series."""
    new = same_terms(league, tables.clock.now())
    new.organiser, new.is_repeating, new.empty_nights = by.user_id, False, 0
    new.channel_id, new.parent_id, new.wants_threads = channel_id, parent_id, wants_threads
    if again is not Again.BY_BUTTON and (usual := await usual_time(tables, by, league)):
        (new.repeat, new.starts_at), new.is_repeating = usual, again is Again.REPEATING
    async with tables.database.transaction() as tx:
        await servers.upsert(tx, server)
        if await open_sequel(tx, by, league):
            raise Refusal(LeagueRefusal.NEXT_IS_OPEN)
        if by.may_run(league):
            (latest,) = await sql.of_series(tx, league.series, most=1)
            new.night = latest.night + 1
        else:
            new.series_id, new.night = None, 1
        await service.admit(tx, by, new)
    return new


def _time_to_sign_up(league: League) -> float:
    return DAY if league.plan.is_slow else HOUR


async def _why_it_ends(tx: Transaction, tables: Tables, following: League) -> SeriesEnd | None:
    guild_id, organiser = following.guild_id, following.organiser
    if organiser is None or await restrictions.is_barred(tx, guild_id, organiser):
        return SeriesEnd.NO_ORGANISER
    if following.empty_nights >= MOST_EMPTY_NIGHTS:
        return SeriesEnd.NOBODY_CAME
    server = await servers.get(tx, guild_id)
    if not tables.places.allow(server, following.channel_id, following.parent_id):
        return SeriesEnd.OUT_OF_PLACE
    assert following.starts_at is not None
    is_far = following.starts_at > following.opened_at + FURTHEST_START_DAYS * DAY
    return SeriesEnd.TOO_FAR if is_far else None
