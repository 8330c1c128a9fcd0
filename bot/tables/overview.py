"""Finding tables: a member's own, those in a channel, and those with a free seat."""

from math import inf

from bot.store import tables
from bot.store.database import Source
from bot.values.player_state import PlayerState
from bot.values.table import Status, Table

_MOST_SEARCHED = 100


async def tables_of(source: Source, user_id: int) -> list[tuple[Table, PlayerState]]:
    """Return a member's open tables: those that wait for them first, by their deadlines."""
    own = await tables.of_member(source, user_id)
    return sorted(own, key=lambda one: (deadline(one[0], user_id), one[0].status is Status.LOBBY))


async def games_of(source: Source, user_id: int) -> list[Table]:
    """Return a member's open tables, most urgent first. A lesson gives way to any other."""
    own = [table for table, _ in await tables_of(source, user_id)]
    return [table for table in own if not table.is_lesson] or own


async def opened_alone(source: Source, user_id: int, channel_id: int, game: str) -> list[Table]:
    """Return a member's tables of a game in a channel at which nobody else sits or is awaited."""
    return [
        table
        for table, _ in await tables_of(source, user_id)
        if (table.channel_id, table.plan.game, len(table.players)) == (channel_id, game, 1)
        and not (table.invited or table.origin or table.is_lesson)
    ]


async def next_deadline_of(source: Source, user_id: int) -> float | None:
    own = await tables_of(source, user_id)
    soonest = min(
        (deadline(table, user_id) for table, _ in own if not table.is_solitary), default=inf
    )
    return None if soonest == inf else soonest


async def next_waiting(source: Source, user_id: int) -> Table | None:
    """Return the slow table that needs a member most urgently, if any needs them."""
    own = (table for table, _ in await tables_of(source, user_id) if table.plan.is_slow)
    return next((table for table in own if deadline(table, user_id) < inf), None)


def deadline(table: Table, user_id: int) -> float:
    player = table.player(user_id)
    return player.turn.deadline if player and player.turn else inf


async def open_to(source: Source, guild_id: int, user_id: int) -> list[Table]:
    """Return a server's tables with a seat that this member could take."""

    def is_open_to_them(table: Table) -> bool:
        if player := table.player(user_id):
            return player.is_away and not player.was_removed and player.seat in table.free_seats
        is_invited = not table.invited or user_id in table.invited
        return is_invited and not table.has_forgotten(user_id)

    found = await tables.of_server(source, guild_id, most=_MOST_SEARCHED, with_free_seat=True)
    return list(filter(is_open_to_them, found))


async def in_channel(source: Source, guild_id: int, channel_id: int) -> list[Table]:
    """Return the open tables in a thread, or in a channel and its threads, newest first."""
    return await tables.of_server(source, guild_id, most=_MOST_SEARCHED, channel_id=channel_id)
