"""Putting the title of a table's thread right once a player in it has been forgotten."""

from bot.delivery.renderer import Renderer
from bot.delivery.sender import Sender
from bot.delivery.slots import Party, Urgency, party, urgency
from bot.delivery.table_poster import drawn_thread_name, lobby_key
from bot.store import panels
from bot.tables.service import Tables
from bot.values.clock import MINUTE
from bot.values.jobs import Job
from bot.values.refusals import Refusal
from bot.values.table_state import TableState

_WAITS_FOR_A_THREAD = 10 * MINUTE


async def retitle(tables: Tables, sender: Sender, renderer: Renderer, job: Job) -> float | None:
    try:
        state = await tables.get(job.subject)
        latest = await _last_rematch(tables, state)
    except Refusal:
        # The table is gone or damaged.
        return None
    table = state.table
    if table.started_at is None or table.is_private:
        return None
    if table.wants_thread and table.is_open:
        # It may be in the making, under the old title.
        return tables.clock.now() + _WAITS_FOR_A_THREAD
    party.set(Party.of(table))
    urgency.set(Urgency.COSMETIC)
    # A table may have left its thread, which has the id of the lobby that it was started from.
    lobby = await panels.location(tables.database, lobby_key(table.id))
    if thread_id := table.thread_id or lobby.message_id:
        await sender.correct_thread_name(thread_id, drawn_thread_name(renderer, latest))
    return None


async def _last_rematch(tables: Tables, state: TableState) -> TableState:
    """Return the table that a thread is named after: the last to have been dealt there."""
    while state.table.thread_id and state.table.rematch_id:
        rematch = await tables.get(state.table.rematch_id)
        if rematch.table.started_at is None:
            break
        state = rematch
    return state
