"""An interaction: handing it to the bot, and waiting the three seconds for its answer."""

from __future__ import annotations

import asyncio
import secrets
from dataclasses import dataclass, field
from enum import IntEnum

from sandbox import payloads, threads
from sandbox.errors import Json, NoAnswer
from sandbox.limits import FILE_BYTES
from sandbox.messages import Message
from sandbox.modals import modal_inputs
from sandbox.places import Channel, User, guild_of
from sandbox.world import World

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL_SUBMIT = 5


class Callback(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7
    AUTOCOMPLETE = 8
    MODAL = 9


@dataclass(frozen=True)
class Modal:
    data: Json
    channel: Channel
    source: Message | None

    @property
    def title(self) -> str:
        return str(self.data["title"])

    @property
    def inputs(self) -> list[Json]:
        return modal_inputs(self.data)


@dataclass(eq=False, repr=False, kw_only=True)
class Interaction:
    """Something a member did, and what the bot has made of it so far."""

    world: World
    kind: Kind
    user: User
    channel: Channel
    label: str
    data: Json
    source: Message | None = None
    callback: Callback | None = None
    original: Message | None = None
    followups: list[Message] = field(default_factory=list)
    choices: list[Json] = field(default_factory=list)
    shown_modal: Modal | None = None

    def __post_init__(self) -> None:
        self.id = self.world.snowflake()
        self.created_at = self.world.now()
        # The id inside lets a forgotten token still be told from one that never was.
        self.token = f"{self.id}-{secrets.token_hex(12)}"
        self.decided = asyncio.Event()
        self._settled = asyncio.Event()

    @property
    def is_command(self) -> bool:
        return self.kind is Kind.COMMAND

    @property
    def settled(self) -> bool:
        """Whether the bot has answered and, if it deferred, has also made good on that."""
        return self._settled.is_set()

    def settle(self) -> None:
        self._settled.set()

    @property
    def message(self) -> Message:
        """The message that the answer made or updated."""
        if self.original is None:
            raise LookupError(f"{self} has no message.")
        return self.original

    @property
    def content(self) -> str:
        return self.message.content

    @property
    def modal(self) -> Modal:
        if self.shown_modal is None:
            raise LookupError(f"{self} opened no modal: {self.original}")
        return self.shown_modal

    async def finished(self, *, within: float = 5.0) -> Message:
        """Wait for what a deferred answer promised, and return that message."""
        # Not `until`: a crowd of members would all be woken by each change.
        try:
            async with asyncio.timeout(within):
                await self._settled.wait()
        except TimeoutError:
            self.world.raise_faults()
            raise TimeoutError(f"{self} is still deferred.\n{self.world.recap()}") from None
        if self.callback is Callback.DEFERRED_UPDATE and self.followups:
            return self.followups[0]
        return self.message

    async def run(self) -> Interaction:
        """Hand this to the bot and return once it has answered."""
        world = self.world
        self._forget_expired()
        threads.notice_idleness(world, self.channel)
        world.interactions[self.id] = self
        guild = guild_of(self.channel)
        reason = "the bot is offline"
        if world.gateway.dispatch("INTERACTION_CREATE", self._payload(), guild, intent=0):
            reason = "three seconds passed"
            try:
                async with asyncio.timeout(world.answer_timeout):
                    await self.decided.wait()
            except TimeoutError:
                self.decided.set()
        if self.callback is None:
            world.interactions.pop(self.id, None)
            if world.journal.enabled:
                world.journal.unanswered.append(self)
            world.changed()
            raise NoAnswer(
                "\n".join([f"No answer to {self}: {reason}.", *world.faults, world.recap()])
            )
        return self

    def _forget_expired(self) -> None:
        known = self.world.interactions
        while known and self.created_at - next(iter(known.values())).created_at > TOKEN_SECONDS:
            known.popitem(last=False)

    def _payload(self) -> Json:
        bot, guild = self.world.bot, guild_of(self.channel)
        # Where the bot is no member, its answers may do what anybody's message may.
        held = (
            guild.everyone.permissions
            if guild and bot not in guild.members
            else self.channel.permissions_of(bot)
        )
        payload: Json = {
            "id": str(self.id),
            "application_id": str(bot.id),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel_id": str(self.channel.id),
            "channel": payloads.channel(self.channel),
            "app_permissions": str(held.value),
            "locale": self.user.locale,
            "context": 0 if guild else 1,
            "authorizing_integration_owners": {"0": str(guild.id) if guild else "0"},
            "attachment_size_limit": FILE_BYTES,
            "entitlements": [],
        }
        if guild:
            payload["guild_id"] = str(guild.id)
            payload["guild"] = {"id": str(guild.id), "locale": guild.locale, "features": []}
            payload["guild_locale"] = guild.locale
            payload["member"] = payloads.member(guild, self.user, self.channel)
        else:
            payload["user"] = payloads.user(self.user)
        if self.source:
            payload["message"] = payloads.message(self.source)
        return payload

    def __repr__(self) -> str:
        return f"<{self.user}'s {self.label} in {self.channel.name}>"
