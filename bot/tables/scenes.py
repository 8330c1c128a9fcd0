"""Building what a seat or a spectator may see of a table."""

from collections.abc import Iterable
from itertools import islice, takewhile
from typing import Any

from bot.values.refusals import Refusal, TableRefusal
from bot.values.scene import Extra, Hand, HandDetails, Scene, Told
from bot.values.scoring import merits, rivals_of
from bot.values.table import Status, Table
from bot.values.table_state import TableState
from engine.cards import Cards
from engine.deal import Deal, View
from engine.errors import IllegalMove
from engine.history import History, Step
from engine.match import Match
from engine.moves import Move, Seat


def scene(state: TableState, seat: Seat | None = None) -> Scene:
    table, match = state.table, state.match
    if match is None:
        has_ping_role = state.server.settings.ping_role_id is not None
        return Scene(table, state.server.name, (), (), {}, {}, None, has_ping_role)
    live = sorted(match.live) if table.status is Status.PLAYING else ()
    return Scene(
        table=table,
        server_name=state.server.name,
        totals=match.totals,
        places=_places(table, match),
        scores=match.finished,
        views={number: match.view(number, seat) for number in live},
        last=state.last.deal.view(seat) if state.last else None,
    )


def hand(state: TableState, user_id: int, extra: Extra | None = None) -> Hand:
    """A player who is away sees no cards: the seat may be somebody else's by now."""
    table, player = state.table, state.table.player(user_id)
    if player is None:
        raise Refusal(TableRefusal.NOT_SEATED)
    if state.match is None:
        raise Refusal(TableRefusal.NOT_STARTED if table.is_open else TableRefusal.CLOSED)
    player_state, preferences = state.player_states[user_id], state.members[user_id].preferences
    seen = scene(state, None if player.is_away else player.seat)
    if player.is_away or not seen.views:
        return Hand(seen, player, player_state, preferences)
    number = player_state.focus if player_state.focus in seen.views else min(seen.views)
    history, view = state.match.live[number], seen.views[number]
    prompt, details = history.prompt(player.seat), None
    if extra is None or (extra.deal, extra.prompt) != (number, prompt):
        extra = Extra(number, prompt)
    if extra.has_details:
        missed = told(history, player.seat, player_state.moves_seen.get(number, 0))
        details = HandDetails(missed, barred(history.deal, view))
    return Hand(
        seen,
        player,
        player_state,
        preferences,
        view,
        prompt,
        spent(history, view),
        details,
        extra.hint,
        history.redeals,
    )


def prompt(state: TableState, user_id: int, number: int) -> int:
    """Return the number of a player's prompt in a deal, or 0 if they have none there."""
    player, live = state.table.player(user_id), state.match.live if state.match else {}
    return live[number].prompt(player.seat) if player and number in live else 0


def to_explain(
    state: TableState, user_id: int, number: int
) -> tuple[View[Any] | None, tuple[IllegalMove, ...]]:
    """Return a live deal as somebody may see it, and why they cannot play some of their cards."""
    player, live = state.table.player(user_id), state.match.live if state.match else {}
    if (history := live.get(number)) is None or not state.table.is_open:
        return None, ()
    view = history.deal.view(player.seat if player and not player.is_away else None)
    return view, barred(history.deal, view)


def spent(history: History, view: View[Any]) -> Cards:
    """Return the cards that the viewer has played, and those discarded in the step under way."""
    own = [move for seat, move in history.moves if seat == view.seat and move != view.choice]
    gone = [move for move in own if move.verb == "play"]
    if any(move.verb == "discard" for move in view.legal):
        gone += takewhile(lambda move: move.verb == "discard", reversed(own))
    return tuple(move.card for move in gone if move.card)


def barred(deal: Deal[Any], view: View[Any]) -> tuple[IllegalMove, ...]:
    verb = next((move.verb for move in view.legal if move.card), None)
    if verb is None or view.seat is None:
        return ()
    moves = (Move(verb, card) for card in view.hand)
    return tuple(deal.refusal(view.seat, move) for move in moves if move not in view.legal)


def told(history: History, seat: Seat | None = None, start: int = 0) -> tuple[Told, ...]:
    """Return what a seat or a spectator may know of `all_moves`, from an index on."""
    return told_of(islice(history.all_steps(), start, None), seat)


def told_of(steps: Iterable[Step], seat: Seat | None = None) -> tuple[Told, ...]:
    return tuple(
        Told(event, step.after.view(seat))
        for step in steps
        for event in step.events
        if event.is_seen_by(seat)
    )


def _places(table: Table, match: Match) -> tuple[int, ...]:
    if not table.resigned:
        return match.places
    ranked = merits(match.totals, table.resigned)
    return tuple(
        1 + sum(rival > own for rival in rivals_of(table.game, ranked, seat))
        for seat, own in enumerate(ranked)
    )
