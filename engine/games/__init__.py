"""The registry of games. Each folder here that holds a `game.py` with a `GAME` is one."""

import importlib
import pkgutil
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from engine.errors import BadInput, quoted
from engine.game import Game
from engine.options import spelled


def _discover() -> dict[str, Game[Any]]:
    folders = sorted(module.name for module in pkgutil.iter_modules(__path__) if module.ispkg)
    games = (importlib.import_module(f"{__name__}.{folder}.game").GAME for folder in folders)
    return {game.key: game for game in games}


GAMES: Mapping[str, Game[Any]] = MappingProxyType(_discover())


def game_named(name: str) -> Game[Any]:
    """Return a game by its key or title, in any letter case."""
    for game in GAMES.values():
        if spelled(name) in (game.key, spelled(game.title)):
            return game
    raise BadInput(f"unknown game {quoted(name)}; the games are {', '.join(GAMES)}")
