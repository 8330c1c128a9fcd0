"""Computer players and the coach. They get what one seat knows, and never the deal."""

from engine.players.knowledge import Knowledge
from engine.players.levels import LEVELS, choose

__all__ = ["LEVELS", "Knowledge", "choose"]
