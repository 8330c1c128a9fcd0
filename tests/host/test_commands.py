"""What the bot asks of Discord when it starts."""

import discord
from discord.http import Route

from bot.store import notes
from tests.e2e.club import open_club


async def test_commands_are_synced_only_when_they_differ_and_no_intent_is_privileged(database_url):
    async with open_club(database_url) as club:
        assert club.bot.intents == discord.Intents(guilds=True)
        names = set(club.sandbox.commands)
        await club.restart()
        assert club.sandbox.command_syncs == 1

        async with club.database.transaction() as tx:
            notes.put(tx, f"commands of {club.sandbox.bot.id}", "those of an earlier release")
        await club.restart()
        assert club.sandbox.command_syncs == 2

        lose_them = Route("PUT", f"/applications/{club.sandbox.bot.id}/commands")
        await club.bot.http.request(lose_them, json=[])
        await club.restart()
        assert set(club.sandbox.commands) == names
