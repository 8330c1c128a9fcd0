"""Stopping a table's clocks and starting them again. No pause lasts for ever."""

from bot.tables import rest
from bot.tables.change import Change
from bot.values.clock import DAY
from bot.values.news import TableNotice, Topic
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import Pause, PauseCause, Status

LONGEST = {PauseCause.AGREED: 7 * DAY, PauseCause.MODERATOR: 14 * DAY, PauseCause.CUT_OFF: 14 * DAY}


def pause(change: Change, cause: PauseCause) -> None:
    """Stop the clocks, in place of any pause that is running. A moderator's stops play too."""
    change.require(Status.PLAYING)
    _lift(change)
    change.table.pause = Pause(cause, change.now, change.now + LONGEST[cause])
    change.table.would_pause = set()
    if cause is not PauseCause.CUT_OFF:
        change.announce(TableNotice(Topic.PAUSED))


def resume(change: Change) -> None:
    """Start the clocks again, and notify those on turn: they may have gone away."""
    if change.table.pause is None:
        raise Refusal(TableRefusal.NOT_PAUSED)
    _lift(change)
    change.announce(TableNotice(Topic.RESUMED))
    change.notify_those_on_turn()


def prolong_cut_off(change: Change) -> None:
    """A table without a channel is kept for as long as its players go on playing by DM."""
    if (pause := change.table.pause) and pause.cause is PauseCause.CUT_OFF:
        pause.until = change.now + LONGEST[pause.cause]


def _lift(change: Change) -> None:
    table = change.table
    if table.pause is None:
        return
    span = table.pause.since, min(change.now, table.pause.until)
    for player in table.players:
        if player.turn:
            player.turn.stops = rest.joined([*player.turn.stops, span])
    table.pause, table.past_pauses = None, rest.joined([*table.past_pauses, span])
