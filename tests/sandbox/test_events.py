"""Scheduled events, as discord.py meets them."""

from datetime import UTC, datetime

import discord
import pytest

from sandbox import EventStatus, Permission
from tests import openapi


def at(club, seconds):
    return datetime.fromtimestamp(club.sandbox.now() + seconds, UTC)


async def create(club, **changes):
    fields = {
        "name": "Night",
        "start_time": at(club, 100),
        "end_time": at(club, 200),
        "location": "Here",
        "entity_type": discord.EntityType.external,
        "privacy_level": discord.PrivacyLevel.guild_only,
    }
    return await club.room.guild.create_scheduled_event(**fields | changes)


async def test_making_an_event_takes_create_events_and_changing_anothers_manage_events(club):
    club.sandbox.grant(club.guild, Permission.MANAGE_EVENTS)
    with pytest.raises(discord.Forbidden):
        await create(club)
    club.sandbox.revoke(club.guild, Permission.MANAGE_EVENTS)
    club.sandbox.grant(club.guild, Permission.CREATE_EVENTS)
    event = await create(club)

    await event.edit(name="Own")
    club.guild.events[event.id].creator = club.ann
    with pytest.raises(discord.Forbidden):
        await event.delete()


async def test_an_events_fields_and_number_are_limited(club):
    club.sandbox.grant(club.guild, Permission.CREATE_EVENTS)
    for bad in (
        {"name": "x" * 101},
        {"location": "x" * 101},
        {"description": "x" * 1001},
        {"start_time": at(club, -1)},
        {"end_time": at(club, 50)},
    ):
        with pytest.raises(discord.HTTPException, match="50035"):
            await create(club, **bad)
    events = [await create(club) for _ in range(100)]
    with pytest.raises(discord.HTTPException, match="30038"):
        await create(club)
    await events[0].cancel()
    await create(club)


async def test_an_events_status_goes_one_way(club):
    if openapi.available():
        club.sandbox.before_request.append(openapi.validator())
    club.sandbox.grant(club.guild, Permission.CREATE_EVENTS)
    event = await create(club)
    with pytest.raises(discord.HTTPException, match="50035"):
        await event.edit(status=discord.EventStatus.completed)

    event = await event.start()
    for bad in ({"status": discord.EventStatus.cancelled}, {"start_time": at(club, 150)}):
        with pytest.raises(discord.HTTPException, match="50035"):
            await event.edit(**bad)
    await event.end()

    assert club.guild.events[event.id].status is EventStatus.COMPLETED
    assert await club.room.guild.fetch_scheduled_events() == []
    with pytest.raises(discord.HTTPException, match="180000"):
        await event.edit(name="Again")
