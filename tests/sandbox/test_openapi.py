"""The check against Discord's OpenAPI file takes what discord.py sends, and can fail."""

import io

import discord
import pytest

from sandbox import SandboxFault
from tests import openapi


async def test_what_discord_py_sends_is_valid(club):
    club.sandbox.before_request.append(openapi.validator())
    await club.bot.tree.sync()
    message = (await club.ann.command(club.channel, "counter")).message
    await club.ann.click(message, "Add")
    await club.ann.click(message, "Note")
    await club.ann.autocomplete(club.channel, "shop order", "fruit")
    waiting, interaction = await club.manual()
    await interaction.response.defer(ephemeral=True)
    await interaction.edit_original_response(content="Edited")
    await interaction.followup.send("More", embed=discord.Embed(title="Title"))
    await waiting
    only_bob = discord.AllowedMentions(users=[discord.Object(club.bob.id)])
    file = discord.File(io.BytesIO(b"a"), "a.txt")
    sent = await club.room.send("Hello", file=file, allowed_mentions=only_bob)
    await (await sent.reply("Reply")).edit(content="Edited")
    await (await sent.create_thread(name="Public")).edit(archived=True)
    await club.room.create_thread(name="Private")
    await club.bot.create_dm(discord.Object(club.bob.id))
    assert club.sandbox.journal.errors == []


async def test_what_the_sandbox_overlooks_is_caught_even_after_its_valid_twin(club):
    club.sandbox.before_request.append(openapi.validator())
    await club.room.send(embed=discord.Embed(title="Colour", colour=0xFFFFFF))
    with pytest.raises(discord.HTTPException):
        await club.room.send(embed=discord.Embed(title="Colour", colour=0x1000000))
    with pytest.raises(SandboxFault, match=r"openapi.json, \$.embeds\[0\].color"):
        club.sandbox.raise_faults()
