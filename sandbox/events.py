"""A guild's scheduled events. Only those outside a voice channel or stage are modelled."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sandbox.places import User


class EventStatus(IntEnum):
    SCHEDULED = 1
    ACTIVE = 2
    COMPLETED = 3
    CANCELED = 4


@dataclass(eq=False, kw_only=True)
class ScheduledEvent:
    id: int
    creator: User
    name: str
    description: str | None = None
    location: str
    starts_at: float
    ends_at: float
    now: Callable[[], float] = field(repr=False)
    set_status: EventStatus = EventStatus.SCHEDULED

    @property
    def status(self) -> EventStatus:
        """It begins and ends by itself, on time."""
        if self.set_status >= EventStatus.COMPLETED:
            return self.set_status
        if self.now() >= self.ends_at:
            return EventStatus.COMPLETED
        return EventStatus.ACTIVE if self.now() >= self.starts_at else self.set_status

    @property
    def is_over(self) -> bool:
        return self.status >= EventStatus.COMPLETED
