"""Answering an interaction, always within Discord's three seconds."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import discord

from bot.delivery import forms, payloads
from bot.delivery.sender import Declined, requesting
from bot.present import refusals
from bot.present.form import Form
from bot.present.post import Post
from bot.values.language import language_of
from bot.values.member import Person
from bot.values.server import Server
from bot.work.worker import TryLater

_DEFER_AFTER = 2.0


@dataclass(frozen=True, slots=True)
class Shown:
    """A message that an interaction's token can edit, for a quarter of an hour and for free."""

    interaction: discord.Interaction
    message_id: int
    is_private: bool
    is_followup: bool

    async def edit(self, post: Post) -> None:
        interaction = self.interaction
        async with requesting():
            if self.is_followup:
                edit = partial(interaction.followup.edit_message, self.message_id)
                await payloads.edit(interaction.client, edit, post)
            else:
                await payloads.edit(interaction.client, interaction.edit_original_response, post)

    async def delete(self) -> None:
        with suppress(Declined):
            async with requesting():
                if self.is_followup:
                    await self.interaction.followup.delete_message(self.message_id)
                else:
                    await self.interaction.delete_original_response()

    async def send_below(self, post: Post) -> "Shown":
        """Send a further message that is as private as this one."""
        return await _follow_up(self.interaction, post, is_private=self.is_private)


class Reply:
    """If no answer has been given after two seconds, Discord is told that one is coming.

    The methods raise `Declined` or `TryLater` if the answer cannot be delivered.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        user = interaction.user
        self.person = Person(user.id, user.display_name, language_of(interaction.locale.value))
        self.is_double_tap = False
        """The member clicked this same message a moment ago."""
        self._server = _server_of(interaction)
        self._lock = asyncio.Lock()
        self._is_thinking = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER, self._defer_soon)
        interaction.extras["reply"] = self

    @classmethod
    def to(cls, interaction: discord.Interaction) -> Self:
        reply: Self = interaction.extras.get("reply") or cls(interaction)
        return reply

    @property
    def server(self) -> Server:
        """The server that this is about, with its settings as they were on arrival."""
        assert self._server is not None
        return self._server

    @server.setter
    def server(self, server: Server) -> None:
        self._server = server

    @property
    def has_server(self) -> bool:
        """In a DM, there is none until `own_server.require_server` has found one."""
        return self._server is not None

    @property
    def channel_id(self) -> int:
        assert self.interaction.channel_id is not None
        return self.interaction.channel_id

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        data: Mapping[str, Any] = self.interaction.data or {}
        return list(data.get("values", ()))

    @property
    def answers(self) -> dict[str, list[str]]:
        """What was chosen in each field of a form."""
        return forms.answers_in(self.interaction.data or {})

    @property
    def chosen_members(self) -> dict[int, str]:
        """Who was chosen in a menu of members, with the names that the server shows."""
        data: Mapping[str, Any] = self.interaction.data or {}
        resolved = data.get("resolved", {})

        def name(id: str) -> str:
            user, member = resolved["users"][id], resolved.get("members", {}).get(id, {})
            return str(member.get("nick") or user.get("global_name") or user["username"])

        return {int(id): name(id) for id in self.values}

    @property
    def has_chosen_a_bot(self) -> bool:
        data: Mapping[str, Any] = self.interaction.data or {}
        return any(data["resolved"]["users"][id].get("bot") for id in self.values)

    @property
    def is_in_dm(self) -> bool:
        """Whether this came from the member's DMs with the bot, and not those with anybody else."""
        return self.interaction.guild_id is None and not self.interaction.context.private_channel

    @property
    def is_on_private_message(self) -> bool:
        """Whether this is a click on a message that nobody else can see."""
        message = self.interaction.message
        return message is not None and (message.flags.ephemeral or self.is_in_dm)

    def is_on_message_before(self, time: float) -> bool:
        """Tell whether this is a click on a message that was last drawn before a time."""
        message = self.interaction.message
        return message is not None and (message.edited_at or message.created_at).timestamp() < time

    async def private(self, post: Post) -> Shown:
        """Answer, or add to the answer, with a new message that only this member sees."""
        return await self._send(post, is_private=True)

    async def public(self, post: Post) -> Shown:
        """Answer with a new message in the channel. After a delay it can only be private."""
        return await self._send(post, is_private=False)

    async def update(self, post: Post) -> Shown:
        """Answer a click by redrawing its message, or privately if that can no longer be done."""
        try:
            return await self._update(post)
        except Declined as error:
            if not error.is_uneditable:
                raise
        return await self.private(post)

    async def _update(self, post: Post) -> Shown:
        message = self.interaction.message
        assert message is not None
        shown = Shown(self.interaction, message.id, message.flags.ephemeral, is_followup=False)
        async with self._lock:
            self._timer.cancel()
            if self.interaction.response.is_done():
                await shown.edit(post)
            else:
                async with requesting():
                    await payloads.edit(
                        self.interaction.client, self.interaction.response.edit_message, post
                    )
        return shown

    async def form(self, form: Form) -> None:
        """Answer with a form. Discord takes one only as the first answer."""
        async with self._lock, requesting():
            self._timer.cancel()
            if not self.interaction.response.is_done():
                await self.interaction.response.send_modal(forms.modal_of(form))
                return
        await self.private(refusals.too_late_for_form())

    async def dismiss(self) -> None:
        """Answer a click by taking its message away, if that is a private one."""
        await self.acknowledge()
        if self.is_on_private_message:
            with suppress(Declined):
                async with requesting():
                    await self.interaction.delete_original_response()

    async def think(self) -> None:
        """Show at once that a private answer is on its way."""
        async with self._lock, requesting():
            self._timer.cancel()
            if not self.interaction.response.is_done():
                await self.interaction.response.defer(ephemeral=True, thinking=True)
                self._is_thinking = True

    async def acknowledge(self) -> None:
        """Answer a click, and leave its message as it is."""
        async with self._lock, requesting():
            self._timer.cancel()
            if not self.interaction.response.is_done():
                await self.interaction.response.defer()

    async def _send(self, post: Post, *, is_private: bool) -> Shown:
        interaction = self.interaction
        async with self._lock, requesting():
            self._timer.cancel()
            if self._is_thinking:
                message = await payloads.edit(
                    interaction.client, interaction.edit_original_response, post
                )
                self._is_thinking = False
                return Shown(interaction, message.id, is_private=True, is_followup=False)
            if interaction.response.is_done():
                return await _follow_up(interaction, post, is_private=is_private)
            sent = await payloads.send(
                interaction.client, interaction.response.send_message, post, ephemeral=is_private
            )
        assert sent.message_id is not None
        return Shown(interaction, sent.message_id, is_private, is_followup=False)

    def _defer_soon(self) -> None:
        self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        with suppress(Declined, TryLater):
            await (self.think() if self.interaction.message is None else self.acknowledge())


def _server_of(interaction: discord.Interaction) -> Server | None:
    if interaction.guild_id is None:
        return None
    name = interaction.guild.name if interaction.guild else ""
    locale = interaction.guild_locale.value if interaction.guild_locale else "en"
    return Server(interaction.guild_id, name, language_of(locale))


async def _follow_up(interaction: discord.Interaction, post: Post, *, is_private: bool) -> Shown:
    async with requesting():
        send = partial(interaction.followup.send, wait=True)
        message = await payloads.send(interaction.client, send, post, ephemeral=is_private)
    assert message is not None
    return Shown(interaction, message.id, is_private, is_followup=True)
