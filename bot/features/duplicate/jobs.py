"""The job that makes the computers' moves for which a click could not wait."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from bot.delivery.panels import Panels
from bot.delivery.renderer import Renderer
from bot.features.duplicate.attempts import Attempts
from bot.features.duplicate.values import Asked
from bot.tables.search_pool import Unavailable
from bot.tables.service import Tables
from bot.values.jobs import Job
from bot.values.refusals import Refusal
from bot.work.worker import TryLater


@contextmanager
def waiting_for_a_worker() -> Iterator[None]:
    """Have a job tried again if it finds no worker free."""
    try:
        yield
    except Unavailable:
        raise TryLater("no worker is free") from None


async def move_late_and_redraw(
    tables: Tables, attempts: Attempts, panels: Panels, renderer: Renderer, job: Job
) -> None:
    """Make the computers' moves that are due, and edit the hand if its token is still valid."""
    id, user_id = job.subject, job.part
    key = attempts.hand_key(id, user_id)
    with waiting_for_a_worker():
        await attempts.catch_up(id, user_id)

    async def draw() -> None:
        # The set may be gone, or the member forgotten.
        with suppress(Refusal):
            wording = partial(await attempts.wording(id, user_id), Asked())
            post = renderer.for_member(await tables.member(user_id), wording)
            await panels.edit_by_token(key, post, is_private=True)

    await panels.redraw(key, draw)
