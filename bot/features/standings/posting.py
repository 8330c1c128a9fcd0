"""What the standings send unasked: bulletins, the pinned board and the champion's role.

What Discord refuses is not tried again until there is something new to send, and the server is
told of it once.
"""

import logging
from functools import partial

from bot.delivery.panels import Panels
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Declined, Sender
from bot.delivery.server_outbox import Announcement, Context
from bot.features.standings import boards, bulletins
from bot.features.standings.messages.boards import pinned_post
from bot.features.standings.messages.bulletins import failure_post
from bot.features.standings.sql import failures, ladders, titles
from bot.features.standings.values.bulletins import (
    SeasonEnded,
    SeasonEnding,
    Task,
    TaskFailed,
    WeekEnded,
)
from bot.store import panels as stored_panels
from bot.store import server_outbox, servers
from bot.store.database import Database, Transaction
from bot.store.panels import PanelKey
from bot.values.jobs import Job

log = logging.getLogger(__name__)

# Unknown member, unknown user.
_MEMBER_IS_GONE = {10007, 10013}
_ROLE_IS_GONE = 10011


async def announce_bulletin(
    context: Context, news: SeasonEnded | SeasonEnding | WeekEnded
) -> Announcement | None:
    source, server, _, now = context
    if (post := await bulletins.post_of(source, server, news, now)) is None:
        return None

    async def on_posted(tx: Transaction, channel_id: int) -> None:
        if chosen := server.settings.announcement_channel_id:
            await _note(tx, server.id, Task.BULLETINS, None if channel_id == chosen else chosen)

    return Announcement(await _channels(context), [post], on_posted=on_posted)


async def announce_failure(context: Context, news: TaskFailed) -> Announcement:
    return Announcement(await _channels(context), [failure_post(news)], can_wait=False)


async def draw_board(
    database: Database, sender: Sender, panels: Panels, renderer: Renderer, job: Job
) -> None:
    server, key = await servers.get(database, job.subject), PanelKey("board", job.subject)
    channel_id, location = server.settings.board_channel_id, await panels.location(key)
    if channel_id is None:
        if location.channel_id and location.message_id:
            await sender.delete(location.channel_id, location.message_id)
            async with database.transaction() as tx:
                stored_panels.clear(tx, key)
        return
    page = await boards.current_page(database, server)
    post = renderer.for_server(server, partial(pinned_post, page))
    # Another process may have drawn it since, or a moderator deleted it.
    panels.forget(key)
    try:
        is_here = location.channel_id == channel_id
        if not (is_edited := is_here and await panels.edit_at_any_age(key, post)):
            location = await panels.post_afresh(key, location, channel_id, post)
    except Declined:
        await _save_outcome(database, server.id, Task.BOARD, channel_id)
        return
    await _save_outcome(database, server.id, Task.BOARD, None)
    if location.message_id and (not is_edited or job.attempts):
        try:
            await sender.pin(channel_id, location.message_id)
        except Declined:
            await _save_outcome(database, server.id, Task.PIN, channel_id)
        else:
            await _save_outcome(database, server.id, Task.PIN, None)


async def update_champion_role(database: Database, sender: Sender, job: Job) -> None:
    """Give the champion's role to those who should have it, and take it from the others."""
    server = await servers.get(database, job.subject)
    role_id, failed_with = server.settings.champion_role_id, dict[Task, int]()
    held = await titles.role_holders(database, server.id)
    champions = await titles.champions(database, server.id)
    due = {(user_id, role_id) for user_id in champions} if role_id else set()
    for user_id, role in sorted(held ^ due):
        has = (user_id, role) in due
        if failure := await _set_role(database, sender, server.id, user_id, role, has=has):
            failed_with[failure] = role
    for task in (Task.CHAMPION, Task.DELETED_ROLE):
        await _save_outcome(database, server.id, task, failed_with.get(task))


async def _set_role(
    database: Database, sender: Sender, guild_id: int, user_id: int, role_id: int, *, has: bool
) -> Task | None:
    """Return what to tell the server, if it fails."""
    try:
        await sender.set_role(guild_id, user_id, role_id, has=has)
    except Declined as error:
        if error.code == _ROLE_IS_GONE and has:
            return Task.DELETED_ROLE
        if error.code not in (*_MEMBER_IS_GONE, _ROLE_IS_GONE):
            return Task.CHAMPION
        has = False
    async with database.transaction() as tx:
        titles.set_role_holder(tx, guild_id, user_id, role_id, has)
    return None


async def _save_outcome(
    database: Database, guild_id: int, task: Task, failed_with: int | None
) -> None:
    async with database.transaction() as tx:
        await _note(tx, guild_id, task, failed_with)


async def _note(tx: Transaction, guild_id: int, task: Task, failed_with: int | None) -> None:
    """Note that a task worked, or tell once of the channel or role with which it failed."""
    if failed_with is None:
        failures.remove(tx, guild_id, task)
    elif await failures.add(tx, guild_id, task):
        log.warning("Server %d lacks a channel, role or permission: %s.", guild_id, task)
        await server_outbox.add(tx, guild_id, TaskFailed(task, failed_with))


async def _channels(context: Context) -> list[int | None]:
    settings, ladder = context.server.settings, await ladders.get(context.source, context.server.id)
    return [settings.announcement_channel_id, ladder.channel_id, settings.board_channel_id]
