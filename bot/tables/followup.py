"""Which jobs to schedule after a change to a table: deadlines, posts, hands and notices."""

from collections.abc import Iterator

from bot.tables.change import Change
from bot.tables.turns import next_deadline
from bot.values.clock import DAY, MINUTE, Tempo
from bot.values.jobs import COMPUTERS, DEADLINE, HAND, ONE_MORE, TABLE_POSTS, TURN_NOTICE, Job
from bot.values.table import PauseCause, Status
from bot.values.table_state import TableState
from engine.moves import Seat

_LONGEST_VISIT = 90


def jobs_after(
    change: Change, tempo: Tempo, new_turns: set[int], *, is_public: bool, was_lobby: bool
) -> Iterator[Job]:
    state, table, now = change.state, change.table, change.now

    def job(kind: str, due_at: float, part: int = 0, home: str | None = None) -> Job:
        return Job(kind, table.id, part, due_at, state.version, home)

    if (deadline := next_deadline(state)) is not None:
        yield job(DEADLINE, deadline)
    needs_one_more = table.status is Status.LOBBY and len(table.free_seats) == 1
    if is_public and needs_one_more and not table.invited:
        yield job(ONE_MORE, now + MINUTE)
    if is_public and awaiting_computers(state):
        yield job(COMPUTERS, now if table.plan.is_slow else now + tempo.computer_waits)
    may_post = table.is_room_in_doubt or not table.is_paused_by(PauseCause.CUT_OFF)
    if is_public and not table.is_private and may_post:
        # A visit to deals that run side by side makes one post, not one for each card.
        visitor = table.player(change.viewer)
        is_visiting = table.plan.is_slow and table.plan.at_once > 1 and visitor and visitor.turn
        due_at = now + _LONGEST_VISIT if is_visiting else now
        yield job(TABLE_POSTS, due_at, home=change.process if was_lobby else None)
    for player in table.players:
        player_state = state.player_states.get(player.id)
        # A member who was forgotten after the game keeps their seat, under a negative id.
        if player_state is None or player.id < 0:
            continue
        if player.id in change.hands_to_redraw or (is_public and not player.is_away):
            # Prompts go ahead of every other hand, and among themselves in order.
            is_prompt = player.id in new_turns and player.id != change.viewer
            due_at = now - DAY if is_prompt else now + tempo.hand_gathers
            yield job(HAND, due_at, player.id, player_state.process)
        if player_state.notice and player.id in change.hands_to_redraw | new_turns:
            yield Job(
                TURN_NOTICE, player.id, due_at=now + table.plan.is_slow * tempo.notices_gather
            )


def awaiting_computers(state: TableState) -> list[tuple[int, Seat]]:
    """Return each deal and seat in which a computer has to move."""
    table, match = state.table, state.match
    if not match or table.status is not Status.PLAYING or table.is_paused_by(PauseCause.MODERATOR):
        return []

    def is_computers(number: int, seat: Seat) -> bool:
        player = table.holder(seat)
        if player is None:
            return True
        return player.turn is not None and player.turn.has_run_out and number in player.turn.owed

    return [
        (number, seat)
        for number, history in match.live.items()
        for seat in sorted(history.deal.awaited)
        if is_computers(number, seat)
    ]
