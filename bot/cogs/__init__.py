"""Slash commands and clicks: parse, call one service, answer.

Every subclass of `bot.cogs.base.Cog` in a module of this package is loaded at start-up.
"""
