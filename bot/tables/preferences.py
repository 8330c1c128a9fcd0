"""Changing a member's settings and holidays, and letting their tables know."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from math import ceil

from bot.store import jobs, members
from bot.store import tables as stored
from bot.store.database import Transaction
from bot.tables.change import Change
from bot.tables.service import Tables
from bot.values.clock import DAY, Span
from bot.values.jobs import HOLIDAY_END, TURN_NOTICE, Job
from bot.values.member import Member, Person, Preferences
from bot.values.refusals import Refusal, TableRefusal

HOLIDAY_DAYS_A_YEAR = 21

_YEAR = 365 * DAY


async def choose(tables: Tables, person: Person, **choices: object) -> Member:
    """Set preferences by name. Asking for DMs makes the bot try them again."""
    async with _changing(tables, person) as (tx, member):
        for name, value in choices.items():
            setattr(member.preferences, name, value)
        if choices.get("hands_by_dm"):
            members.save_dms_closed(tx, person.id, None)
    return member


async def answer_always(tables: Tables, person: Person, key: str, *, is_on: bool) -> Member:
    async with _changing(tables, person) as (_, member):
        answers = member.preferences.standing_answers
        member.preferences.standing_answers = answers | {key} if is_on else answers - {key}
    return member


async def begin_holiday(tables: Tables, person: Person, days: int) -> Member:
    now = tables.clock.now()
    async with _changing(tables, person) as (tx, member):
        preferences = member.preferences
        if preferences.holiday_until(now):
            raise Refusal(TableRefusal.ON_HOLIDAY)
        if days > (left := holiday_left(preferences, now)):
            raise Refusal(TableRefusal.HOLIDAY_TOO_LONG, left=left)
        recent = [span for span in preferences.holidays if span[1] > now - _YEAR]
        preferences.holidays = [*recent, (now, now + days * DAY)]
        jobs.schedule(tx, Job(HOLIDAY_END, person.id, due_at=now + days * DAY))
    return member


async def end_holiday(tables: Tables, person: Person) -> Member:
    """Come back early. The days not begun go back to the allowance."""
    now = tables.clock.now()
    async with _changing(tables, person) as (_, member):
        preferences = member.preferences
        if not preferences.holiday_until(now):
            raise Refusal(TableRefusal.NOT_ON_HOLIDAY)
        preferences.holidays = [(start, min(end, now)) for start, end in preferences.holidays]
    return member


def holiday_left(preferences: Preferences, now: float) -> int:
    """Return the days left of the allowance for the past year. A day begun is a day used."""
    spans = (span for span in preferences.holidays if span[1] > now - _YEAR)
    return HOLIDAY_DAYS_A_YEAR - sum(ceil(round(end - start) / DAY) for start, end in spans)


def uncut_holiday(preferences: Preferences) -> Span | None:
    """Return a member's latest holiday, unless they ended it early."""
    start, end = max(preferences.holidays, default=(0, 0))
    return (start, end) if end > start and round(end - start, 3) % DAY == 0 else None


@asynccontextmanager
async def _changing(tables: Tables, person: Person) -> AsyncIterator[tuple[Transaction, Member]]:
    async with tables.database.transaction() as tx:
        member = await members.upsert(tx, person)
        yield tx, member
        members.save_preferences(tx, member)
        # Notices that were put off until morning, or the end of a holiday, may be due sooner now.
        jobs.schedule(tx, Job(TURN_NOTICE, person.id, due_at=tables.clock.now()))
    # A table that misses this, in a crash, still reads the member afresh at its next deadline.
    for table, _ in await stored.of_member(tables.database, person.id):
        with suppress(Refusal):
            await tables.do(table.id, _redraw_hand, person.id)


def _redraw_hand(change: Change, user_id: int) -> None:
    change.hands_to_redraw.add(user_id)
