"""Recording the result of a game, and entering it in the standings."""

from bot.features.standings import seasons
from bot.features.standings.entries import entries_of
from bot.features.standings.ledger import Ledger, keys_of
from bot.features.standings.sql import ladders, results, standings
from bot.features.standings.values.results import Kind, Result
from bot.features.standings.values.standings import PINNED_BOARD
from bot.features.standings.weights import MEMORY, line_ups
from bot.store import deals, jobs
from bot.store.database import Source, Transaction
from bot.values.jobs import Job
from bot.values.member import Person
from bot.values.rating_change import RatingChange
from bot.values.table import Status, Unrated
from bot.values.table_state import TableState
from bot.values.variants import Variant

# Seconds before the pinned board is redrawn, so that games which end together cost one edit.
_BOARD_DELAY = 20
_KINDS = {None: Kind.RATED, Unrated.COMPUTERS: Kind.PRACTICE}


async def record(tx: Transaction, state: TableState, now: float) -> None:
    """Record a table that was played at and has closed, once its deals are saved."""
    table, match, server = state.table, state.match, state.server
    if table.is_lesson or match is None:
        return
    entries = entries_of(table, match.totals, await deals.finished(tx, table.id))
    ladder, season = await seasons.lock(tx, server, now)
    ladder.results += 1
    ladder.channel_id = table.channel_id
    ladders.save(tx, ladder)
    result = Result(
        table_id=table.id,
        guild_id=server.id,
        number=ladder.results,
        season=season.number,
        game=Variant.of(table.game, table.plan.seats).key,
        kind=_KINDS.get(table.unrated, Kind.CASUAL),
        ended_at=now,
        scores=match.totals,
        deals=len(match.finished),
        is_finished=table.status is Status.FINISHED,
        is_arranged=table.origin is not None,
        is_void=False,
        entries=entries,
    )
    await _enter(tx, result)
    results.add(tx, [result])
    # The table has not followed the names of those who left it.
    newer = await results.names(tx, server.id, [p.id for p in table.players if p.is_away])
    results.save_names(tx, server.id, {player.id: player.name for player in table.players} | newer)
    if server.settings.board_channel_id:
        jobs.schedule(tx, Job(PINNED_BOARD, server.id, due_at=now + _BOARD_DELAY))


async def rating_changes(source: Source, table_id: int) -> dict[int, RatingChange]:
    """Return what a game did to each rating, by member. It is empty for an unrated game."""
    return (await standings.rating_changes(source, [table_id]))[table_id]


async def rename(tx: Transaction, guild_id: int, person: Person) -> None:
    """Store a member's new name. No name is stored for a member who has no result."""
    old = (await results.names(tx, guild_id, [person.id])).get(person.id, person.name)
    if old != person.name:
        results.save_names(tx, guild_id, {person.id: person.name})
        jobs.schedule(tx, Job(PINNED_BOARD, guild_id))


async def _enter(tx: Transaction, result: Result) -> None:
    guild_id, ledger = result.guild_id, Ledger(result.season)
    ledger.standings.update(await standings.get(tx, guild_id, keys_of(result)))
    if result.kind is Kind.RATED:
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
