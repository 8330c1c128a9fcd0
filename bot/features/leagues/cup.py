"""What only a cup does: its draw, and seating a round by the bracket."""

from random import Random
from statistics import fmean

from bot.features.leagues import bracket, rounds
from bot.features.leagues.seating import RoundSeating
from bot.features.leagues.values import League, Seating, Unit
from bot.features.standings.sql import standings
from bot.features.standings.values.seasons import ALL_TIME
from bot.features.standings.values.standings import Board, Contest, Standing, StandingKey
from bot.store import restrictions
from bot.store.database import Source
from bot.values.variants import Variant


async def make_draw(source: Source, league: League, rng: Random) -> None:
    """Seed those who are ready by rating, a pair by its average. Equal ones draw lots."""
    units = list((await rounds.seating_problem(source, league)).units)
    ratings = await _ratings(source, league)
    rng.shuffle(units)
    league.draw = sorted(units, key=lambda unit: -fmean(ratings[n] for n in unit if n is not None))
    league.length = bracket.rounds_needed(league)


async def seat_round(source: Source, league: League) -> RoundSeating:
    """Seat each heat that has more sides present than go through. The others have a bye."""
    heats = bracket.bracket_of(league)[len(league.rounds)]
    through = bracket.going_through(league, is_final=len(heats) == 1)
    ready = {entrant.number for entrant in league.ready}
    avoidances = sorted(await rounds.avoidances(source, league))
    seated = RoundSeating([], [])
    for heat in heats:
        present = {number for side in heat.sides for number in side.unit if number in ready}
        # As in a lobby it is the avoider who goes, so that nobody can push an opponent out.
        for avoider, avoided in avoidances:
            if avoided in present:
                present.discard(avoider)
        units = [
            tuple(number if number in present else None for number in side.unit)
            for side in heat.sides
            if not present.isdisjoint(side.unit)
        ]
        if len(units) > through:
            seated.seatings.append(_seating(league, units))
        else:
            seated.byes.extend(number for unit in units for number in unit if number is not None)
    return seated


def _seating(league: League, units: list[Unit]) -> Seating:
    seating: Seating = [None] * league.plan.seats
    for seats, unit in zip(league.game.sides(league.plan.seats), units, strict=False):
        for seat, number in zip(seats, unit, strict=True):
            seating[seat] = number
    return seating


async def _ratings(source: Source, league: League) -> dict[int, int]:
    """Return all-time ratings. Hidden members count as newcomers, or their seeds would tell."""
    board = Board(Contest.RATINGS, Variant.of(league.game, league.plan.seats).key)
    keys = {
        entrant.number: StandingKey(ALL_TIME, board.key, entrant.user_id)
        for entrant in league.ready
        if entrant.user_id
    }
    hidden = await restrictions.hidden_among(source, [key.user_id for key in keys.values()])
    shown = [key for key in keys.values() if key.user_id not in hidden]
    found = await standings.get(source, league.guild_id, shown)
    return {number: found.get(key, Standing()).rating for number, key in keys.items()}
