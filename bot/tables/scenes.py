"""Building what a seat or a spectator may see of a table."""

from functools import lru_cache
from itertools import islice
from typing import Any

from bot.values.refusals import Refusal, TableRefusal
from bot.values.scene import Hand, Scene, Told
from bot.values.table import Status
from bot.values.table_state import TableState
from engine.deal import Deal, View
from engine.errors import IllegalMove
from engine.history import History
from engine.moves import Move, Seat


def scene(state: TableState, seat: Seat | None = None) -> Scene:
    table, match = state.table, state.match
    if match is None:
        return Scene(table, state.server.name, (), (), {}, {}, None)
    live = sorted(match.live) if table.status is Status.PLAYING else ()
    return Scene(
        table=table,
        server_name=state.server.name,
        totals=match.totals,
        places=match.places,
        scores=match.finished,
        views={number: match.view(number, seat) for number in live},
        last=state.last.deal.view(seat) if state.last else None,
    )


def hand(state: TableState, user_id: int) -> Hand:
    """A player who is away sees no cards: the seat may be somebody else's by now."""
    table, player = state.table, state.table.player(user_id)
    if player is None:
        raise Refusal(TableRefusal.NOT_SEATED)
    if state.match is None:
        raise Refusal(TableRefusal.NOT_STARTED if table.is_open else TableRefusal.CLOSED)
    player_state, preferences = state.player_states[user_id], state.members[user_id].preferences
    seen = scene(state, None if player.is_away else player.seat)
    last = state.last if player_state.deals_seen < len(table.finished_deals) else None
    last_trick = _last_trick(last) if last else ()
    if player.is_away or not seen.views:
        return Hand(seen, player, player_state, preferences, last_trick)
    number = player_state.focus if player_state.focus in seen.views else min(seen.views)
    history, view = state.match.live[number], seen.views[number]
    needs_telling = table.plan.is_slow or table.is_lesson or player.timeouts_in_a_row
    return Hand(
        seen,
        player,
        player_state,
        preferences,
        last_trick,
        view,
        prompt=history.prompt(player.seat),
        missed=told(history, player.seat, player_state.moves_seen.get(number, 0))
        if needs_telling
        else (),
        barred=_barred(history.deal, player.seat, view),
    )


def to_explain(
    state: TableState, user_id: int, number: int
) -> tuple[View[Any] | None, tuple[IllegalMove, ...]]:
    """Return a deal as somebody may see it, and why the cards that they cannot play are barred.

    Before a deal's first trick, the trick to ask about is the last of the deal before it.
    """
    player, live = state.table.player(user_id), state.match.live if state.match else {}
    seat = player.seat if player and not player.is_away else None
    if history := live.get(number):
        view = history.deal.view(seat)
        barred = () if seat is None else _barred(history.deal, seat, view)
        has_trick = any(item.event.ends_trick for item in told(history))
        if barred or has_trick or state.table.plan.at_once > 1:
            return view, barred
    return state.last.deal.view(None) if state.last else None, ()


def told(
    history: History, seat: Seat | None = None, start: int = 0, stop: int | None = None
) -> tuple[Told, ...]:
    """Return what a seat or a spectator may know of the moves between two indexes."""
    return tuple(
        Told(event, step.after.view(seat))
        for step in islice(history.steps(), start, stop)
        for event in step.events
        if event.is_seen_by(seat)
    )


@lru_cache(maxsize=256)
def _last_trick(history: History) -> tuple[Told, ...]:
    """It takes replaying the whole deal, and every hand at the table shows it for a while."""
    ending = told(history, start=max(0, len(history.moves) - 1))
    return tuple(item for item in ending if item.event.ends_trick)


def _barred(deal: Deal[Any], seat: Seat, view: View[Any]) -> tuple[IllegalMove, ...]:
    verb = next((move.verb for move in view.legal if move.card), None)
    moves = (Move(verb, card) for card in view.hand) if verb else ()
    return tuple(deal.refusal(seat, move) for move in moves if move not in view.legal)
