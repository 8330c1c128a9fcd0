"""Guilds without the bot, members' private threads, voice channels and forums."""

import asyncio

import discord
import pytest

from sandbox import Permission, Refused


async def test_a_guild_without_the_bot_sends_its_commands_and_takes_no_message(club):
    guild = club.sandbox.add_guild("Elsewhere", has_bot=False)
    channel = club.sandbox.add_channel(guild, "chat")
    club.sandbox.join(guild, club.ann)

    waiting, interaction = await club.manual(channel)
    await interaction.response.send_message("Here")

    assert (await waiting).content == "Here"
    assert interaction.app_permissions.send_messages
    assert club.bot.get_guild(guild.id) is None
    with pytest.raises(discord.Forbidden, match="50001"):
        await interaction.channel.send("Unasked")


async def test_a_mention_lets_the_bot_into_a_private_thread_and_a_command_does_not(club):
    thread = club.ann.start_thread(club.channel, "Ours", private=True)
    waiting, interaction = await club.manual(thread)
    await interaction.response.send_message("Here")
    await waiting
    assert club.bot.get_channel(thread.id) is None
    with pytest.raises(discord.Forbidden, match="50001"):
        await interaction.channel.send("Unasked")

    joined = asyncio.ensure_future(club.bot.wait_for("thread_join", timeout=5))
    club.ann.say(thread, club.sandbox.bot.mention)
    await (await joined).send("Thank you")

    removed = asyncio.ensure_future(club.bot.wait_for("thread_remove", timeout=5))
    club.sandbox.remove_from_thread(thread, club.sandbox.bot)
    with pytest.raises(discord.Forbidden, match="50001"):
        await (await removed).send("Still here?")


async def test_a_voice_channel_has_no_threads_and_its_chat_takes_connect(club):
    voice = club.sandbox.add_voice_channel(club.guild, "Lounge")
    theirs = await club.bot.wait_for("guild_channel_create", timeout=5)
    assert isinstance(theirs, discord.VoiceChannel)
    sent = await theirs.send("Hello")

    with pytest.raises(discord.HTTPException, match="50024"):
        await sent.create_thread(name="No")
    club.sandbox.revoke(voice, Permission.CONNECT)
    with pytest.raises(discord.Forbidden, match="50001"):
        await theirs.send("Hello?")


async def test_a_forum_takes_messages_and_commands_only_in_its_posts(club):
    forum = club.sandbox.add_forum(club.guild, "ideas")
    post = club.ann.start_thread(forum, "Pears")
    theirs = await club.bot.wait_for("thread_create", timeout=5)
    assert isinstance(theirs.parent, discord.ForumChannel)

    await theirs.send("Hello")

    assert post.messages[0].content == "Hello"
    with pytest.raises(discord.HTTPException, match="50008"):
        await club.bot.get_partial_messageable(forum.id).send("Hello")
    with pytest.raises(Refused):
        await club.ann.command(forum, "manual")
