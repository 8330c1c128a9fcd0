"""The record of what the bot asked for and what people could see."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from sandbox.messages import Message
from sandbox.places import User

if TYPE_CHECKING:
    from sandbox.interactions import Interaction


@dataclass(eq=False)
class Request:
    """One HTTP call by the bot. `route` is like "POST /channels/{channel_id}/messages"."""

    route: str
    params: dict[str, str]
    query: dict[str, str] = field(repr=False)
    body: Any
    files: dict[int, tuple[str, bytes]] = field(repr=False)
    at: float = field(repr=False)
    status: int | None = None
    code: int | None = None

    def id(self, name: str) -> int:
        """Return an id from the path, such as `request.id("channel")`."""
        return int(self.params[f"{name}_id"])

    @property
    def by_token(self) -> bool:
        """Whether an interaction's token authorises it, which frees it of the global limit."""
        return "interaction_token" in self.params or "webhook_token" in self.params


@dataclass(frozen=True)
class Version:
    """A message as it was after being sent or edited, and the people who could then see it."""

    message: Message
    seen_by: frozenset[User]


@dataclass
class Counts:
    """Totals of the bot's requests, which are kept even when the journal is not."""

    counted_calls: int = 0
    token_calls: int = 0
    global_429s: int = 0
    other_429s: int = 0
    invalid_requests: int = 0
    by_route: Counter[str] = field(default_factory=Counter)


@dataclass
class Journal:
    enabled: bool
    requests: list[Request] = field(default_factory=list)
    versions: list[Version] = field(default_factory=list)
    unanswered: list[Interaction] = field(default_factory=list)

    @property
    def errors(self) -> list[Request]:
        return [request for request in self.requests if (request.status or 0) >= 400]

    def shown_to(self, user: User) -> list[Message]:
        """Return every version of every message that a user could have read."""
        return [version.message for version in self.versions if user in version.seen_by]
