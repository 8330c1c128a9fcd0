"""Recording the result of a game, and entering it in the standings."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.features.standings import seasons
from bot.features.standings.entries import Attempt, challenge_entries, entries_of
from bot.features.standings.ledger import Ledger, keys_of
from bot.features.standings.sql import ladders, pars, results, standings
from bot.features.standings.values.results import Kind, Result
from bot.features.standings.values.standings import PAR, PINNED_BOARD
from bot.features.standings.weights import MEMORY, SESSION, games_too_many, line_ups, line_ups_at
from bot.store import deals, jobs, restrictions
from bot.store.database import Source, Transaction
from bot.values.jobs import Job
from bot.values.member import Person
from bot.values.rating_change import RatingChange
from bot.values.server import Server
from bot.values.table import NO_CHANNEL, Status, Table, Unrated
from bot.values.table_state import TableState
from bot.values.variants import Variant

# Seconds before the pinned board is redrawn, so that games which end together cost one edit.
_BOARD_DELAY = 20
_KINDS = {None: Kind.RATED, Unrated.COMPUTERS: Kind.PRACTICE}


class Played(NamedTuple):
    """A challenge. `game` is the key of a `Variant`."""

    id: int
    game: str
    channel_id: int
    deals: int
    names: Mapping[int, str]


async def record(tx: Transaction, state: TableState, now: float) -> None:
    """Record a table that was played at and has closed, once its deals are saved."""
    table, match, server = state.table, state.match, state.server
    if table.is_lesson or match is None:
        return
    entries = entries_of(table, match.totals, await deals.finished(tx, table.id))
    number, season = await _next_number(tx, server, table.channel_id, now)
    result = Result(
        table_id=table.id,
        guild_id=server.id,
        number=number,
        season=season,
        game=Variant.of(table.game, table.plan.seats).key,
        kind=_KINDS.get(table.unrated, Kind.CASUAL),
        ended_at=now,
        scores=match.totals,
        deals=len(match.finished),
        is_finished=table.status is Status.FINISHED,
        is_arranged=table.origin is not None,
        is_void=False,
        entries=entries,
        is_club_night=table.origin is not None and not table.plan.is_slow,
    )
    # The table has not followed the names of those who left it.
    newer = await results.names(tx, server.id, [p.id for p in table.players if p.is_away])
    await _add(tx, server, result, {player.id: player.name for player in table.players} | newer)
    pars.add_waiting(tx, result)
    jobs.schedule(tx, Job(PAR, server.id, due_at=now))


async def record_challenge(
    tx: Transaction, server: Server, played: Played, attempts: Sequence[Attempt], now: float
) -> None:
    number, season = await _next_number(tx, server, played.channel_id, now)
    result = Result(
        table_id=played.id,
        guild_id=server.id,
        number=number,
        season=season,
        game=played.game,
        kind=Kind.CHALLENGE,
        ended_at=now,
        scores=tuple(attempt.total for attempt in attempts),
        deals=played.deals,
        is_finished=any(attempt.has_finished for attempt in attempts),
        is_arranged=False,
        is_void=False,
        entries=challenge_entries(attempts, played.deals),
    )
    await _add(tx, server, result, played.names)


async def rating_changes(source: Source, table_id: int) -> dict[int, RatingChange]:
    """Return what a game did to the rating of each member who does not hide, if it was rated."""
    changes = (await standings.rating_changes(source, [table_id]))[table_id]
    hidden = await restrictions.hidden_among(source, changes)
    return {user_id: change for user_id, change in changes.items() if user_id not in hidden}


async def counts_for_less(source: Source, table: Table, now: float) -> bool:
    """Tell whether a full table is one too many in its players' sitting.

    Nobody can say when a slow game will end, nor before any game who will run away with it.
    """
    if table.origin or table.plan.is_slow:
        return False
    variant = Variant.of(table.game, table.plan.seats)
    for line_up in line_ups_at(variant, [player.id for player in table.players]):
        played = await results.of_member_since(
            source, table.guild_id, min(line_up[1]), now - SESSION
        )
        earlier = (
            r for r in played if r.kind.is_rated and not r.is_void and line_up in line_ups(r)
        )
        if games_too_many(earlier, now):
            return True
    return False


async def rename(tx: Transaction, guild_id: int, person: Person) -> None:
    """Store a member's new name. No name is stored for a member who has no result."""
    old = (await results.names(tx, guild_id, [person.id])).get(person.id, person.name)
    if old != person.name:
        results.save_names(tx, guild_id, {person.id: person.name})
        jobs.schedule(tx, Job(PINNED_BOARD, guild_id))


async def _next_number(
    tx: Transaction, server: Server, channel_id: int, now: float
) -> tuple[int, int]:
    """Lock the server's ladder, and return the number of its next result and of its season."""
    ladder, season = await seasons.lock(tx, server, now)
    ladder.results += 1
    if channel_id != NO_CHANNEL:
        ladder.channel_id = channel_id
    ladders.save(tx, ladder)
    return ladder.results, season.number


async def _add(tx: Transaction, server: Server, result: Result, names: Mapping[int, str]) -> None:
    await _enter(tx, result)
    results.add(tx, [result])
    results.save_names(tx, server.id, names)
    if server.settings.board_channel_id:
        jobs.schedule(tx, Job(PINNED_BOARD, server.id, due_at=result.ended_at + _BOARD_DELAY))


async def _enter(tx: Transaction, result: Result) -> None:
    guild_id, ledger = result.guild_id, Ledger(result.season)
    ledger.standings.update(await standings.get(tx, guild_id, keys_of(result)))
    if result.kind.is_rated:
        since = result.ended_at - MEMORY
        earlier = {
            other.number: other
            for anybody in {min(players) for _game, players in line_ups(result)}
            for other in await results.of_member_since(tx, guild_id, anybody, since)
        }
        for number in sorted(earlier):
            ledger.remember(earlier[number])
    changes = ledger.enter(result)
    edition = (await ladders.editions(tx, guild_id))[result.season]
    standings.save(tx, guild_id, edition, ledger.standings.items())
    standings.save_rating_changes(tx, guild_id, edition, [(result, changes)])
