"""What the players can do only all together: pause the clocks, or abandon the game."""

from bot.tables import endings, pauses
from bot.tables.change import Change
from bot.values.clock import HOUR
from bot.values.news import TableNotice, Topic
from bot.values.player_state import Alert
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import PauseCause, Status

_ALERTS_AGAIN_AFTER = 12 * HOUR
"""So that nobody can ring the others' phones by asking and withdrawing."""


async def vote_to_abandon(change: Change, user_id: int, *, agrees: bool) -> None:
    await _vote(change, user_id, change.table.would_abandon, Topic.WOULD_ABANDON, agrees)


async def vote_to_pause(change: Change, user_id: int, *, agrees: bool) -> None:
    if change.table.pause:
        raise Refusal(TableRefusal.ALREADY_PAUSED)
    await _vote(change, user_id, change.table.would_pause, Topic.WOULD_PAUSE, agrees)


def end_agreed_pause(change: Change, user_id: int) -> None:
    """A pause lasts only as long as everybody agrees to it."""
    change.seated(user_id)
    if change.table.is_paused_by(PauseCause.MODERATOR):
        raise Refusal(TableRefusal.HELD_BY_MODERATOR)
    if not change.table.is_paused_by(PauseCause.AGREED):
        raise Refusal(TableRefusal.NOT_PAUSED)
    pauses.resume(change)


async def count_votes(change: Change) -> None:
    table = change.table
    voters = {player.id for player in table.present}
    table.would_abandon &= voters
    table.would_pause &= voters
    if voters and table.would_abandon == voters:
        await endings.close(change, Status.ABANDONED)
    elif voters and table.would_pause == voters:
        pauses.pause(change, PauseCause.AGREED)


async def _vote(change: Change, user_id: int, votes: set[int], topic: Topic, agrees: bool) -> None:
    change.require(Status.PLAYING)
    change.seated(user_id)
    change.note_acting(user_id)
    if not agrees:
        votes.discard(user_id)
        return
    if not votes and len(change.table.present) > 1:
        _ask(change, user_id, topic)
    votes.add(user_id)
    await count_votes(change)


def _ask(change: Change, user_id: int, topic: Topic) -> None:
    change.announce(TableNotice(topic, user_id))
    alert, asked_at = Alert(topic), change.state.player_states[user_id].asked_at
    if change.now >= asked_at.get(alert, 0) + _ALERTS_AGAIN_AFTER:
        asked_at[alert] = change.now
        for other in change.table.present:
            if other.id != user_id:
                change.alert(other.id, alert)
