"""A tiny discord.py bot, and the small world in which the sandbox's own tests run it."""

import asyncio
import contextlib
import struct
import zlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Literal

import discord
from discord import app_commands, ui

from sandbox import Guild, Member, Sandbox, TextChannel, point_discord_py_at

FRUIT = ("apple", "apricot", "banana")


@dataclass
class Clock:
    time: float = 1_800_000_000.0

    def now(self) -> float:
        return self.time

    def skip(self, seconds: float) -> None:
        self.time += seconds


def picture(width: int = 240, height: int = 80) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\x1f\x7a\x4d" * width) * height)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


class Note(ui.Modal, title="Leave a note"):
    text = ui.Label(text="Your note", component=ui.TextInput(max_length=20))

    async def on_submit(self, interaction):
        await interaction.response.send_message(f"Noted: {self.text.component.value}")


class Basket(ui.Modal, title="Fill a basket"):
    size = ui.Label(
        text="Size",
        component=ui.Select(
            options=[
                discord.SelectOption(label=s, default=s == "small") for s in ("small", "large")
            ]
        ),
    )
    fruit = ui.Label(
        text="Fruit",
        component=ui.CheckboxGroup(
            options=[
                discord.CheckboxGroupOption(label=f, default=f == "fig") for f in ("fig", "plum")
            ],
            required=False,
            min_values=0,
        ),
    )

    async def on_submit(self, interaction):
        chosen = *self.size.component.values, *self.fruit.component.values
        await interaction.response.send_message(" ".join(chosen))


class Counter(ui.View):
    count = 0

    @ui.button(label="Add", custom_id="add", style=discord.ButtonStyle.primary)
    async def add(self, interaction, button):
        self.count += 1
        await interaction.response.edit_message(content=f"Count: {self.count}")

    @ui.button(label="Peek", style=discord.ButtonStyle.success)
    async def peek(self, interaction, button):
        await interaction.response.send_message(f"Secret of {interaction.user}", ephemeral=True)

    @ui.button(label="Note")
    async def note(self, interaction, button):
        await interaction.response.send_modal(Note())

    @ui.button(label="Off", disabled=True)
    async def off(self, interaction, button):
        raise AssertionError("A disabled button was pressed.")

    @ui.select(
        placeholder="Fruit", options=[discord.SelectOption(label=f) for f in FRUIT], max_values=2
    )
    async def fruit(self, interaction, select):
        await interaction.response.send_message(f"Chose {' and '.join(select.values)}")

    @ui.select(cls=ui.UserSelect, placeholder="Friend")
    async def friend(self, interaction, select):
        await interaction.response.send_message(f"Friend: {select.values[0].display_name}")


class Places(ui.View):
    @ui.select(cls=ui.RoleSelect, placeholder="Role")
    async def role(self, interaction, select):
        await interaction.response.send_message(f"Role: {select.values[0].name}")

    @ui.select(
        cls=ui.ChannelSelect, placeholder="Channel", channel_types=[discord.ChannelType.text]
    )
    async def channel(self, interaction, select):
        await interaction.response.send_message(f"Channel: {select.values[0].name}")


class Spanish(app_commands.Translator):
    async def translate(self, string, locale, context):
        words = {"shop": "tienda", "order": "pedir", "size": "tamaño", "large": "grande"}
        words["Order some fruit."] = "Pide fruta."
        return words.get(string.message) if locale is discord.Locale.spain_spanish else None


class Toy(discord.Client):
    def __init__(self, intents: discord.Intents | None = None, **options) -> None:
        intents = intents or discord.Intents(guilds=True)
        super().__init__(intents=intents, guild_ready_timeout=0.01, **options)
        self.heard_in: list[int | None] = []
        self.tree = app_commands.CommandTree(self)
        self.handed_over: asyncio.Queue[discord.Interaction] = asyncio.Queue()
        in_guilds = app_commands.AppCommandContext(guild=True)
        shop = app_commands.Group(
            name="shop", description="Buy things.", allowed_contexts=in_guilds
        )
        self.tree.add_command(shop)

        @self.tree.command(description="Count together.")
        async def counter(interaction):
            await interaction.response.send_message("Count: 0", view=Counter())

        @self.tree.command(description="Leave the answer to the test.")
        async def manual(interaction):
            self.handed_over.put_nowait(interaction)

        @self.tree.command(description="For moderators.")
        @app_commands.default_permissions(manage_guild=True)
        async def admin(interaction, channel: discord.TextChannel, role: discord.Role):
            await interaction.response.send_message(f"{channel.name} {role.name}")

        @shop.command(description="Order some fruit.")
        @app_commands.describe(fruit="What to order", size="How big", friend="Who it is for")
        async def order(
            interaction,
            fruit: str,
            size: Literal["small", "large"] = "small",
            count: app_commands.Range[int, 1, 9] = 1,
            wrapped: bool = False,
            friend: discord.Member | None = None,
        ):
            words = [count, size, fruit, wrapped and "wrapped", friend and f"for {friend.mention}"]
            await interaction.response.send_message(" ".join(str(word) for word in words if word))

        @order.autocomplete("fruit")
        async def suggest(interaction, typed: str):
            return [
                app_commands.Choice(name=f.title(), value=f) for f in FRUIT if f.startswith(typed)
            ]

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False) -> None:
        """Skip the five seconds that discord.py waits before any login but the first."""

    async def on_interaction(self, interaction) -> None:
        self.heard_in.append(interaction.guild_id)


class ShardedToy(Toy, discord.AutoShardedClient):
    pass


@contextlib.asynccontextmanager
async def running(sandbox: Sandbox, toy: Toy | None = None) -> AsyncIterator[Toy]:
    point_discord_py_at(sandbox.url)
    async with toy or Toy() as bot:
        await bot.login(sandbox.token)
        connection = asyncio.create_task(bot.connect())
        await asyncio.wait_for(bot.wait_until_ready(), 5)
        yield bot
    await connection


@dataclass
class Club:
    sandbox: Sandbox
    clock: Clock
    guild: Guild
    channel: TextChannel
    ann: Member
    bob: Member
    bot: Toy

    @property
    def room(self) -> discord.TextChannel:
        """The channel, as the bot knows it."""
        return self.bot.get_channel(self.channel.id)

    async def manual(self, channel=None):
        """Have Ann run /manual; return her wait for the answer, and the bot's side of it."""
        waiting = asyncio.create_task(self.ann.command(channel or self.channel, "manual"))
        return waiting, await asyncio.wait_for(self.bot.handed_over.get(), 5)


@contextlib.asynccontextmanager
async def open_club(clock: Clock, **settings) -> AsyncIterator[Club]:
    async with Sandbox(now=clock.now, **{"rate_window_scale": 0.001, **settings}) as sandbox:
        guild = sandbox.add_guild("Fruit club")
        channel = sandbox.add_channel(guild, "market", topic="Apples and more")
        ann = sandbox.add_member("Ann", guild, moderator=True)
        bob = sandbox.add_member("Bob", guild)
        async with running(sandbox) as bot:
            yield Club(sandbox, clock, guild, channel, ann, bob, bot)
