"""Leagues: rounds of ordinary tables, which the bot seats, times and scores."""
