"""Threads: starting, archiving, locking and who is in them."""

import discord
import pytest

from sandbox import Permission, Refused


@pytest.fixture
async def started(club):
    """A public thread, as the bot has it and as the sandbox does."""
    starter = await club.room.send("Start here")
    theirs = await starter.create_thread(name="Stall", auto_archive_duration=60)
    return theirs, club.channel.messages[0].thread


async def test_a_message_starts_one_thread_which_takes_its_id(club, started):
    theirs, thread = started
    assert theirs.id == thread.id == club.channel.messages[0].id
    with pytest.raises(discord.HTTPException, match="160004"):
        await club.room.get_partial_message(thread.id).create_thread(name="Again")


async def test_an_idle_thread_takes_no_edit_or_command_until_a_send(club, started):
    theirs, thread = started
    sent = await theirs.send("Hello")
    club.clock.skip(3600)
    with pytest.raises(discord.HTTPException, match="50083"):
        await sent.edit(content="Refused")
    with pytest.raises(Refused, match="archived"):
        await club.ann.command(thread, "counter")
    await theirs.send("Wake up")
    await sent.edit(content="Taken")
    assert (thread.archived, thread.messages[0].content) == (False, "Taken")


async def test_a_locked_thread_needs_manage_threads(club, started):
    theirs, thread = started
    club.sandbox.archive(thread, locked=True)
    with pytest.raises(discord.HTTPException, match="50083"):
        await theirs.send("Refused")
    with pytest.raises(Refused, match="locked"):
        club.bob.say(thread, "Refused")
    club.sandbox.grant(club.channel, Permission.MANAGE_THREADS)
    await theirs.edit(name="Open again", archived=False, locked=False)
    club.bob.say(thread, "Hello")
    assert (thread.name, club.bob in thread.members) == ("Open again", True)


async def test_a_private_thread_shows_to_its_members_and_moderators(club):
    theirs = await club.room.create_thread(name="Back room")
    await theirs.send("Psst")
    [thread] = club.channel.threads
    assert (len(club.ann.sees(thread)), len(club.bob.sees(thread))) == (1, 0)
    await theirs.add_user(discord.Object(club.bob.id))
    assert len(club.bob.sees(thread)) == 1


async def test_a_guild_holds_only_so_many_active_threads(club, started):
    club.sandbox.thread_cap = 1
    with pytest.raises(discord.HTTPException, match="160006"):
        await club.room.create_thread(name="One too many")
    await started[0].edit(archived=True)
    await club.room.create_thread(name="Room now")
    for reopen in (started[0].send("Wake up"), started[0].edit(archived=False)):
        with pytest.raises(discord.HTTPException, match="160006"):
            await reopen


async def test_a_new_name_is_no_activity_and_a_new_duration_is(club, started):
    theirs, thread = started
    club.clock.skip(3000)
    await theirs.edit(auto_archive_duration=60)
    club.clock.skip(3000)
    await theirs.edit(name="Renamed")
    assert not thread.archived
    club.clock.skip(600)
    assert thread.archived


async def test_a_lock_stops_updates_and_once_archived_deletions(club, started):
    theirs, thread = started
    first, second = await theirs.send("First"), await theirs.send("Second")
    waiting, interaction = await club.manual(thread)
    await interaction.response.send_message("Third")
    await waiting
    thread.locked = True
    with pytest.raises(discord.HTTPException, match="160005"):
        await interaction.edit_original_response(content="Refused")
    await first.delete()
    club.sandbox.archive(thread, locked=True)
    with pytest.raises(discord.HTTPException, match="160005"):
        await second.delete()


async def test_a_starter_says_that_it_has_a_thread_and_can_still_be_edited(club, started):
    starter = await club.room.fetch_message(started[1].id)
    assert starter.flags.has_thread
    assert (await starter.edit(content="Edited", suppress=True)).flags.suppress_embeds
