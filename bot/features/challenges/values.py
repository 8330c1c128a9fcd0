"""A challenge, and what a presenter is given of one.

The structs are stored as JSON. A new field needs a default, and a released one keeps its name.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, NamedTuple

from msgspec import Struct

from bot.values.clock import DAY
from bot.values.rating_change import RatingChange
from bot.values.variants import VARIANTS, Variant
from engine.deal import View
from engine.moves import Move

OPEN_FOR = 7 * DAY
"""How long a challenge waits to be accepted."""
TIME_TO_PLAY = 3 * DAY
"""What each has from its acceptance on."""
REMINDER_AHEAD = DAY

# The kinds of job. They are stored, so a released one keeps its name.
CHALLENGE_CLOCK = "challenge clock"
CHALLENGE_INVITATION = "challenge invitation"
CHALLENGE_NOTICE = "challenge notice"
CHALLENGE_REPLIES = "challenge replies"


class Status(StrEnum):
    OFFERED = auto()
    ACCEPTED = auto()
    DECIDED = auto()
    DECLINED = auto()
    LAPSED = auto()
    CALLED_OFF = auto()
    """It was withdrawn, or one of the two was barred."""


class Progress(StrEnum):
    PLAYING = auto()
    FINISHED = auto()
    GAVE_UP = auto()
    OUT_OF_TIME = auto()


class Side(Struct):
    user_id: int
    progress: Progress = Progress.PLAYING
    deadline: float | None = None
    """There is none until the challenge is accepted."""
    was_reminded: bool = False
    is_owed_notice: bool = False


class Place(NamedTuple):
    """A channel and, if it is a thread or a forum's post, the channel that has it."""

    channel_id: int
    parent_id: int | None = None


class Challenge(Struct, kw_only=True):
    id: int
    guild_id: int
    place: Place
    game: str
    """The key of a `Variant`."""
    sides: list[Side]
    """The challenger, and then whoever is named or has accepted."""
    opened_at: float
    lapses_at: float
    status: Status = Status.OFFERED
    is_for_anybody: bool = False
    is_ping_owed: bool = False
    accepted_at: float | None = None

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.game]

    @property
    def is_open(self) -> bool:
        return self.status in (Status.OFFERED, Status.ACCEPTED)

    @property
    def challenger(self) -> int:
        return self.sides[0].user_id

    @property
    def guest(self) -> int | None:
        """Who is named and has not accepted."""
        return None if self.is_for_anybody or self.accepted_at else self.sides[1].user_id

    @property
    def players(self) -> list[Side]:
        return self.sides if self.accepted_at else self.sides[:1]

    def player(self, user_id: int) -> Side | None:
        return next((side for side in self.players if side.user_id == user_id), None)

    def waits_for(self, user_id: int) -> bool:
        """Tell whether a member has deals to play."""
        side = self.player(user_id)
        return self.is_open and side is not None and side.progress is Progress.PLAYING


class ChallengeDecided(Struct, frozen=True, tag="challenge_decided"):
    """News for the server's outbox, as is `PlayerUnreached`."""

    challenge_id: int


class PlayerUnreached(Struct, frozen=True, tag="challenge_player_unreached"):
    """A notice that could not go by DM. `side` counts from 0."""

    challenge_id: int
    side: int


class Parting(NamedTuple):
    """The first decision in a deal that the two made differently. `trick` is none for a call."""

    view: View[Any]
    trick: int | None
    choices: tuple[tuple[Move, ...], tuple[Move, ...]]


class Compared(NamedTuple):
    """One deal. A margin is missing where it was not finished."""

    margins: tuple[float | None, float | None]
    parting: Parting | None


@dataclass(frozen=True, slots=True)
class Shown:
    """A challenge with its members' names. The rest is there only once it is decided."""

    challenge: Challenge
    names: Mapping[int, str]
    deals: tuple[Compared, ...] = ()
    totals: tuple[float, ...] = ()
    winner: int | None = None
    ratings: Mapping[int, RatingChange] | None = None
    """It leaves out those who hide from the boards."""
    is_void: bool = False
