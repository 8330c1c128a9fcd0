"""A table's room, which is its thread or else its channel, and what happens when that is lost."""

from bot.tables import endings, pauses, turn_notices
from bot.tables.change import Change
from bot.values.news import TableNotice, Topic
from bot.values.table import PauseCause, Status


def set_thread(change: Change, thread_id: int | None) -> None:
    """Note the table's new thread, or that it has to do without."""
    change.table.thread_id, change.table.wants_thread = thread_id, False


def recheck(change: Change, room_id: int, can_post: bool | None) -> None:
    """Have the table posted again if the gateway says that its room is lost, or is back.

    `None` is a room that the gateway does not list. A lobby minds only that, since its buttons
    need no permission and a moderator may be halfway through a change.
    """
    table = change.table
    if room_id != table.room_id or table.is_private or not table.is_open:
        return
    if table.status is Status.LOBBY:
        table.is_room_in_doubt |= can_post is None
    elif table.is_paused_by(PauseCause.CUT_OFF):
        # A thread that was lost with its channel may have been archived or deleted since.
        table.is_room_in_doubt |= bool(table.thread_id if can_post is None else can_post)
    elif table.pause is None:
        # Another pause has stopped the clocks already, and its end will be posted.
        table.is_room_in_doubt |= not can_post


def show_afresh(change: Change) -> None:
    """After a restore, post the table again and notify those on turn, who may not know it."""
    table = change.table
    table.is_room_in_doubt = table.is_open and not table.is_private
    if table.is_room_in_doubt and table.status is Status.PLAYING:
        change.announce(TableNotice(Topic.RESTORED))
        change.notify_those_on_turn()


async def lose_room(change: Change, room_id: int, is_channel_open: bool | None = None) -> None:
    """Fall back from the thread to its channel. Without that, stop the clocks and wait.

    A table whose whole channel is closed keeps its thread, for when that is opened again.
    """
    table = change.table
    if room_id != table.room_id:
        return
    table.is_room_in_doubt = False
    if is_channel_open is None:
        is_channel_open = not table.is_paused_by(PauseCause.CUT_OFF)
    if table.thread_id is not None and is_channel_open:
        table.thread_id = None
        change.announce(TableNotice(Topic.MOVED_HERE))
        turn_notices.repeat_mentions(change)
    elif table.status is Status.LOBBY:
        await endings.close_unasked(change, Status.CANCELLED)
    elif table.is_open and (table.pause is None or table.is_paused_by(PauseCause.AGREED)):
        pauses.pause(change, PauseCause.CUT_OFF)


def regain_room(change: Change) -> None:
    change.table.is_room_in_doubt = False
    if change.table.is_paused_by(PauseCause.CUT_OFF):
        pauses.resume(change)


def move_to(change: Change, user_id: int, channel_id: int, parent_id: int | None) -> None:
    """Let a player bring a table that is cut off to another channel of its server."""
    change.seated(user_id)
    if change.table.is_paused_by(PauseCause.CUT_OFF):
        change.table.channel_id, change.table.thread_id = channel_id, None
        change.table.parent_id = parent_id
        change.announce(TableNotice(Topic.MOVED_HERE))
        pauses.resume(change)
