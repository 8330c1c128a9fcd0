"""The result of a game: the record from which ratings and standings are computed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from bot.values.parts import Part
from bot.values.scoring import Totals, merits
from bot.values.variants import VARIANTS
from engine.moves import Seat

RESIGNED = "resigned"
"""The count in the `stats` of everybody on a side that resigned."""
THERE = "there"
"""In the `stats` of one who came or went: 1 if they had the seat at the end, and else 0."""


class Kind(StrEnum):
    RATED = auto()
    PRACTICE = auto()
    """The game began with computer players."""
    CASUAL = auto()
    CHALLENGE = auto()
    """Two members played the same deals apart. They count as seats 0 and 1."""

    @property
    def is_rated(self) -> bool:
        return self in (Kind.RATED, Kind.CHALLENGE)


class Role(StrEnum):
    """How a member took part in a game."""

    PLAYED = auto()
    LEFT = auto()
    """They left, kept timing out, or let the stand-in play much of the game."""
    STRANDED = auto()
    """Their partner went while their side was not behind, so they can gain but not lose."""
    REMOVED = auto()
    SUBSTITUTE = auto()


class Place(NamedTuple):
    """Where a table was: its channel, and its thread or else that channel again."""

    channel_id: int
    room_id: int


@dataclass(frozen=True, slots=True)
class Entry:
    """One member's part in a result.

    `side` is the lowest seat of their side. `place` and `has_won` are as they count, with leavers
    last. `presence` is the share of their seat's moves that no computer made.
    """

    user_id: int
    seat: Seat
    side: Seat
    role: Role
    place: int
    has_won: bool
    presence: float = 1.0
    stats: dict[str, int] = field(default_factory=dict)

    @property
    def has_resigned(self) -> bool:
        return RESIGNED in self.stats

    @property
    def part(self) -> Part:
        # Older entries do not say, so their role has to.
        was_there = bool(self.stats.get(THERE, self.role not in (Role.LEFT, Role.REMOVED)))
        return Part(
            user_id=self.user_id,
            seat=self.seat,
            place=self.place,
            has_won=self.has_won,
            has_left=self.role is Role.LEFT,
            has_resigned=self.has_resigned and was_there,
            is_substitute=self.role is Role.SUBSTITUTE,
            was_there=was_there,
        )

    @property
    def balance(self) -> int:
        """1 for a win, 0 for a shared first place, and otherwise -1."""
        return 1 if self.has_won else 0 if self.place == 1 else -1


@dataclass(frozen=True, slots=True)
class Result:
    """`scores` are the totals by seat. A game is arranged if the bot seated it, as in a league.

    `game` is the key of a `Variant`. For a challenge, `table_id` is its number.
    """

    table_id: int
    guild_id: int
    number: int
    season: int
    game: str
    kind: Kind
    ended_at: float
    scores: Totals
    deals: int
    is_finished: bool
    is_arranged: bool
    is_void: bool
    entries: tuple[Entry, ...]
    is_club_night: bool = False
    """It was arranged, and played at a live pace."""

    @property
    def starters(self) -> list[Entry]:
        """The members to whom the first cards were dealt."""
        return [entry for entry in self.entries if entry.role is not Role.SUBSTITUTE]

    @property
    def counting(self) -> list[Entry]:
        """The members for whom this is a game played. Of an unfinished one, those who gave up."""
        return [
            entry
            for entry in self.entries
            if entry.role in (Role.PLAYED, Role.STRANDED, Role.LEFT)
            and (self.is_finished or entry.role is Role.LEFT or entry.has_resigned)
        ]

    @property
    def merits(self) -> Totals:
        """The scores as they rank, with the sides that resigned last."""
        resigned = {entry.side for entry in self.entries if entry.has_resigned}
        if not resigned:
            return self.scores
        return merits(
            self.scores, [seat for side in self.sides if min(side) in resigned for seat in side]
        )

    @property
    def sides(self) -> Sequence[tuple[Seat, ...]]:
        if self.kind is Kind.CHALLENGE:
            return (0,), (1,)
        return VARIANTS[self.game].game.sides(len(self.scores))

    def entry(self, user_id: int) -> Entry | None:
        return next((entry for entry in self.entries if entry.user_id == user_id), None)
