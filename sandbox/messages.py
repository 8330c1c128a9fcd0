"""A message and its parts, as a test reads them."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from sandbox.errors import Json
from sandbox.places import Channel, Thread, User, guild_of

if TYPE_CHECKING:
    from sandbox.interactions import Interaction

SUPPRESS_EMBEDS = 4
HAS_THREAD = 32
EPHEMERAL = 64
LOADING = 128
SILENT = 4096
COMPONENTS_V2 = 32768

ROW, BUTTON, STRING_SELECT, TEXT_INPUT, LABEL, CHECKBOX_GROUP = 1, 2, 3, 4, 18, 22
USER_SELECT, ROLE_SELECT, CHANNEL_SELECT = 5, 6, 8
SELECTS = (STRING_SELECT, USER_SELECT, ROLE_SELECT, CHANNEL_SELECT)
LINK_STYLE = 5


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: str | None
    url: str | None
    style: int
    disabled: bool
    emoji: str | None


@dataclass(frozen=True)
class Option:
    label: str
    value: str
    default: bool


@dataclass(frozen=True)
class Select:
    custom_id: str
    placeholder: str
    kind: int
    channel_types: tuple[int, ...]
    options: tuple[Option, ...]
    min_values: int
    max_values: int
    disabled: bool

    @property
    def of_users(self) -> bool:
        return self.kind == USER_SELECT


@dataclass(frozen=True)
class Attachment:
    id: int
    filename: str
    description: str | None
    url: str
    data: bytes = field(repr=False)


@dataclass(eq=False, repr=False, kw_only=True)
class Message:
    """A message as it is now: edits show in it. `snapshot()` keeps it as it was."""

    id: int
    channel: Channel
    author: User
    created_at: float
    content: str = ""
    embeds: tuple[Json, ...] = ()
    rows: tuple[Json, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    flags: int = 0
    nonce: str | None = None
    reply_to: int | None = None
    interaction: Interaction | None = None
    mentioned: frozenset[User] = frozenset()
    notified: frozenset[User] = frozenset()
    thread: Thread | None = None
    pinned: bool = False
    edits: int = 0
    edited_at: float | None = None
    deleted: bool = False
    is_snapshot: bool = False

    @property
    def ephemeral(self) -> bool:
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self) -> bool:
        return bool(self.flags & LOADING)

    @property
    def link(self) -> str:
        guild = guild_of(self.channel)
        place = guild.id if guild else "@me"
        return f"https://discord.com/channels/{place}/{self.channel.id}/{self.id}"

    @property
    def components(self) -> list[Json]:
        return [component for row in self.rows for component in row["components"]]

    @property
    def buttons(self) -> list[Button]:
        return [
            Button(
                label=button.get("label") or "",
                custom_id=button.get("custom_id"),
                url=button.get("url"),
                style=button["style"],
                disabled=bool(button.get("disabled")),
                emoji=(button.get("emoji") or {}).get("name"),
            )
            for button in self.components
            if button["type"] == BUTTON
        ]

    @property
    def selects(self) -> list[Select]:
        return [
            Select(
                custom_id=select["custom_id"],
                placeholder=select.get("placeholder") or "",
                kind=select["type"],
                channel_types=tuple(select.get("channel_types") or ()),
                options=tuple(
                    Option(option["label"], option["value"], bool(option.get("default")))
                    for option in select.get("options", ())
                ),
                min_values=select.get("min_values", 1),
                max_values=select.get("max_values", 1),
                disabled=bool(select.get("disabled")),
            )
            for select in self.components
            if select["type"] != BUTTON
        ]

    @property
    def all_text(self) -> str:
        """Every string that a reader's client receives, hidden ones such as button ids too."""
        files = [(file.filename, file.description) for file in self.attachments]
        return f"{self.content}\n{json.dumps([self.embeds, self.rows, files], ensure_ascii=False)}"

    def shows_to(self, user: User) -> bool:
        if self.ephemeral and (self.interaction is None or self.interaction.user is not user):
            return False
        return self.channel.shows_to(user)

    def snapshot(self) -> Message:
        """Return a copy that later edits and deletion leave alone, like a stale client's."""
        return replace(self, is_snapshot=True)

    def __repr__(self) -> str:
        private = " (ephemeral)" if self.ephemeral else ""
        buttons = "".join(f" [{button.label}]" for button in self.buttons)
        return f"<{self.author} in {self.channel.name}{private}: {self.content!r}{buttons}>"
