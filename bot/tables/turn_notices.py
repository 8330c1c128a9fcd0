"""Keeping track of turn notices: the DMs and mentions that bring a player back to a table."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.tables import turns
from bot.tables.change import Change
from bot.values.clock import MINUTE
from bot.values.jobs import MEMBERSHIP_CHECK, TURN_NOTICE, Job
from bot.values.news import Mentioned
from bot.values.player_state import Alert, PendingMention, TurnNotice

MENTION_WAITS = 2 * MINUTE
"""If a mention that speaks for other tables too is not posted by then, they make their own."""


class Sent(NamedTuple):
    notice: TurnNotice
    turn_began: float
    also_waiting: list[int]


def mark_sent(change: Change, user_id: int, made: Sent) -> None:
    """Note that a notice has been sent, unless a newer one has become due meanwhile."""
    player, player_state = change.table.player(user_id), change.state.player_states[user_id]
    player_state.notices_sent += 1
    if (
        player
        and player.turn
        and player.turn.began == made.turn_began
        and player_state.notice is made.notice
    ):
        player_state.notice, player_state.also_waiting = None, made.also_waiting
        player_state.was_notified = True


def mark_alerted(change: Change, user_id: int, alert: Alert) -> None:
    player_state = change.state.player_states.get(user_id)
    if player_state and alert in player_state.alerts:
        player_state.alerts.remove(alert)


def mention_at_table(
    change: Change, user_id: int, also_waiting: Sequence[int] = (), *, is_late: bool = False
) -> None:
    """Mention a player at the table: for a notice that is due, or else once in a turn.

    Their clock stands still until that is posted. If it `is_late`, because DMs have been failing
    unnoticed, they get the time back since the turn began.
    """
    player, player_state = change.table.player(user_id), change.state.player_states[user_id]
    if change.table.is_private:
        # No mention will ever be posted, so no clock may wait for one.
        player_state.notice = None
    elif player and player.turn and (player_state.notice or not player_state.was_mentioned):
        change.announce(
            Mentioned(user_id, player_state.notice or TurnNotice.TURN, len(also_waiting))
        )
        number = change.table.announcements + len(change.news)
        since = player_state.pending_mention.since if player_state.pending_mention else change.now
        player_state.pending_mention = PendingMention(
            number, player.turn.began if is_late else since
        )
        player_state.notice, player_state.was_mentioned, player_state.also_waiting = (
            None,
            True,
            list(also_waiting),
        )
        if also_waiting:
            change.jobs.append(Job(TURN_NOTICE, user_id, due_at=change.now + MENTION_WAITS))
        if change.table.plan.is_slow:
            # A DM also fails for somebody who has left the server, and nobody need wait for them.
            change.jobs.append(Job(MEMBERSHIP_CHECK, change.table.id, user_id, change.now))


def note_posted(change: Change, up_to: int) -> None:
    """Start the clocks of those whose mention was among the announcements up to a number."""
    for player in change.table.present:
        player_state = change.state.player_states[player.id]
        if player_state.pending_mention and player_state.pending_mention.number <= up_to:
            turns.end_pending_mention(change, player)


def notify_again(change: Change, user_id: int) -> None:
    if (player := change.table.player(user_id)) and player.turn:
        player_state = change.state.player_states[user_id]
        player_state.notice = player_state.notice or TurnNotice.TURN


def stop_covering_others(change: Change, user_id: int) -> None:
    """Note that a player's mention at this table no longer stands for any other."""
    change.state.player_states[user_id].also_waiting = []


def repeat_mentions(change: Change) -> None:
    """Notify again those on turn who were mentioned in a room that is now lost."""
    for player in change.table.players:
        player_state = change.state.player_states[player.id] if player.turn else None
        if player_state and player_state.was_mentioned and not player_state.pending_mention:
            notify_again(change, player.id)
