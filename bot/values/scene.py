"""A table as one seat or a spectator sees it. This is all that a presenter is given."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.values.member import Preferences
from bot.values.player_state import PlayerState
from bot.values.table import Player, Table
from engine.cards import Cards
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
    has_ping_role: bool = False
    """The table is a lobby, and its server has a role that an opener may ping."""


class Extra(NamedTuple):
    """What a player has asked to see in their hand, until they answer this prompt of this deal."""

    deal: int
    prompt: int
    has_details: bool = False
    hint: str | None = None


class HandDetails(NamedTuple):
    missed: tuple[Told, ...]
    """What has happened in the deal since their last move."""
    barred: tuple[IllegalMove, ...]
    """Why each card that they cannot play now is not playable."""


@dataclass(frozen=True, slots=True)
class Hand:
    """A player's own scene. `view` is the deal in focus, if any is live."""

    scene: Scene
    player: Player
    player_state: PlayerState
    preferences: Preferences
    view: View[Any] | None = None
    prompt: int = 0
    spent: Cards = ()
    details: HandDetails | None = None
    hint: str | None = None
    redeals: int = 0
