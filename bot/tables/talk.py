"""Saying a fixed phrase to the whole table. Nobody can be addressed alone."""

from bot.store import restrictions
from bot.tables.change import Change
from bot.values.clock import DAY
from bot.values.refusals import Refusal, TableRefusal
from bot.values.remark import Phrase, Remark
from bot.values.table import Status

_SECONDS_BETWEEN_REMARKS = 30
_MOST_BETWEEN_MOVES = 2
_LINGERS_AFTER_THE_GAME = 2 * DAY


async def say(change: Change, user_id: int, phrase: Phrase) -> None:
    """Put a remark on the table's panel, and in every hand but of those who avoid the speaker."""
    table, player = change.table, change.seated(user_id)
    if table.status is Status.LOBBY:
        raise Refusal(TableRefusal.NOT_STARTED)
    if table.closed_at and change.now > table.closed_at + _LINGERS_AFTER_THE_GAME:
        raise Refusal(TableRefusal.CLOSED)
    if change.state.match is None or not table.has_company:
        raise Refusal(TableRefusal.NOBODY_TO_HEAR)
    if await restrictions.is_barred(change.tx, table.guild_id, user_id):
        raise Refusal(TableRefusal.BARRED)
    _require_quiet(change, player.remarks, player.moves)
    remark = Remark(user_id, phrase, change.now, player.moves)
    player.remarks = [*player.remarks, remark][-_MOST_BETWEEN_MOVES:]
    present = [other.id for other in table.present if other.id > 0]
    avoidances = await restrictions.avoidances_among(change.tx, table.guild_id, present)
    for listener in present:
        if (listener, user_id) not in avoidances:
            change.state.player_states[listener].heard = remark
    if not table.is_open:
        # There is no panel any more.
        change.announce(remark)


def _require_quiet(change: Change, earlier: list[Remark], moves: int) -> None:
    """The end of the game counts as a move, and makes room for a “Good game” at once."""
    counted = [remark for remark in earlier if remark.said_at >= (change.table.closed_at or 0)]
    if sum(remark.moves == moves for remark in counted) >= _MOST_BETWEEN_MOVES:
        raise Refusal(TableRefusal.SAID_ENOUGH)
    if counted and change.now < counted[-1].said_at + _SECONDS_BETWEEN_REMARKS:
        raise Refusal(TableRefusal.SAID_JUST_NOW)
