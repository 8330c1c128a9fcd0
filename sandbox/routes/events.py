"""Routes about a guild's scheduled events."""

from dataclasses import replace
from datetime import datetime

from sandbox import payloads
from sandbox.errors import ApiError, Json, NotModelled, invalid, require
from sandbox.events import EventStatus, ScheduledEvent
from sandbox.journal import Request
from sandbox.limits import check_text
from sandbox.permissions import Permission
from sandbox.places import Guild
from sandbox.routes.guilds import find_guild
from sandbox.world import World

_MOST_OPEN = 100
_EXTERNAL = 3
_GUILD_ONLY = 2
_START, _END = "scheduled_start_time", "scheduled_end_time"
_NEXT_STATUS = {
    EventStatus.SCHEDULED: (EventStatus.ACTIVE, EventStatus.CANCELED),
    EventStatus.ACTIVE: (EventStatus.COMPLETED,),
}


def get_all(world: World, request: Request) -> list[Json]:
    guild = find_guild(world, request)
    return [_payload(guild, event) for event in guild.events.values() if not event.is_over]


def create(world: World, request: Request) -> Json:
    guild, body = find_guild(world, request), request.body
    if Permission.CREATE_EVENTS not in guild.permissions_of(world.bot):
        raise ApiError(50013)
    _check_kind(body)
    for name in ("name", "privacy_level", "entity_type", "entity_metadata", _START, _END):
        require(body.get(name) is not None, name, "This field is required.")
    event = ScheduledEvent(
        id=world.snowflake(),
        creator=world.bot,
        now=lambda: world.now(),
        name="",
        location="",
        starts_at=0,
        ends_at=0,
    )
    event = _changed(world, event, body)
    if sum(not other.is_over for other in guild.events.values()) >= _MOST_OPEN:
        raise ApiError(30038)
    guild.events[event.id] = event
    world.changed()
    return _payload(guild, event)


def edit(world: World, request: Request) -> Json:
    guild, event = _own(world, request)
    body, was = request.body, event.status
    _check_kind(body)
    if event.is_over:
        raise ApiError(180000)
    require(_START not in body or was is EventStatus.SCHEDULED, _START, "The event has begun.")
    changed, status = _changed(world, event, body), body.get("status")
    require(status is None or status in _NEXT_STATUS[was], "status", "Not a valid transition.")
    changed.set_status = EventStatus(status or was)
    vars(event).update(vars(changed))
    world.changed()
    return _payload(guild, event)


def delete(world: World, request: Request) -> None:
    guild, event = _own(world, request)
    del guild.events[event.id]
    world.changed()


def _own(world: World, request: Request) -> tuple[Guild, ScheduledEvent]:
    """Return an event that the bot may change."""
    guild = find_guild(world, request)
    if (event := guild.events.get(request.id("guild_scheduled_event"))) is None:
        raise ApiError(10070)
    held = guild.permissions_of(world.bot)
    may_as_creator = event.creator is world.bot and Permission.CREATE_EVENTS in held
    if not may_as_creator and Permission.MANAGE_EVENTS not in held:
        raise ApiError(50013)
    return guild, event


def _check_kind(body: Json) -> None:
    if body.get("entity_type", _EXTERNAL) != _EXTERNAL:
        raise NotModelled("an event in a voice channel or on a stage")
    if body.get("recurrence_rule") or body.get("image"):
        raise NotModelled("an event that recurs, or has an image")
    require(body.get("channel_id") is None, "channel_id", "An external event has no channel.")
    require(body.get("privacy_level", _GUILD_ONLY) == _GUILD_ONLY, "privacy_level", "Not a choice.")


def _changed(world: World, event: ScheduledEvent, body: Json) -> ScheduledEvent:
    """Return a copy with what a request sets, so that a refused one changes nothing."""
    event = replace(event)
    if "name" in body:
        check_text(body["name"], "name", 100, least=1)
        event.name = body["name"]
    if "description" in body:
        check_text(body["description"], "description", 1000)
        event.description = body["description"]
    if "entity_metadata" in body:
        event.location = (body["entity_metadata"] or {}).get("location", "")
        check_text(event.location, "entity_metadata", 100, least=1)
    if _START in body:
        event.starts_at = _future(world, body, _START)
    if _END in body:
        event.ends_at = _future(world, body, _END)
    require(event.ends_at > event.starts_at, _END, "The end must come after the start.")
    return event


def _future(world: World, body: Json, field: str) -> float:
    try:
        moment = datetime.fromisoformat(body[field])
    except (TypeError, ValueError):
        raise invalid(field, "Not an ISO 8601 timestamp.") from None
    require(moment.tzinfo, field, "The timestamp has no offset.")
    require(moment.timestamp() > world.now(), field, "That is in the past.")
    return moment.timestamp()


def _payload(guild: Guild, event: ScheduledEvent) -> Json:
    return {
        "id": str(event.id),
        "guild_id": str(guild.id),
        "channel_id": None,
        "creator_id": str(event.creator.id),
        "creator": payloads.user(event.creator),
        "name": event.name,
        "description": event.description,
        _START: payloads.timestamp(event.starts_at),
        _END: payloads.timestamp(event.ends_at),
        "privacy_level": _GUILD_ONLY,
        "status": int(event.status),
        "entity_type": _EXTERNAL,
        "entity_id": None,
        "entity_metadata": {"location": event.location},
        "image": None,
        "recurrence_rule": None,
    }
