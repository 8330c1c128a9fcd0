"""One round: who is to be seated, opening its tables, whom to mention, and closing late ones."""

from collections.abc import Iterable
from itertools import combinations

from msgspec.structs import replace

from bot.features.leagues import clock
from bot.features.leagues.seating import RoundSeating, SeatingProblem
from bot.features.leagues.values import LEAGUE, Entrant, Fixture, League, Round, Unit
from bot.store import members, restrictions, servers
from bot.store import tables as stored
from bot.store.database import Source, Transaction
from bot.tables import endings, lobby, rest
from bot.tables.change import Change
from bot.tables.service import Tables
from bot.values.member import Person
from bot.values.news import Happened
from bot.values.table import Origin, Status


async def drop_barred(source: Source, league: League) -> None:
    barred = set(await restrictions.barred(source, league.guild_id))
    for entrant in league.entrants:
        entrant.has_dropped_out |= entrant.user_id in barred


async def avoidances(source: Source, league: League) -> set[tuple[int, int]]:
    """Return each entrant who is ready and avoids another, with that other, by their numbers."""
    numbers = {entrant.user_id: entrant.number for entrant in league.ready if entrant.user_id}
    found = await restrictions.avoidances_among(source, league.guild_id, numbers)
    return {(numbers[avoider], numbers[avoided]) for avoider, avoided in found}


async def seating_problem(source: Source, league: League) -> SeatingProblem:
    """Describe who is ready for the next round. With fixed pairs, those alone are paired up."""
    apart = frozenset(_in_order(*pair) for pair in await avoidances(source, league))
    alone: list[Unit] = [(entrant.number,) for entrant in league.ready]
    fixtures = [fixture for round in league.rounds for fixture in round.fixtures]
    return SeatingProblem(
        units=tuple(_pairs(league, apart) if league.has_fixed_pairs else alone),
        sides=league.game.sides(league.plan.seats),
        has_byes=league.has_byes,
        earlier=tuple(tuple(fixture.seating) for fixture in fixtures),
        earlier_byes=tuple(number for round in league.rounds for number in round.byes),
        rounds_left=league.length - len(league.rounds),
        apart=apart,
    )


async def open_round(tx: Transaction, tables: Tables, league: League, seated: RoundSeating) -> None:
    server, now = await servers.get(tx, league.guild_id), tables.clock.now()
    caption = f"🏆 {league.name or league.id} · {len(league.rounds) + 1}/{league.length}"
    fixtures = []
    for seating in seated.seatings:
        people = {
            seat: await _person(tx, league.entrants[number])
            for seat, number in enumerate(seating)
            if number is not None
        }
        opener, plan = next(iter(people.values())).id, replace(league.plan)
        async with tables.create(tx, server, league.channel_id, plan, opener) as change:
            table = change.table
            table.parent_id = league.parent_id
            table.origin = Origin(LEAGUE, league.id, caption)
            table.wants_thread, table.draws_seats = league.wants_threads, False
            for seat, person in people.items():
                await lobby.seat(change, person, seat)
            await lobby.deal(change)
        fixtures.append(Fixture(table_id=table.id, seating=seating))
    ends_at = now + league.round_seconds
    round = Round(began_at=now, ends_at=ends_at, fixtures=fixtures, byes=seated.byes)
    league.rounds.append(round)
    for entrant in league.entrants:
        entrant.is_returning = False
    if league.plan.is_slow:
        await clock.wait_for_rests(tx, league, round, now)


async def to_mention(source: Source, league: League, now: float) -> tuple[int, ...]:
    """Return those seated in the latest round who are awake, and whom no DM is known to reach.

    They are mentioned instead, because opening the DMs of hundreds of newcomers takes minutes.
    """
    found = []
    for fixture in league.rounds[-1].fixtures:
        for entrant in league.seated_at(fixture):
            assert entrant.user_id is not None
            preferences = (await members.get(source, entrant.user_id)).preferences
            dm_channel_id, closed_at = await members.contact(source, entrant.user_id)
            gets_dm = preferences.hands_by_dm and dm_channel_id and closed_at is None
            is_resting = league.plan.is_slow and rest.awake_at(preferences, now) > now
            if not gets_dm and not is_resting:
                found.append(entrant.number)
    return tuple(found)


async def still_playing(
    source: Source, league: League, round: Round, now: float
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the entrants who sit at a round's open tables: those awake, and those resting."""
    present = await stored.present_at(source, [each.table_id for each in round.unfinished])
    playing = (
        entrant
        for fixture in round.unfinished
        for entrant in league.seated_at(fixture)
        if entrant.user_id in present.get(fixture.table_id, ())
    )
    return await awake_and_resting(source, playing, now)


async def awake_and_resting(
    source: Source, entrants: Iterable[Entrant], now: float
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the numbers of the entrants who may be disturbed, and of those who may not."""
    awake, resting = list[int](), list[int]()
    for entrant in entrants:
        if entrant.user_id:
            preferences = (await members.get(source, entrant.user_id)).preferences
            (resting if rest.awake_at(preferences, now) > now else awake).append(entrant.number)
    return tuple(awake), tuple(resting)


async def close_late(change: Change) -> None:
    """Play out the deals under way, so that stalling saves nobody from one, and deal no more."""
    if not change.table.is_open:
        return
    for number in list(change.match.live):
        while number in change.match.live:
            seat = min(change.match.live[number].deal.awaited)
            view = change.match.view(number, seat)
            change.make(number, seat, change.table.game.rule_of_thumb(view, change.rng))
    change.news = [news for news in change.news if not isinstance(news, Happened)]
    await endings.close(change, Status.ENDED)


def _pairs(league: League, apart: frozenset[tuple[int, int]]) -> list[Unit]:
    """Pair those who are alone, in the order of signing up. One left over gets a computer."""

    def is_alone(entrant: Entrant) -> bool:
        partner = league.partner_of(entrant)
        return partner is None or not partner.is_ready

    for entrant in league.entrants:
        if entrant.partner is not None and _in_order(entrant.number, entrant.partner) in apart:
            entrant.partner = None
    for one, other in combinations(filter(is_alone, league.ready), 2):
        # A partner who has not checked in yet may still come.
        is_free = not league.partner_of(one) and not league.partner_of(other)
        if is_free and (one.number, other.number) not in apart:
            one.partner, other.partner = other.number, one.number
    return [
        (entrant.number, None if is_alone(entrant) else entrant.partner)
        for entrant in league.ready
        if is_alone(entrant) or entrant.number < (entrant.partner or 0)
    ]


def _in_order(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)


async def _person(source: Source, entrant: Entrant) -> Person:
    assert entrant.user_id is not None
    member = await members.get(source, entrant.user_id)
    return Person(member.id, entrant.name, member.language)
