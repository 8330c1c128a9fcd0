"""A member: who they are, and what they have chosen for all their tables."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from bot.values.clock import Span


class Person(NamedTuple):
    """Somebody as an interaction shows them."""

    id: int
    name: str
    language: str = "en"


class Night(Struct, frozen=True):
    """When somebody sleeps, in minutes after their own midnight."""

    zone: str
    begins: int
    ends: int


class Preferences(Struct, kw_only=True):
    """Stored as JSON. A new field needs a default, and a released one keeps its name."""

    zone: str | None = None
    sleep: tuple[int, int] | None = (23 * 60, 8 * 60)
    holidays: list[Span] = []
    hands_by_dm: bool = True
    plays_forced_moves: bool = False
    standing_answers: set[str] = set()
    cards_in_words: bool = False
    four_colours: bool = False
    confirms_moves: bool = False
    tips: bool | None = None
    """`None` is for tips in their first games only."""

    def wants_tips(self, *, is_new_to_game: bool) -> bool:
        return is_new_to_game if self.tips is None else self.tips

    @property
    def night(self) -> Night | None:
        """Without a zone there is no knowing when it is night."""
        return Night(self.zone, *self.sleep) if self.zone and self.sleep else None

    def holiday_until(self, now: float) -> float | None:
        return next((end for start, end in self.holidays if start <= now < end), None)


@dataclass(slots=True)
class Member:
    id: int
    language: str = "en"
    preferences: Preferences = field(default_factory=Preferences)
