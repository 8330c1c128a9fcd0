"""The option `rules`, in which a preset, a server's own rules and house rules are typed."""

import discord
from discord.app_commands import Choice

from bot.present.post import MOST_IN_A_MENU
from bot.tables import typed_rules
from bot.tables.service import Tables
from engine.games import GAMES

_LONGEST_CHOICE = 100


async def suggest_rules(
    tables: Tables, interaction: discord.Interaction, typed: str, *more: str
) -> list[Choice[str]]:
    """Suggest rules of the game that the command names, and `more` if they fit."""
    if (game := GAMES.get(interaction.namespace.game)) is None:
        return []
    settings = (await tables.server(interaction.guild_id or 0)).settings
    texts = [text for text in more if typed.strip().lower() in text]
    texts += typed_rules.suggestions(game, typed, settings)
    return [Choice(name=t, value=t) for t in texts if len(t) <= _LONGEST_CHOICE][:MOST_IN_A_MENU]
