"""Players' clocks: when a turn begins and ends, and when it runs out."""

from collections.abc import Iterator
from itertools import takewhile

from bot.tables import pauses, rest
from bot.tables.change import Change
from bot.values.clock import DAY, MINUTE, Span
from bot.values.player_state import TurnNotice
from bot.values.table import PauseCause, Player, Status, Turn
from bot.values.table_state import TableState

_TO_FIND_ONES_HAND = MINUTE
_SLOW_REMINDER_AFTER = 0.75
_USUAL_DELAY = 3.0
"""A mention that took no longer earns no time back, which would redraw every message."""
_LONGEST_BEFORE_A_NUDGE = 2 * MINUTE
_NIGHT_CHANGES_A_TURN = 2
"""Enough to set a zone and then sleep hours, and too few to follow the night round the globe."""


def update_clocks(change: Change) -> set[int]:
    """Bring every clock in line with the deals, and return who has a new turn."""
    begun = set()
    for player in change.table.players:
        player_state, turn = change.state.player_states[player.id], player.turn
        waiting = waiting_for(change.state, player)
        if turn:
            turn.owed = {n: stage for n, stage in turn.owed.items() if waiting.get(n) == stage}
            if not turn.owed:
                player.turn, player_state.notice, player_state.also_waiting = None, None, []
                player_state.pending_mention = None
        if player.id == change.viewer:
            end_pending_mention(change, player)
        if waiting and player.turn is None:
            _begin(change, player, waiting)
            begun.add(player.id)
        if player.turn:
            set_deadline(change, player, player.turn)
    return begun


def waiting_for(state: TableState, player: Player) -> dict[int, str]:
    """Return the stage of each deal that awaits a player."""
    match, table = state.match, state.table
    if match is None or player.is_away or table.status is not Status.PLAYING:
        return {}
    numbers = match.waiting_for(player.seat)
    return {n: table.game.stage(match.live[n].deal.view(None)) for n in numbers}


def set_deadline(change: Change, player: Player, turn: Turn) -> None:
    """Work the deadline out afresh from the turn's beginning, so that nothing refills a clock."""
    table = change.table
    stops = [*turn.stops, *([(table.pause.since, table.pause.until)] if table.pause else [])]
    if table.plan.is_slow:
        preferences = change.state.members[player.id].preferences
        if preferences.night != turn.night and turn.night_changes < _NIGHT_CHANGES_A_TURN:
            slept = takewhile(lambda night: night[0] < change.now, _nights(turn))
            so_far = [(begins, min(ends, change.now)) for begins, ends in slept]
            turn.stops += so_far
            stops += so_far
            turn.night, turn.night_changed_at = preferences.night, change.now
            turn.night_changes += 1
        stops += preferences.holidays
        turn.holiday_until = preferences.holiday_until(change.now)

    def after(seconds: float) -> float:
        return rest.after(turn.began, seconds, sorted(stops), _nights(turn))

    turn.deadline = after(turn.seconds)
    if table.plan.is_slow:
        turn.reminder_at = after(turn.seconds * _SLOW_REMINDER_AFTER)
    else:
        turn.reminder_at = after(min(turn.seconds / 2, _LONGEST_BEFORE_A_NUDGE))


def time_untold(change: Change, player: Player) -> list[Span]:
    """Return the time so far for which a player's mention has been waiting to be posted."""
    if (pending_mention := change.state.player_states[player.id].pending_mention) is None:
        return []
    return [
        (
            pending_mention.since,
            min(change.now, pending_mention.since + pauses.LONGEST[PauseCause.CUT_OFF]),
        )
    ]


def end_pending_mention(change: Change, player: Player) -> None:
    """Note that a player has been told of their turn, and give back the time that it took."""
    late = [span for span in time_untold(change, player) if span[1] - span[0] > _USUAL_DELAY]
    if player.turn and late:
        player.turn.stops = rest.joined([*player.turn.stops, *late])
    change.state.player_states[player.id].pending_mention = None


def next_deadline(state: TableState) -> float | None:
    """Return the next time at which something happens at a table unless somebody acts."""
    table = state.table
    if table.status is Status.LOBBY:
        return min([table.expires_at, table.next_offer_at, *table.to_be_invited.values()])
    times = [table.pause.until] if table.pause else []
    for player in table.players:
        if player.turn and not player.turn.has_run_out:
            was_reminded = state.player_states[player.id].was_reminded
            times.append(player.turn.deadline if was_reminded else player.turn.reminder_at)
            if player.turn.holiday_until:
                times.append(player.turn.holiday_until)
    return min(times, default=None)


def _nights(turn: Turn) -> Iterator[Span]:
    return rest.nights(turn.night, turn.night_changed_at or turn.began)


def _begin(change: Change, player: Player, waiting: dict[int, str]) -> None:
    table, player_state = change.table, change.state.player_states[player.id]
    seconds = DAY if table.is_solitary else table.plan.turn_seconds
    player.turn = Turn(began=change.now, seconds=seconds, owed=waiting)
    player_state.was_notified = False
    player_state.was_reminded, player_state.was_mentioned = table.is_solitary, False
    if table.plan.is_slow:
        player.turn.night = change.state.members[player.id].preferences.night
        player_state.notice = None if player.id == change.viewer else TurnNotice.TURN
    elif not player.moves and not table.is_solitary:
        player.turn.seconds += _TO_FIND_ONES_HAND
    if player_state.focus not in waiting:
        player_state.focus = min(waiting)
