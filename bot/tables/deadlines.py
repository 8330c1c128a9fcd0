"""The job for a table's next deadline: reminders, timeouts, the end of a lobby or pause."""

from bot.tables import endings, lobby, pauses, rest, seats, turns, ways
from bot.tables.change import Change
from bot.tables.service import Tables
from bot.values.clock import Span
from bot.values.jobs import MEMBERSHIP_CHECK, Job
from bot.values.news import TableNotice, Topic
from bot.values.player_state import TurnNotice
from bot.values.table import PauseCause, Player, Status, Turn
from bot.work.heartbeat import Heartbeat

TIMEOUTS_TO_LOSE_THE_SEAT = 2


class Deadlines:
    def __init__(self, tables: Tables, heartbeat: Heartbeat) -> None:
        self._tables = tables
        self._heartbeat = heartbeat

    async def __call__(self, job: Job) -> float | None:
        state = await self._tables.get_for(job)
        due, now = turns.next_deadline(state), self._tables.clock.now()
        if due is None or due > now:
            return due
        table = state.table
        began = (player.turn.began for player in table.players if player.turn)
        since = min(began, default=table.opened_at)
        outages = await self._heartbeat.outages(table.guild_id, since)
        due = turns.next_deadline(await self._tables.do(table.id, _come_due, outages, now))
        return due and max(due, now + 1)


async def _come_due(change: Change, outages: list[Span], now: float) -> None:
    """Clocks are judged at `now`, up to which the outages are known, not at the change's time."""
    table = change.table
    if table.status is Status.LOBBY:
        await _check_lobby(change, outages)
    elif table.pause and change.now >= table.pause.until:
        if table.pause.cause is PauseCause.CUT_OFF:
            await endings.close(change, Status.ENDED)
        else:
            pauses.resume(change)
    for player in table.players:
        if table.is_open and player.turn and not player.turn.has_run_out:
            await _check_clock(change, player, player.turn, outages, now)


async def _check_lobby(change: Change, outages: list[Span]) -> None:
    table = change.table
    table.lobby_outage = rest.seconds_since(outages, table.opened_at)
    if change.now >= table.expires_at:
        await endings.close_unasked(change, Status.EXPIRED)
        return
    await lobby.tell_guests(change, list(table.to_be_invited))
    if change.now >= table.next_offer_at:
        ways.offer(change)


async def _check_clock(
    change: Change, player: Player, turn: Turn, outages: list[Span], now: float
) -> None:
    player_state = change.state.player_states[player.id]
    down = (span for span in outages if span[1] > turn.began)
    turn.stops = rest.joined([*turn.stops, *down, *turns.time_untold(change, player)])
    turns.set_deadline(change, player, turn)
    if now >= turn.deadline:
        await _time_out(change, player, turn)
    elif now >= turn.reminder_at and not player_state.was_reminded:
        player_state.notice, player_state.was_reminded = TurnNotice.REMINDER, True
        change.jobs.append(Job(MEMBERSHIP_CHECK, change.table.id, player.id, change.now))


async def _time_out(change: Change, player: Player, turn: Turn) -> None:
    player.timeouts += 1
    player.timeouts_in_a_row += 1
    change.state.player_states[player.id].notice = None
    if player.timeouts_in_a_row >= TIMEOUTS_TO_LOSE_THE_SEAT:
        await seats.vacate(change, player.id, Topic.STOOD_IN)
    else:
        turn.has_run_out, turn.owed = True, turns.waiting_for(change.state, player)
        change.announce(TableNotice(Topic.TIMED_OUT, player.id))
