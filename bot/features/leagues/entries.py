"""What entrants do: signing up, checking in, choosing a partner and dropping out."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.features.leagues.bracket import bracket_of, last_stand
from bot.features.leagues.positions import note_result, position_at, position_of, readable
from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.service import changing
from bot.features.leagues.values import Entrant, League, Position, Stage
from bot.store import members, restrictions
from bot.store.database import Database, Transaction
from bot.tables import seats
from bot.tables.change import Change
from bot.tables.service import Tables
from bot.values.member import Person
from bot.values.news import Topic
from bot.values.refusals import PublicLabel, Refusal, TableRefusal

MOST_ENTRANTS = 400


async def join(tables: Tables, league_id: int, person: Person) -> League:
    """Sign up, check in or come back: to one's own seat if it is free, else for the next round."""
    async with tables.database.transaction() as tx, changing(tx, league_id) as league:
        if await restrictions.is_barred(tx, league.guild_id, person.id):
            raise Refusal(TableRefusal.BARRED)
        entrant, position = league.entrant(person.id), Position.UNSEATED
        if entrant and entrant.was_removed:
            raise Refusal(LeagueRefusal.WAS_REMOVED)
        if entrant:
            async with _own_table(tx, tables, league, entrant) as change:
                position = position_at(change.table, entrant) if change else position
                if change and position is Position.AWAY:
                    await seats.take_seat(change, person)
                    entrant.has_dropped_out = False
                    return league
        if league.draw:
            _require_still_in(league, entrant, position)
        is_ready = not (league.is_club_night and league.stage is Stage.SIGN_UP)
        if entrant and entrant.is_ready == is_ready and not entrant.is_leaving(position):
            raise Refusal(LeagueRefusal.ALREADY_IN)
        if not league.has_rounds_to_seat:
            raise Refusal(LeagueRefusal.LAST_ROUND)
        if entrant is None:
            if len(league.entrants) >= MOST_ENTRANTS:
                raise Refusal(LeagueRefusal.LEAGUE_IS_FULL, most=MOST_ENTRANTS)
            entrant = Entrant(number=len(league.entrants), user_id=person.id, name=person.name)
            league.entrants.append(entrant)
        entrant.name, entrant.is_ready, entrant.has_dropped_out = person.name, is_ready, False
        entrant.is_returning = position is Position.FORFEITED
        await members.upsert(tx, person)
    return league


async def choose_partner(
    database: Database, league_id: int, user_id: int, partner_id: int | None
) -> League:
    """Ask for a partner, or for none. The two are a pair once each has asked for the other."""
    async with database.transaction() as tx, changing(tx, league_id) as league:
        entrant = require_entrant(league, user_id)
        if league.draw:
            raise Refusal(LeagueRefusal.DRAW_IS_MADE)
        if partner_id == user_id:
            raise Refusal(TableRefusal.OWN_PARTNER)
        present = league.partner_of(entrant)
        if present and any(
            entrant.number in fixture.seating and present.number in fixture.seating
            for round in league.rounds
            for fixture in round.fixtures
        ):
            raise Refusal(LeagueRefusal.HAS_PARTNER)
        entrant.partner = require_other(league, partner_id).number if partner_id else None
    return league


async def leave(
    tables: Tables, league_id: int, user_id: int, *, is_sure: bool
) -> tuple[League, bool]:
    """Drop out, and tell whether that happened: in a round or a cup they have to be sure."""
    async with tables.database.transaction() as tx, changing(tx, league_id) as league:
        if league.draw:
            position = await position_of(tx, league, user_id)
            _require_still_in(league, league.entrant(user_id), position)
        entrant = require_entrant(league, user_id)
        if has_left := is_sure or not (league.under_way or league.draw):
            await drop_out(tx, tables, league, entrant)
    return league, has_left


async def drop_out(
    tx: Transaction, tables: Tables, league: League, entrant: Entrant, why: Topic = Topic.LEFT
) -> None:
    """Take somebody out of the rounds to come, and give their seat in this one to a computer."""
    async with _own_table(tx, tables, league, entrant) as change:
        player = change and change.table.player(entrant.user_id)
        if change and player and change.table.is_open:
            if not player.is_away:
                await seats.vacate(change, player.id, why)
            elif why is not Topic.LEFT:
                player.was_removed = True
                change.hands_to_redraw.add(player.id)
    entrant.has_dropped_out, entrant.was_removed = True, why is not Topic.LEFT


def table_of(league: League, user_id: int) -> int:
    """Return the table at which a member was seated for the latest round."""
    entrant = league.entrant(user_id)
    if entrant and league.rounds and (fixture := league.rounds[-1].fixture_of(entrant.number)):
        return fixture.table_id
    raise Refusal(LeagueRefusal.NOT_IN_THIS_ROUND)


def require_entrant(league: League, user_id: int) -> Entrant:
    entrant = league.entrant(user_id)
    if entrant is None or entrant.has_dropped_out:
        if entrant and entrant.was_removed:
            raise Refusal(LeagueRefusal.WAS_REMOVED)
        if league.draw or not league.has_rounds_to_seat:
            raise Refusal(LeagueRefusal.NOT_IN_AND_LATE)
        raise Refusal(LeagueRefusal.NOT_IN, join=PublicLabel("Join"))
    return entrant


def require_other(league: League, user_id: int) -> Entrant:
    """Return an entrant whom somebody else has named."""
    entrant = league.entrant(user_id)
    if entrant is None or entrant.has_dropped_out:
        raise Refusal(LeagueRefusal.NOT_AN_ENTRANT)
    return entrant


def _require_still_in(league: League, entrant: Entrant | None, position: Position) -> None:
    side = entrant and last_stand(bracket_of(league), entrant.number)
    if not side:
        raise Refusal(LeagueRefusal.DRAW_IS_MADE)
    if side.is_lost(position):
        raise Refusal(LeagueRefusal.KNOCKED_OUT)


@asynccontextmanager
async def _own_table(
    tx: Transaction, tables: Tables, league: League, entrant: Entrant
) -> AsyncIterator[Change | None]:
    """Lock an entrant's table in the round under way, once its result, if any, has been noted."""
    fixture = league.under_way and league.under_way.fixture_of(entrant.number)
    if not fixture or not await readable(tx, fixture):
        yield None
        return
    async with tables.change(tx, fixture.table_id) as change:
        note_result(league, fixture, change.state)
        yield change
