"""Moves that nobody has to wait for: early decisions, forced cards and settled deals.

All are made at once and told like any other move, so the others cannot tell one kind from another.
"""

from bot.tables.change import Change
from bot.values.player_state import PlayerState, QueuedMove
from bot.values.table import PauseCause, Player
from engine.early import as_legal, read_queued
from engine.moves import Move, Seat


def play_on(change: Change) -> None:
    """Make every move that needs no decision, and drop queued moves that can no longer be made."""
    if change.table.is_paused_by(PauseCause.MODERATOR):
        return
    while any(_step(change, number) for number in list(change.match.live)):
        pass
    for player in change.table.players:
        player_state = change.state.player_states[player.id]
        player_state.queued_moves = [
            queued for queued in player_state.queued_moves if _is_ahead(change, player, queued)
        ]


def _step(change: Change, number: int) -> bool:
    table, deal = change.table, change.match.live[number].deal
    for seat in sorted(deal.awaited):
        if move := _last_card(change, number, seat) or _decided(change, number, seat):
            change.make(number, seat, move, is_own=True)
            return True
    if table.plan.plays_out and deal.is_settled:
        while number in change.match.live:
            seat = min(change.match.live[number].deal.awaited)
            move = table.game.rule_of_thumb(change.match.view(number, seat), change.rng)
            change.make(number, seat, move, playing_out=True)
        return True
    return False


def _last_card(change: Change, number: int, seat: Seat) -> Move | None:
    deal = change.match.live[number].deal
    if len(deal.held(seat)) == 1 and len(legal := deal.legal(seat)) == 1:
        return legal[0]
    return None


def _decided(change: Change, number: int, seat: Seat) -> Move | None:
    """Return what the seat's player has said beforehand that they want, if it is legal."""
    player = change.table.holder(seat)
    if player is None:
        return None
    player_state = change.state.player_states[player.id]
    preferences = change.state.members[player.id].preferences
    if not (
        player_state.queued_moves or preferences.standing_answers or preferences.plays_forced_moves
    ):
        return None
    game, view = change.table.game, change.match.view(number, seat)
    stage = game.stage(view)
    wanted = _take_queued_moves(player_state, number, stage)
    if wanted:
        player.timeouts_in_a_row = 0
    wanted += [
        move
        for key, (its_stage, move) in game.standing_answers.items()
        if key in preferences.standing_answers and its_stage == stage
    ]
    # Never a call: made at once, it would tell the table that the hand allowed no other.
    if preferences.plays_forced_moves and len(view.legal) == 1 and view.legal[0].card:
        wanted += view.legal
    return next(filter(None, (as_legal(view, queued) for queued in wanted)), None)


def _take_queued_moves(player_state: PlayerState, number: int, stage: str) -> list[Move]:
    due = [
        queued
        for queued in player_state.queued_moves
        if (queued.deal, queued.stage) == (number, stage)
    ]
    player_state.queued_moves = [
        queued for queued in player_state.queued_moves if queued not in due
    ]
    return [read_queued(queued.move) for queued in due]


def _is_ahead(change: Change, player: Player, queued: QueuedMove) -> bool:
    if player.is_away or queued.deal not in change.match.live:
        return False
    prospects = change.table.game.prospects(change.match.view(queued.deal, player.seat))
    return any(
        stage == queued.stage and read_queued(queued.move) in moves for stage, moves in prospects
    )
