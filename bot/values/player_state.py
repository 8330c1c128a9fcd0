"""What only one player may know of their own doings at a table.

These are stored as JSON. A new field needs a default, and a released one keeps its name.
"""

from enum import StrEnum, auto

from msgspec import Struct, field

from bot.values.clock import MINUTE
from bot.values.remark import Remark

_STAYS_AFTER_ACTING = 3 * MINUTE


class TurnNotice(StrEnum):
    """Why a player is sent a notifying message."""

    TURN = auto()
    REMINDER = auto()


class Alert(StrEnum):
    """Why a player at a slow table is sent a notifying DM that is not about their turn."""

    GAME_OVER = auto()
    SEAT_LOST = auto()
    WOULD_PAUSE = auto()
    WOULD_ABANDON = auto()
    WOULD_RESIGN = auto()

    @property
    def is_final(self) -> bool:
        """It ends the player's game, so that no earlier alert matters."""
        return self in (Alert.GAME_OVER, Alert.SEAT_LOST)


class Choice(Struct, frozen=True):
    """A move, and the question that it answers: a seat's prompt number in a deal."""

    deal: int
    prompt: int
    move: str


class QueuedMove(Struct, frozen=True):
    """A move decided before its turn has come."""

    deal: int
    stage: str
    move: str


class LastMove(Struct, frozen=True):
    deal: int
    move: str
    made_at: float


class PendingMention(Struct, frozen=True):
    """A mention that waits in the table's outbox under `number`. The clock stops at `since`."""

    number: int
    since: float


class PlayerState(Struct, kw_only=True):
    focus: int = 1
    """The deal that their hand shows."""
    unconfirmed: Choice | None = field(default=None, name="pondering")
    """A move that waits for them to confirm it."""
    queued_moves: list[QueuedMove] = field(default_factory=list, name="wishes")
    last_move: LastMove | None = None
    """The last that they made by hand."""
    moves_seen: dict[int, int] = {}
    """For each live deal, how long its `all_moves` were when they last made one by hand."""
    own_moves: dict[int, int] = {}
    """For each deal, a bit for each prompt that they answered themselves, by hand or ahead."""
    deals_seen: int = 0
    is_new_to_game: bool = False
    """This is one of their first games of its kind, so they get tips."""
    notice: TurnNotice | None = field(default=None, name="call")
    """A notice that is due and has not been sent."""
    notices_sent: int = field(default=0, name="calls_made")
    also_waiting: list[int] = []
    """The other tables that the last notice covered."""
    was_notified: bool = field(default=False, name="was_called")
    """A notice was sent for this turn. A turn that follows their own move gets none."""
    was_reminded: bool = False
    was_mentioned: bool = False
    pending_mention: PendingMention | None = field(default=None, name="summons")
    process: str | None = None
    """The bot process that took their last click, and so holds its token."""
    acted_at: float = 0
    """When they last moved or voted by hand, at a slow table."""
    alerts: list[Alert] = []
    """Those that are due and have not been sent."""
    asked_at: dict[Alert, float] = {}
    """When each kind of request of theirs last alerted the others."""
    heard: Remark | None = None
    """The latest remark since their last move."""

    @property
    def watches_until(self) -> float:
        """Until when they are taken to be looking at their hand, and need no notifying."""
        return self.acted_at + _STAYS_AFTER_ACTING

    def drop_queued_moves(self, deal: int) -> None:
        self.queued_moves = [queued for queued in self.queued_moves if queued.deal != deal]
