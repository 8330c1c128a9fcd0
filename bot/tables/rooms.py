"""Where a table is shown, and what becomes of it when the bot can no longer post there."""

from bot.tables import endings, pauses
from bot.tables.change import Change
from bot.values.news import Notice, Topic
from bot.values.table import PauseCause, Status


def settle_in(change: Change, thread_id: int | None) -> None:
    """Note the table's new thread, or that it has to do without."""
    change.table.thread_id, change.table.wants_thread = thread_id, False


async def lose_room(change: Change, room_id: int) -> None:
    """Fall back from the thread to its channel. Without that, stop the clocks and wait."""
    table = change.table
    if room_id != table.room_id:
        return
    if table.thread_id is not None:
        table.thread_id = None
        change.announce(Notice(Topic.MOVED_HERE))
    elif table.status is Status.LOBBY:
        await endings.close(change, Status.CANCELLED)
    elif table.is_open and (table.pause is None or table.is_paused_by(PauseCause.AGREED)):
        pauses.pause(change, PauseCause.CUT_OFF)


def regain_room(change: Change) -> None:
    if change.table.is_paused_by(PauseCause.CUT_OFF):
        pauses.resume(change)


def move_to(change: Change, user_id: int, channel_id: int) -> None:
    """Let a player bring a table that is cut off to another channel of its server."""
    change.seated(user_id)
    if change.table.is_paused_by(PauseCause.CUT_OFF):
        change.table.channel_id, change.table.thread_id = channel_id, None
        change.announce(Notice(Topic.MOVED_HERE))
        pauses.resume(change)
