"""Redrawing a daily hand whose owner was told to wait for the computers."""

from functools import partial

from bot.delivery.panels import Panels
from bot.delivery.renderer import Renderer
from bot.features.daily import sql
from bot.features.daily.attempts import Attempts, hand
from bot.features.daily.hand_message import daily_hand_post
from bot.features.daily.jobs import waiting_for_a_worker
from bot.store import members
from bot.store.database import Database
from bot.store.panels import PanelKey
from bot.values.jobs import Job


def hand_key(day_id: int, user_id: int) -> PanelKey:
    return PanelKey("daily hand", day_id, user_id)


async def move_late_and_redraw(
    database: Database, attempts: Attempts, panels: Panels, renderer: Renderer, job: Job
) -> None:
    """Make the computers' moves that are due, and edit the hand if its token is still valid."""
    day_id, user_id = job.subject, job.part
    key, day = hand_key(day_id, user_id), await sql.day(database, day_id)
    if day is None or day.is_scored:
        return
    with waiting_for_a_worker():
        await attempts.catch_up(day_id, user_id)

    async def draw() -> None:
        if await sql.plays(database, day_id, user_id):
            wording = partial(daily_hand_post, await hand(database, day_id, user_id))
            post = renderer.for_member(await members.get(database, user_id), wording)
            await panels.edit_by_token(key, post, is_private=True)

    await panels.redraw(key, draw)
