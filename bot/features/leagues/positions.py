"""Entrants and their tables: who still has their seat, and what a table that closed has left."""

from bot.features.leagues import sql
from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.values import LEAGUE, Entrant, Fixture, League, Position, Round
from bot.store import tables as stored
from bot.store.database import Source
from bot.values.refusals import Refusal
from bot.values.table import Table
from bot.values.table_state import TableState


def position_at(table: Table, entrant: Entrant) -> Position:
    player = table.player(entrant.user_id)
    if player is None:
        return Position.FORFEITED
    if player.has_resigned:
        return Position.RESIGNED
    if player.is_away:
        can_return = player.seat in table.free_seats and not player.was_removed
        return Position.AWAY if can_return else Position.FORFEITED
    if not table.is_open:
        return Position.FINISHED
    return Position.PLAYING if len(table.present) > 1 else Position.ALONE


async def position_of(source: Source, league: League, user_id: int) -> Position:
    entrant, round = league.entrant(user_id), league.under_way
    if not (entrant and round and (fixture := round.fixture_of(entrant.number))):
        return Position.UNSEATED
    state = await readable(source, fixture)
    return position_at(state.table, entrant) if state else Position.FINISHED


async def readable(source: Source, fixture: Fixture) -> TableState | None:
    """Return a fixture's table, unless it is lost or damaged."""
    try:
        return await stored.load(source, fixture.table_id)
    except Refusal:
        return None


async def follow_tables(source: Source, league: League, round: Round) -> None:
    """Note the results of the tables that have closed, and who has taken their seat again."""
    present = await stored.present_at(source, [each.table_id for each in round.unfinished])
    for fixture in round.unfinished:
        if fixture.table_id in present and not round.is_time_up:
            for entrant in league.seated_at(fixture):
                entrant.has_dropped_out &= entrant.user_id not in present[fixture.table_id]
        elif state := await readable(source, fixture):
            note_result(league, fixture, state)
        else:
            # A table that is lost or damaged is a draw, and does not hold the league up.
            fixture.totals, fixture.was_cut_short = (0,) * league.plan.seats, True


def note_result(league: League, fixture: Fixture, state: TableState) -> None:
    """Note a table's result, if it has closed. Whoever had left it drops out."""
    if fixture.totals is not None or state.table.is_open or state.match is None:
        return
    fixture.totals, fixture.resigned = state.match.totals, state.table.resigned
    fixture.was_cut_short = not state.match.is_over
    if league.is_cup:
        fixture.deals = [scores for _, scores in sorted(state.match.finished.items())]
    for entrant in league.seated_at(fixture):
        position = position_at(state.table, entrant)
        if position is Position.FORFEITED:
            fixture.forfeits.append(entrant.number)
            entrant.has_dropped_out |= not entrant.is_returning
        elif position is Position.FINISHED:
            # Dropping out gives the seat up, so they can only have come back to it since.
            entrant.has_dropped_out = False


async def why_no_substitute(source: Source, table: Table, user_id: int) -> LeagueRefusal | None:
    """Keep out whoever has a stake in the league, and so could gain by playing badly."""
    if table.origin is None or table.origin.job != LEAGUE or table.player(user_id):
        return None
    league = await sql.get(source, table.origin.subject)
    if league is None or not league.is_open or (entrant := league.entrant(user_id)) is None:
        return None
    has_played = any(
        entrant.number in round.byes or round.fixture_of(entrant.number) for round in league.rounds
    )
    is_in = entrant.is_ready and not entrant.has_dropped_out
    return LeagueRefusal.RIVAL if has_played or is_in else None
