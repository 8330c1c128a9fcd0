"""Hints and reviews: who may have one, and running their searches in the pool."""

from collections.abc import Iterable, Sequence
from enum import Enum
from time import monotonic
from typing import NamedTuple

from cachetools import LRUCache

from bot.features.coach.values import Review
from bot.store import deals
from bot.store.database import Database
from bot.tables.search_pool import SearchPool, Unavailable
from bot.values.clock import MINUTE
from bot.values.language import N_
from bot.values.refusals import PublicLabel, Refusal, TableRefusal
from bot.values.table_state import TableState
from engine.history import History
from engine.moves import Seat
from engine.players import Knowledge
from engine.players.coach import Advice, Mistake, advise, judge
from engine.record import write_record

MOST_DECISIONS = 200

_MOST_MISTAKES = 3
_LEAST_COST = 0.01
# One seed for all, so that a position always gets the same answer.
_SEED = 0
# An interaction can be answered for 15 minutes.
_LONGEST_REVIEW = 10 * MINUTE
_cache: LRUCache[tuple[str, int], Mistake | None] = LRUCache(maxsize=1000)


class CoachRefusal(Enum):
    RATED = N_("There are no hints in a rated game. Once it is over, you can review your play.")
    COMPETITION = N_("There are no hints in a league. Once the game is over, you can review it.")
    NO_MOVE = N_("You have no move to make in that deal just now. `/hand` shows where you are.")
    STILL_PLAYING = N_("A game can be reviewed once it is over.")
    DID_NOT_PLAY = N_(
        "A review is for those who played. **{look_back}** shows the deals to anybody."
    )
    NO_DECISIONS = N_(
        "You had no choice to make in a finished deal, so there is nothing to review."
    )
    BUSY = N_("The coach is busy just now. Please ask again in a minute.")
    ABSENT = N_("Sorry, there is no coach here: whoever runs this bot has switched its search off.")


class Decision(NamedTuple):
    """A move of a deal that was finished or thrown in, by its place in `History.moves`."""

    history: History
    at: int


def position(state: TableState, user_id: int, number: int) -> Knowledge:
    """Return what a member knows of a deal, if they may have a hint for it."""
    table, match, player = state.table, state.match, state.table.player(user_id)
    if player is None:
        raise Refusal(TableRefusal.NOT_SEATED)
    if not table.is_open:
        raise Refusal(TableRefusal.CLOSED)
    if table.origin:
        raise Refusal(CoachRefusal.COMPETITION)
    if not table.unrated:
        raise Refusal(CoachRefusal.RATED)
    if player.has_resigned:
        raise Refusal(TableRefusal.RESIGNED)
    if player.is_away and table.holder(player.seat):
        raise Refusal(TableRefusal.SEAT_WAS_TAKEN)
    if player.is_away:
        label = PublicLabel("Take a seat", state.server.language)
        raise Refusal(TableRefusal.AWAY, take_a_seat=label)
    if not match or number not in match.live or not match.live[number].deal.legal(player.seat):
        raise Refusal(CoachRefusal.NO_MOVE)
    return Knowledge.of(match.live[number], player.seat, match.totals)


async def hint(search_pool: SearchPool, user_id: int, knowledge: Knowledge) -> Advice:
    try:
        return await search_pool.run_for(user_id, advise, knowledge, _SEED)
    except Unavailable:
        raise _unavailable(search_pool) from None


def decisions(histories: Iterable[History], seat: Seat) -> list[Decision]:
    """List the moves in which a seat had a choice. A deal that did not finish has none."""
    return [
        Decision(history, at)
        for last in histories
        if last.deal.scores is not None
        for history in (*_thrown_in_before(last), last)
        for at, step in enumerate(history.steps())
        if step.seat == seat and len(step.before.legal(seat)) > 1
    ]


def _thrown_in_before(history: History) -> list[History]:
    setup = history.deal.setup
    return [
        History.of(history.game, setup.earlier(index), deal.moves)
        for index, deal in enumerate(setup.thrown_in)
    ]


async def decisions_at(database: Database, state: TableState, user_id: int) -> list[Decision]:
    """List the decisions that a member made themselves at a table, which must be closed."""
    table, player = state.table, state.table.player(user_id)
    if table.is_open:
        raise Refusal(CoachRefusal.STILL_PLAYING)
    if player is None or user_id not in state.player_states:
        raise Refusal(CoachRefusal.DID_NOT_PLAY, look_back=PublicLabel("Look back"))
    own_moves = state.player_states[user_id].own_moves

    def is_own(decision: Decision) -> bool:
        history, at = decision
        before = (*history.earlier_moves, *history.moves[:at])
        prompt = sum(mover == player.seat for mover, _ in before)
        return bool(own_moves.get(history.number, 0) >> prompt & 1)

    histories = await deals.finished(database, table.id)
    return list(filter(is_own, decisions(histories, player.seat)))


async def review(search_pool: SearchPool, user_id: int, made: Sequence[Decision]) -> Review:
    """Judge decisions one at a time, from the last back, for as long as the workers can."""
    verdicts: list[Mistake | None] = []
    give_up_at = monotonic() + _LONGEST_REVIEW
    for history, at in reversed(made[-MOST_DECISIONS:]):
        try:
            verdicts.append(await _judge(search_pool, user_id, history, at))
        except Unavailable:
            break
        if monotonic() > give_up_at:
            break
    if not verdicts:
        raise _unavailable(search_pool)
    mistakes = [mistake for mistake in verdicts if mistake and mistake.cost >= _LEAST_COST]
    mistakes.sort(key=lambda mistake: (mistake.within_noise, -mistake.cost))
    return Review(len(made), len(verdicts), tuple(mistakes[:_MOST_MISTAKES]))


async def _judge(
    search_pool: SearchPool, user_id: int, history: History, at: int
) -> Mistake | None:
    """Return the mistake in a move, if any, going only by what the seat knew then."""
    if (key := (write_record(history), at)) not in _cache:
        seat, move = history.moves[at]
        then = Knowledge.of(History.of(history.game, history.deal.setup, history.moves[:at]), seat)
        _cache[key] = await search_pool.run_for(user_id, judge, at, then, move, _SEED)
    return _cache[key]


def _unavailable(search_pool: SearchPool) -> Refusal:
    return Refusal(CoachRefusal.BUSY if search_pool.workers else CoachRefusal.ABSENT)
