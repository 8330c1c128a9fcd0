"""What only one player may know of their own doings at a table.

These are stored as JSON. A new field needs a default, and a released one keeps its name.
"""

from enum import StrEnum, auto

from msgspec import Struct


class Call(StrEnum):
    """Why a player is sent a notifying message."""

    TURN = auto()
    REMINDER = auto()


class Choice(Struct, frozen=True):
    """A move, and the question that it answers: a seat's prompt number in a deal."""

    deal: int
    prompt: int
    move: str


class Wish(Struct, frozen=True):
    """A move decided before its turn has come."""

    deal: int
    stage: str
    move: str


class Summons(Struct, frozen=True):
    """A mention that waits in the table's outbox under `number`. The clock stops at `since`."""

    number: int
    since: float


class Desk(Struct, kw_only=True):
    focus: int = 1
    """The deal that their hand shows."""
    pondering: Choice | None = None
    """A grave move that waits for them to confirm it."""
    wishes: list[Wish] = []
    moves_seen: dict[int, int] = {}
    """For each live deal, how many moves it had when they last made one by hand."""
    own_moves: dict[int, int] = {}
    """For each deal, a bit for each prompt that they answered themselves, by hand or ahead."""
    deals_seen: int = 0
    is_new_to_game: bool = False
    call: Call | None = None
    """A call that is due and has not gone out."""
    calls_made: int = 0
    also_waiting: list[int] = []
    """Other tables that the last call spoke for."""
    was_called: bool = False
    """A call has spoken for this turn. One that follows their own move gets none."""
    was_reminded: bool = False
    was_mentioned: bool = False
    summons: Summons | None = None
    process: str | None = None
    """The bot process that took their last click, and so holds its token."""
