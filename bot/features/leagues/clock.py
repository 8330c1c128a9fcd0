"""When a round's time is up.

The bot's outages are given back. In a slow league, a table's time also stands still while it is
paused or one of its players sleeps or is on holiday, and the round waits for the table with most
time left. Those who still play are warned a turn before the end, since from then on the deadline of
a turn can fall after the round's. The end is only ever put off, never brought forward.
"""

from collections.abc import Sequence
from itertools import takewhile
from math import ceil

from bot.features.leagues.positions import readable
from bot.features.leagues.values import League, Round
from bot.store.database import Source
from bot.tables import rest
from bot.values.clock import Span
from bot.values.table_state import TableState


def next_look(league: League, round: Round) -> float:
    """Return when the clock next has anything to do."""
    owes_warning = league.plan.is_slow and round.warned_at is None
    return round.last_call_at if owes_warning else round.ends_at


def extend(round: Round, seconds: float) -> None:
    round.ends_at += seconds
    if round.warned_at is None:
        round.last_call_at += seconds


async def look(
    source: Source, league: League, round: Round, outages: list[Span], now: float
) -> bool:
    """Put the end off as far as is owed, or else call time. Tell whether a warning is due."""
    lost = rest.seconds_since(outages, round.began_at)
    if (owed := ceil(lost) - round.made_up) > 0:
        round.ends_at, round.made_up = round.ends_at + owed, round.made_up + owed
    must_warn = league.plan.is_slow and await wait_for_rests(source, league, round, now)
    round.is_time_up = now >= round.ends_at
    return must_warn


async def wait_for_rests(source: Source, league: League, round: Round, now: float) -> bool:
    """Set a slow round's end and its last call afresh, and tell whether that call is now."""
    turn, unrested = league.plan.turn_seconds, round.ends_at - round.waited
    latest, allowed = unrested + league.longest_wait, unrested - round.began_at
    states = [await readable(source, fixture) for fixture in round.unfinished]
    rests = [_rests(state, round.began_at, latest) for state in states if state]

    def after(start: float, seconds: float) -> float:
        return min(latest, _last_to_run(rests, start, seconds))

    ends_at = max(round.ends_at, after(round.began_at, allowed))
    round.last_call_at = min(after(round.began_at, allowed - turn), ends_at - turn)
    if now < round.last_call_at:
        round.warned_at = None
    if must_warn := round.warned_at is None and now >= round.last_call_at:
        round.warned_at = now
    if round.warned_at is not None:
        ends_at = max(ends_at, after(round.warned_at, turn), round.warned_at + turn)
    round.ends_at, round.waited = ends_at, ends_at - unrested
    return must_warn


def _last_to_run(rests: Sequence[list[Span]], start: float, seconds: float) -> float:
    """Return when so much time has run at every table."""
    return max((rest.after(start, seconds, own) for own in rests), default=start + seconds)


def _rests(state: TableState, since: float, until: float) -> list[Span]:
    """Return when a table's time stands still. Players' nights may leave no hour free."""
    spans = state.table.pauses
    for player in state.table.players:
        preferences = state.members[player.id].preferences
        spans += takewhile(lambda night: night[0] < until, rest.nights(preferences.night, since))
        spans += preferences.holidays
    return rest.joined(spans)
