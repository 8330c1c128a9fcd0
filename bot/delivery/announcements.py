"""Wording a table's outbox, and gathering it into as few messages as will hold it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

from bot.delivery.renderer import Renderer
from bot.present import frame, notices, result, story, talk
from bot.present.post import MOST_ROWS, Post, length, lines
from bot.present.ways import unfilled_post
from bot.present.words import small
from bot.store import deals
from bot.store.database import Source
from bot.tables import scenes, ways
from bot.tables.service import Tables
from bot.values.news import (
    DealEnded,
    Happened,
    Invited,
    Mentioned,
    News,
    Replanned,
    RolePinged,
    TableNotice,
    Topic,
    Unfilled,
)
from bot.values.par import DealPar
from bot.values.remark import Remark
from bot.values.scene import Told
from bot.values.table_state import TableState
from engine.history import History

_ROOM_FOR_NEWS = 1900
_ALONE = TableNotice(Topic.CLOSED), TableNotice(Topic.RESTORED)
_MOVED = TableNotice(Topic.MOVED_HERE)

_Events = Mapping[Happened, tuple[Told, ...]]


class Batch(NamedTuple):
    """One message, for the outbox's items from `first` to `last`."""

    first: int
    last: int
    post: Post
    stands_alone: bool
    """It mentions somebody, or ends or rewinds the game, so it must be a new message."""
    is_turn_notice: bool = False
    """A player's clock starts only once it is posted."""


async def batches(
    tables: Tables, renderer: Renderer, state: TableState, outbox: Mapping[int, News]
) -> list[Batch]:
    found: list[Batch] = []
    last_move = max((number for number, news in outbox.items() if news == _MOVED), default=0)
    events = await _events(tables.database, state, outbox.values())
    for number, news in outbox.items():
        post = renderer.for_server(state.server, await _wording(tables, state, news, events))
        if post is None or (news == _MOVED and number != last_move):
            continue
        stands_alone = bool(post.mentions or post.role_mentions) or news in _ALONE
        batch = Batch(number, number, post, stands_alone, isinstance(news, Mentioned))
        if found and (both := _merged(found[-1], batch)):
            found[-1] = both
        else:
            found.append(batch)
    if state.table.thread_id is None:
        # Tables that share a channel must be told apart.
        return [batch if batch.stands_alone else _headed(renderer, state, batch) for batch in found]
    return found


async def result_wording(
    tables: Tables, state: TableState, pars: Sequence[DealPar]
) -> Callable[[], Post]:
    ratings = await tables.hooks.rating_changes(tables.database, state.table.id)
    return partial(result.game_result_post, scenes.scene(state), ratings, pars)


async def _events(source: Source, state: TableState, outbox: Iterable[News]) -> _Events:
    """Replay each deal once, however many of its moves are news."""
    moves = defaultdict[int, list[int]](list)
    for news in outbox:
        if isinstance(news, Happened):
            moves[news.deal].append(news.move)
    found: dict[Happened, tuple[Told, ...]] = {}
    for number, indexes in moves.items():
        history = await _history(source, state, number)
        steps = list(islice(history.all_steps(), max(indexes) + 1))
        found |= {Happened(number, at): scenes.told_of(steps[at : at + 1]) for at in indexes}
    return found


async def _wording(
    tables: Tables, state: TableState, news: News, events: _Events
) -> Callable[[], Post | None]:
    source, table = tables.database, state.table
    match news:
        case Happened(number):
            return partial(story.news_post, table, number, events[news])
        case DealEnded(number):
            view = (await _history(source, state, number)).deal.view(None)
            return partial(result.deal_result_post, table, news, view)
        case TableNotice(Topic.CLOSED):
            return await result_wording(tables, state, await tables.hooks.pars(source, table.id))
        case TableNotice():
            return partial(notices.notice_post, table, news)
        case Mentioned():
            return partial(notices.turn_mention_post, table, news)
        case Remark():
            return partial(talk.remark_post, table, news)
        case Replanned():
            return partial(notices.replanned_post, table, news)
        case Unfilled():
            return partial(unfilled_post, table, ways.open_to(table), news)
        case RolePinged():
            return partial(notices.role_ping_post, table, state.server.settings.ping_role_id)
        case Invited():
            return partial(notices.invitation_post, table, news)


async def _history(source: Source, state: TableState, number: int) -> History:
    assert state.match is not None
    history = state.match.live.get(number) or await deals.get(source, state.table.id, number)
    assert history is not None
    return history


def _merged(earlier: Batch, later: Batch) -> Batch | None:
    text = lines(earlier.post.text, later.post.text)
    rows = tuple(dict.fromkeys((*earlier.post.rows, *later.post.rows)))
    is_too_big = length(text) > _ROOM_FOR_NEWS or len(rows) > MOST_ROWS
    if earlier.stands_alone or later.stands_alone or is_too_big:
        return None
    post = Post(text, rows, picture=later.post.picture or earlier.post.picture)
    return Batch(earlier.first, later.last, post, stands_alone=False)


def _headed(renderer: Renderer, state: TableState, batch: Batch) -> Batch:
    def headed() -> Post:
        return replace(batch.post, text=lines(small(frame.title(state.table)), batch.post.text))

    return batch._replace(post=renderer.for_server(state.server, headed))
