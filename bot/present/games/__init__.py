"""One presenter a game, each the `PRESENTER` of the module or package named by the game's key."""

import importlib
from functools import cache
from typing import Any

from bot.present.presenter import Presenter
from engine.game import Game


@cache
def presenter_of(game: Game[Any]) -> Presenter[Any]:
    presenter: Presenter[Any] = importlib.import_module(f"{__name__}.{game.key}").PRESENTER
    return presenter
