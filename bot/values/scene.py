"""A table as one seat or a spectator sees it. This is all that a presenter is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.values.member import Preferences
from bot.values.player_state import PlayerState
from bot.values.table import Player, Table
from engine.deal import Scores, View
from engine.errors import IllegalMove
from engine.events import Event


class Told(NamedTuple):
    """An event, with the view from just after the move that caused it."""

    event: Event
    view: View[Any]


@dataclass(frozen=True, slots=True)
class Scene:
    """`views` holds the live deals and `scores` the finished ones, each by its number."""

    table: Table
    server_name: str
    totals: Scores
    places: tuple[int, ...]
    scores: Mapping[int, Scores]
    views: Mapping[int, View[Any]]
    last: View[Any] | None


@dataclass(frozen=True, slots=True)
class Hand:
    """A player's own scene. `view` is the deal in focus, if any is live."""

    scene: Scene
    player: Player
    player_state: PlayerState
    preferences: Preferences
    last_trick: tuple[Told, ...]
    """How the deal that ended last did so, if they have not moved since."""
    view: View[Any] | None = None
    prompt: int = 0
    missed: tuple[Told, ...] = ()
    """What has happened in that deal since their last move, where it is worth telling."""
    barred: tuple[IllegalMove, ...] = ()
    """Why each card that they cannot play now is not playable."""
