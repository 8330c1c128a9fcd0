"""Keeping a server's club nights listed among its scheduled events, where the bot may.

Discord has no nonce for events. So each change starts from its list, in which a night's event is
known by its id or by the mark in its description.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

import discord
import msgspec

from bot.delivery.scheduled_events import MOST_EVENTS, Details, Event, EventStatus, ServerEvents
from bot.delivery.sender import Declined
from bot.delivery.slots import Party, Urgency, party, urgency
from bot.features.leagues import sql
from bot.features.leagues.messages.event import event_description, event_mark, event_name
from bot.features.leagues.values import CHECK_IN_LASTS, EVENTS, League, NightEvent, Stage
from bot.present.post import clipped
from bot.present.reader import Reader, read_by
from bot.store import jobs, servers
from bot.store.database import Database
from bot.values.clock import HOUR, MINUTE, Clock
from bot.values.jobs import Job

log = logging.getLogger(__name__)

_LOOKS_EVERY = 15 * MINUTE
"""For what no change to a league tells of, such as a night that runs over."""
_ENDS_ON_THE = 30 * MINUTE
_LONGEST_OVERRUN = 12 * HOUR
_LEAST_NOTICE = MINUTE
"""A start must still lie ahead when the request reaches Discord."""
_LONGEST_LOCATION = 100


async def look_again(database: Database, guild_id: int) -> None:
    """Have a server's events put right, if it may have any."""
    if await sql.may_have_events(database, guild_id):
        async with database.transaction() as tx:
            jobs.schedule(tx, Job(EVENTS, guild_id))


async def keep_listed(
    database: Database, client: discord.Client, clock: Clock, job: Job
) -> float | None:
    """Make no call while Discord has been given all that it should show."""
    guild_id, now = job.subject, clock.now()
    party.set(Party(guild_id))
    urgency.set(Urgency.COSMETIC)
    leagues = await sql.open_in(database, guild_id)
    nights = [each for each in leagues if each.is_club_night and each.is_open]
    stored = await sql.night_events(database, guild_id)
    if not nights and not stored:
        return None
    next_look = now + _LOOKS_EVERY if nights else None
    if (events := await ServerEvents.if_permitted(client, guild_id)) is None:
        return next_look
    language, wanted = (await servers.get(database, guild_id)).language, dict[int, Details]()
    for night in nights:
        if channel_name := await events.public_name(night.channel_id):
            with read_by(Reader(language)):
                wanted[night.id] = _details(night, channel_name, now)
    shown = {id: row.shown for id, row in stored.items()}
    if shown == {id: _encoded(details) for id, details in wanted.items()}:
        return next_look
    with _unless_declined(guild_id):
        listing = _Listing(database, clock, events, guild_id, await events.listed())
        for id in stored.keys() - wanted.keys():
            await listing.take_down(stored[id], is_hidden=any(each.id == id for each in nights))
        for id, details in wanted.items():
            if shown.get(id) != _encoded(details):
                await listing.show(stored.get(id) or NightEvent(id), details)
        if listing.has_created:
            # The next look removes what a repeated request may have doubled.
            return now
    return next_look


class _Listing:
    """The changes to one server's list, as it stood a moment ago."""

    def __init__(
        self,
        database: Database,
        clock: Clock,
        events: ServerEvents,
        guild_id: int,
        listed: list[Event],
    ) -> None:
        self.has_created = False
        self._database = database
        self._clock = clock
        self._events = events
        self._guild_id = guild_id
        self._listed = listed

    async def take_down(self, row: NightEvent, *, is_hidden: bool) -> None:
        for event in self._events_of(row):
            with _unless_declined(self._guild_id):
                await (self._events.delete(event) if is_hidden else self._events.end(event))
        async with self._database.transaction() as tx:
            sql.drop_night_event(tx, row.league_id)

    async def show(self, row: NightEvent, details: Details) -> None:
        found, now = self._events_of(row), self._clock.now()
        kept = next((event for event in found if not _has_begun_too_soon(event, details)), None)
        if not found and _has_lapsed(row, now):
            row = NightEvent(row.league_id)
        # A moderator who has deleted or ended the event does not want it back.
        is_dismissed = row.event_id and not found
        is_ahead = (details.starts_at or 0) >= now + _LEAST_NOTICE
        is_wanted_anew = kept is None and is_ahead and not is_dismissed
        if is_wanted_anew:
            row = NightEvent(row.league_id)
            await self._save(row)
        for event in found:
            if event is not kept:
                with _unless_declined(self._guild_id):
                    await self._events.delete(event)
        if is_wanted_anew and len(self._listed) - len(found) >= MOST_EVENTS:
            return
        row = row._replace(event_id=kept.id if kept else row.event_id, shown=_encoded(details))
        with _unless_declined(self._guild_id):
            if kept:
                await self._update(kept, details)
            elif is_wanted_anew:
                row = NightEvent(row.league_id, await self._events.create(details))
                self.has_created = True
        await self._save(row)

    async def _update(self, event: Event, details: Details) -> None:
        soon = self._clock.now() + _LEAST_NOTICE
        is_playing, has_begun = details.starts_at is None, event.status is EventStatus.ACTIVE
        # A night that starts early has the earliest start that Discord takes.
        starts_at = max(details.starts_at or 0, soon)
        is_due = starts_at == soon and (event.details.starts_at or 0) <= soon
        await self._events.edit(
            event, details._replace(starts_at=None if has_begun or is_due else starts_at)
        )
        if is_playing and not has_begun:
            await self._events.begin(event)

    def _events_of(self, row: NightEvent) -> list[Event]:
        mark = event_mark(row.league_id)
        return [
            event
            for event in self._listed
            if event.id == row.event_id
            or (event.is_own and event.details.description.endswith(mark))
        ]

    async def _save(self, row: NightEvent) -> None:
        async with self._database.transaction() as tx:
            sql.save_night_event(tx, self._guild_id, row)


def _details(night: League, channel_name: str, now: float) -> Details:
    """A night that is being played has no start. Discord ends an event at its end, unasked."""
    assert night.starts_at is not None
    is_playing = night.stage is Stage.PLAYING
    begins = min(now, night.starts_at) if is_playing else night.starts_at
    begins = night.rounds[0].began_at if night.rounds else begins
    planned = begins + night.length * (night.round_seconds + night.break_seconds)
    ends_at = min(max(planned, now + 2 * _LOOKS_EVERY), planned + _LONGEST_OVERRUN)
    return Details(
        name=event_name(night),
        description=event_description(night),
        location=clipped(f"#{channel_name}", _LONGEST_LOCATION),
        starts_at=None if is_playing else night.starts_at,
        ends_at=ceil(ends_at / _ENDS_ON_THE) * _ENDS_ON_THE,
    )


def _has_begun_too_soon(event: Event, details: Details) -> bool:
    """Tell whether the night was put off for long after its event began, which cannot be undone."""
    delay = (details.starts_at or 0) - (event.details.starts_at or 0)
    return event.status is EventStatus.ACTIVE and delay > CHECK_IN_LASTS


def _has_lapsed(row: NightEvent, now: float) -> bool:
    return row.shown is not None and msgspec.json.decode(row.shown, type=Details).ends_at <= now


def _encoded(details: Details) -> str:
    return msgspec.json.encode(details).decode()


@contextmanager
def _unless_declined(guild_id: int) -> Iterator[None]:
    """The night goes on without its event, and nobody need be told."""
    try:
        yield
    except Declined as error:
        log.info("An event of server %d cannot be kept up (%s).", guild_id, error)
