"""Lobbies, moves, clocks and stand-ins: all that can happen at a table."""
