"""Keeping track of the calls that bring a player back to a table."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.tables import turns
from bot.tables.change import Change
from bot.values.clock import MINUTE
from bot.values.desk import Call, Summons
from bot.values.jobs import CALL, ROLL_CALL, Job
from bot.values.news import Summoned

MENTION_WAITS = 2 * MINUTE
"""If a mention that speaks for other tables too is not posted by then, they make their own."""


class Made(NamedTuple):
    call: Call
    turn_began: float
    also_waiting: list[int]


def note_made(change: Change, user_id: int, made: Made) -> None:
    """Strike off a call that has gone out, unless a newer one has taken its place."""
    player, desk = change.table.player(user_id), change.sitting.desks[user_id]
    desk.calls_made += 1
    if player and player.turn and player.turn.began == made.turn_began and desk.call is made.call:
        desk.call, desk.also_waiting = None, made.also_waiting
        desk.was_called = True


def summon(
    change: Change, user_id: int, also_waiting: Sequence[int] = (), *, is_late: bool = False
) -> None:
    """Mention a player at the table: for a call that is due, or else once in a turn.

    Their clock stands still until that is posted. If it `is_late`, because DMs have been failing
    unnoticed, they get the time back since the turn began.
    """
    player, desk = change.table.player(user_id), change.sitting.desks[user_id]
    if player and player.turn and (desk.call or not desk.was_mentioned):
        change.announce(Summoned(user_id, desk.call or Call.TURN, len(also_waiting)))
        number = change.table.announcements + len(change.news)
        since = desk.summons.since if desk.summons else change.now
        desk.summons = Summons(number, player.turn.began if is_late else since)
        desk.call, desk.was_mentioned, desk.also_waiting = None, True, list(also_waiting)
        if also_waiting:
            change.jobs.append(Job(CALL, user_id, due_at=change.now + MENTION_WAITS))
        if change.table.plan.is_slow:
            # A DM also fails for somebody who has left the server, and nobody need wait for them.
            change.jobs.append(Job(ROLL_CALL, change.table.id, user_id, change.now))


def note_posted(change: Change, up_to: int) -> None:
    """Start the clocks of those whose mention was among the announcements up to a number."""
    for player in change.table.present:
        desk = change.sitting.desks[player.id]
        if desk.summons and desk.summons.number <= up_to:
            turns.end_summons(change, player)


def call_again(change: Change, user_id: int) -> None:
    if (player := change.table.player(user_id)) and player.turn:
        desk = change.sitting.desks[user_id]
        desk.call = desk.call or Call.TURN


def speak_for_itself(change: Change, user_id: int) -> None:
    """Note that a player's mention at this table no longer stands for any other."""
    change.sitting.desks[user_id].also_waiting = []


def repeat_mentions(change: Change) -> None:
    """Call again those on turn who were mentioned in a room that is now lost."""
    for player in change.table.players:
        desk = change.sitting.desks[player.id] if player.turn else None
        if desk and desk.was_mentioned and not desk.summons:
            call_again(change, player.id)
