"""What entrants do: signing up, checking in, choosing a partner and dropping out."""

from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.service import changing
from bot.features.leagues.values import Entrant, League, Stage
from bot.store import members, restrictions
from bot.store.database import Database, Transaction
from bot.tables import seats
from bot.tables.service import Tables
from bot.values.member import Person
from bot.values.news import Topic
from bot.values.refusals import PublicLabel, Refusal, TableRefusal

MOST_ENTRANTS = 400


async def join(database: Database, league_id: int, person: Person, now: float) -> League:
    """Sign up or come back, and check in if that is open. A latecomer plays the next round."""
    async with database.transaction() as tx, changing(tx, league_id) as league:
        if await restrictions.is_barred(tx, league.guild_id, person.id):
            raise Refusal(TableRefusal.BARRED)
        is_ready = not (league.is_club_night and league.stage is Stage.SIGN_UP)
        entrant = league.entrant(person.id)
        if entrant and entrant.was_removed:
            raise Refusal(LeagueRefusal.WAS_REMOVED)
        if entrant and not entrant.has_dropped_out and entrant.is_ready == is_ready:
            raise Refusal(LeagueRefusal.ALREADY_IN)
        if len(league.rounds) == league.length:
            raise Refusal(LeagueRefusal.LAST_ROUND)
        if entrant is None:
            if len(league.entrants) >= MOST_ENTRANTS:
                raise Refusal(LeagueRefusal.LEAGUE_IS_FULL, most=MOST_ENTRANTS)
            entrant = Entrant(number=len(league.entrants), user_id=person.id, name=person.name)
            league.entrants.append(entrant)
        entrant.name, entrant.is_ready, entrant.has_dropped_out = person.name, is_ready, False
        entrant.joined_at = now
        await members.upsert(tx, person)
    return league


async def choose_partner(
    database: Database, league_id: int, user_id: int, partner_id: int | None
) -> League:
    """Ask for a partner, or for none. The two are a pair once each has asked for the other."""
    async with database.transaction() as tx, changing(tx, league_id) as league:
        entrant = require_entrant(league, user_id)
        if partner_id == user_id:
            raise Refusal(TableRefusal.OWN_PARTNER)
        present = league.partner_of(entrant)
        if present and any(
            entrant.number in fixture.seating and present.number in fixture.seating
            for round in league.rounds
            for fixture in round.fixtures
        ):
            raise Refusal(LeagueRefusal.HAS_PARTNER)
        entrant.partner = (
            require_entrant(league, partner_id, LeagueRefusal.NOT_AN_ENTRANT).number
            if partner_id
            else None
        )
    return league


async def leave(
    tables: Tables, league_id: int, user_id: int, *, is_sure: bool
) -> tuple[League, bool]:
    """Drop out, and tell whether that happened: during a round the member has to be sure."""
    async with tables.database.transaction() as tx, changing(tx, league_id) as league:
        require_entrant(league, user_id)
        if has_left := is_sure or league.under_way is None:
            await drop_out(tx, tables, league, user_id)
    return league, has_left


async def drop_out(
    tx: Transaction, tables: Tables, league: League, user_id: int, *, is_removed: bool = False
) -> None:
    """Take somebody out of the rounds to come, and give their seat in this one to a computer."""
    entrant = require_entrant(
        league, user_id, LeagueRefusal.NOT_AN_ENTRANT if is_removed else LeagueRefusal.NOT_IN
    )
    entrant.has_dropped_out, entrant.was_removed = True, is_removed
    for fixture in league.under_way.fixtures if league.under_way else ():
        if entrant.number in fixture.seating:
            async with tables.change(tx, fixture.table_id) as change:
                player = change.table.player(user_id)
                if change.table.is_open and player and not player.is_away:
                    await seats.vacate(change, user_id, Topic.REMOVED if is_removed else Topic.LEFT)


def table_of(league: League, user_id: int) -> int:
    """Return the table at which a member was seated for the latest round."""
    entrant = league.entrant(user_id)
    for fixture in league.rounds[-1].fixtures if league.rounds else ():
        if entrant and entrant.number in fixture.seating:
            return fixture.table_id
    raise Refusal(LeagueRefusal.NOT_IN_THIS_ROUND)


def require_entrant(
    league: League, user_id: int, otherwise: LeagueRefusal = LeagueRefusal.NOT_IN
) -> Entrant:
    entrant = league.entrant(user_id)
    if entrant is None or entrant.has_dropped_out:
        raise Refusal(otherwise, join=PublicLabel("Join"))
    return entrant
