"""Closing a table, for whatever reason."""

from bot.store import deals
from bot.tables.change import Change
from bot.values.jobs import LOBBY_NOTICE, Job
from bot.values.news import TableNotice, Topic
from bot.values.player_state import Alert
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import Status


async def close(change: Change, status: Status) -> None:
    """Close the table. If it was played at, its result is written in this same transaction."""
    table = change.table
    if not table.is_open:
        raise Refusal(TableRefusal.CLOSED)
    table.status, table.closed_at, table.pause = status, change.now, None
    table.forgotten, table.late_guests = set(), {}
    if change.state.match is not None:
        change.announce(TableNotice(Topic.CLOSED))
        change.redraw_hands_of_absent()
        for player in table.present:
            if change.state.player_states[player.id].watches_until <= change.now:
                change.alert(player.id, Alert.GAME_OVER)
        # The result counts what was done in each deal, and reads them from the store.
        deals.save(change.tx, table, change.deals.values())
        for hook in change.hooks.table_ended:
            await hook(change.tx, change.state, change.now)
    change.wake_origin()


async def close_unasked(change: Change, status: Status) -> None:
    """Close a table without its opener's doing. Tell them if it was a slow or expired lobby."""
    await close(change, status)
    table = change.table
    if table.started_at is None and (table.plan.is_slow or status is Status.EXPIRED):
        table.was_closed_unasked = True
        change.jobs.append(Job(LOBBY_NOTICE, table.id, table.opener, change.now))
