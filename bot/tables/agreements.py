"""What the players can do only all together: pause or abandon the game or, as a side, resign."""

from bot.tables import endings, pauses
from bot.tables.change import Change
from bot.values.clock import HOUR
from bot.values.news import TableNotice, Topic
from bot.values.player_state import Alert
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import PauseCause, Player, Status
from engine.moves import Seat

_ALERTS_AGAIN_AFTER = 12 * HOUR
"""So that nobody can ring the others' phones by asking and withdrawing."""


async def vote_to_abandon(change: Change, user_id: int, *, agrees: bool) -> None:
    _vote(change, user_id, Alert.WOULD_ABANDON, agrees)
    await count_votes(change)


async def vote_to_pause(change: Change, user_id: int, *, agrees: bool) -> None:
    if change.table.pause:
        raise Refusal(TableRefusal.ALREADY_PAUSED)
    _vote(change, user_id, Alert.WOULD_PAUSE, agrees)
    await count_votes(change)


def require_vote_to_resign(change: Change, user_id: int, asker: Seat) -> None:
    """Refuse somebody who cannot resign, or who answers the offer of another side's seat."""
    change.require(Status.PLAYING)
    side = change.table.side_of(change.seated(user_id).seat)
    if asker >= 0 and asker not in side:
        raise Refusal(TableRefusal.PARTNER_ONLY)


async def vote_to_resign(change: Change, user_id: int, *, agrees: bool) -> None:
    """Computers, and partners who are away, have no say."""
    table = change.table
    if agrees and table.is_paused_by(PauseCause.MODERATOR):
        raise Refusal(TableRefusal.HELD_BY_MODERATOR)
    _vote(change, user_id, Alert.WOULD_RESIGN, agrees)
    side = table.electorate(Alert.WOULD_RESIGN, change.seated(user_id))
    if side <= table.would_resign:
        await _resign(change, [player for player in table.present if player.id in side])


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


def _vote(change: Change, user_id: int, request: Alert, agrees: bool) -> None:
    change.require(Status.PLAYING)
    table, player = change.table, change.seated(user_id)
    change.note_acting(user_id)
    votes, others = table.votes(request), table.electorate(request, player) - {user_id}
    if not agrees:
        votes.discard(user_id)
        return
    if others and not votes & {user_id, *others}:
        _ask(change, user_id, request, others)
    votes.add(user_id)


def _ask(change: Change, user_id: int, request: Alert, others: set[int]) -> None:
    change.announce(TableNotice(Topic(request), user_id))
    asked_at = change.state.player_states[user_id].asked_at
    if change.now >= asked_at.get(request, 0) + _ALERTS_AGAIN_AFTER:
        asked_at[request] = change.now
        for other in others:
            change.alert(other, request)


async def _resign(change: Change, side: list[Player]) -> None:
    """End the game, unless other people still have something to play for."""
    table = change.table
    for player in side:
        player.has_resigned = True
        table.would_resign.discard(player.id)
    rivals = [s for s in table.game.sides(table.plan.seats) if s[0] not in table.resigned]
    if len(rivals) == 1 or len(side) == len(table.present):
        await endings.close(change, Status.FINISHED)
        return
    table.computers |= table.resigned
    for player in side:
        player.is_away = True
        change.announce(TableNotice(Topic.RESIGNED, player.id))
    await count_votes(change)
