"""Keeping track of the calls that bring a player back to a table."""

from typing import NamedTuple

from bot.tables.change import Change
from bot.values.desk import Call
from bot.values.jobs import ROLL_CALL, Job
from bot.values.news import Summoned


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


def summon(change: Change, user_id: int, other_tables: int = 0) -> None:
    """Mention a player at the table: for a call that is due, or else once in a turn."""
    player, desk = change.table.player(user_id), change.sitting.desks[user_id]
    if player and player.turn and (desk.call or not desk.was_mentioned):
        change.announce(Summoned(user_id, desk.call or Call.TURN, other_tables))
        desk.call, desk.was_mentioned = None, True
        if change.table.plan.is_slow:
            # A DM also fails for somebody who has left the server, and nobody need wait for them.
            change.jobs.append(Job(ROLL_CALL, change.table.id, user_id, change.now))
