"""What a table announces. It is stored as facts, and worded when it is posted.

These are stored as JSON. A new field needs a default, and a released one keeps its name.
"""

from enum import StrEnum, auto

from msgspec import Struct, field

from bot.values.player_state import TurnNotice
from bot.values.remark import Remark
from engine.deal import Scores


class Happened(Struct, frozen=True, tag="happened"):
    """A move, by its index in `History.all_moves`, had consequences that may be worth telling."""

    deal: int
    move: int


class DealEnded(Struct, frozen=True, tag="deal_ended"):
    deal: int
    totals: Scores
    was_played_out: bool = False


class Mentioned(Struct, frozen=True, tag="summoned"):
    """A player who gets no DMs is mentioned at the table instead."""

    user_id: int
    notice: TurnNotice = field(name="call")
    other_tables: int = 0


class Invited(Struct, frozen=True, tag="invited"):
    user_ids: tuple[int, ...]
    unpinged: tuple[int, ...] = ()


class Replanned(Struct, frozen=True, tag="replanned"):
    """The opener has changed a lobby's rules, pace or size."""

    pinged: tuple[int, ...]


class Unfilled(Struct, frozen=True, tag="unfilled"):
    """These people are offered other ways to a game, by a mention at their lobby."""

    user_ids: tuple[int, ...]


class RolePinged(Struct, frozen=True, tag="role_pinged"):
    """A lobby's opener calls the server's role for players."""


class Topic(StrEnum):
    STARTED = auto()
    CLOSED = auto()
    TIMED_OUT = auto()
    STOOD_IN = auto()
    LEFT = auto()
    LEFT_SERVER = auto()
    REMOVED = auto()
    REMOVED_BY_ORGANISER = auto()
    CAME_BACK = auto()
    TOOK_OVER = auto()
    WOULD_ABANDON = auto()
    WOULD_PAUSE = auto()
    WOULD_RESIGN = auto()
    RESIGNED = auto()
    PAUSED = auto()
    RESUMED = auto()
    MOVED_HERE = auto()
    RESTORED = auto()


class TableNotice(Struct, frozen=True, tag="notice"):
    """Something that befell the table, or the player named."""

    topic: Topic
    user_id: int | None = None


News = (
    Happened
    | DealEnded
    | Mentioned
    | Invited
    | Replanned
    | Unfilled
    | RolePinged
    | Remark
    | TableNotice
)
