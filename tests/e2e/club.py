"""A server on the sandbox with the real bot in it, on a clock that moves only when told to."""

import contextlib
import re
from datetime import UTC, datetime
from random import Random

from bot.app import Bot, running
from bot.demo.autoplay import play_until
from bot.demo.script import Scripted, prompt_of
from bot.store.opening import open_database
from bot.values.clock import NO_PAUSES, Clock
from sandbox import Sandbox, point_discord_py_at
from tests.e2e.sights import ticked

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp()
"""A Monday."""
NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus")
THREAD = "POST /channels/{channel_id}/messages/{message_id}/threads"
EMOJI = "POST /applications/{application_id}/emojis"


class Club:
    """Ann is a moderator. With no workers, the computers play by rule of thumb."""

    def __init__(self, sandbox, clock, database_url):
        self.sandbox, self.clock, self.database_url = sandbox, clock, database_url
        self.guild = sandbox.add_guild("Card club")
        self.channel = sandbox.add_channel(self.guild, "cards")
        self.members = [sandbox.add_member(n, self.guild, moderator=n == "Ann") for n in NAMES]
        self.ann, self.bob, self.cat, self.dan, self.eve, self.fay, self.gus = self.members
        self.four = self.members[:4]
        self.rng = Random(1)
        self._running = contextlib.AsyncExitStack()

    async def start(self, *, workers=0, tempo=NO_PAUSES, has_art=False):
        point_discord_py_at(self.sandbox.url)
        self.database = await self._running.enter_async_context(open_database(self.database_url))
        self.bot = Bot(
            self.database,
            clock=self.clock,
            tempo=tempo,
            rng=self.rng,
            workers=workers,
            has_art=has_art,
        )
        self.tables = self.bot.services.tables
        await self._running.enter_async_context(running(self.bot, self.sandbox.token))
        await self.settle()

    async def stop(self):
        await self._running.aclose()

    async def restart(self, *, down_for=0, **settings):
        await self.stop()
        self.clock.skip(down_for)
        await self.start(**settings)

    async def settle(self):
        """Wait until the bot has done all that it has to do for now."""
        await self.bot.settle()
        self.sandbox.raise_faults()

    async def skip(self, seconds):
        self.clock.skip(seconds)
        await self.settle()

    async def command(self, member, name, /, channel=None, **options):
        """Run a slash command, let all that follows happen, and return the answer's message."""
        return await self._done(member.command(channel or self.channel, name, **options))

    async def click(self, member, message, button):
        return await self._done(member.click(message, button))

    async def select(self, member, message, *values, menu=None):
        return await self._done(member.select(message, *values, menu=menu))

    async def form(self, member, lobby):
        """Open a lobby's Rules form."""
        return (await member.click(lobby, "Rules")).modal

    async def submit(self, member, form, **answers):
        return await self._done(member.submit(form, answers))

    async def choose_rules(self, member, lobby, *ticks, **menus):
        """Tick further boxes in a lobby's Rules form, choose in its menus, and send it."""
        form = await self.form(member, lobby)
        boxes = {"rules": [*ticked(form), *ticks]} if ticks else {}
        return await self.submit(member, form, **boxes, **menus)

    async def lobby(self, game="euchre", people=None, **options):
        """Open a table as the first of the people, and let the others join."""
        opener, *others = people = people or self.four
        message = await self.command(opener, f"play {game}", **options)
        if any(button.label == "Open my own" for button in message.buttons):
            message = await self.click(opener, message, "Open my own")
        assert message.buttons, message.content
        table = Table(self, message, people)
        for member in others:
            await self.click(member, message, "Join")
        return table

    async def table(self, game="euchre", people=None, **options):
        """Open a table and start it. Computers take the seats that the people leave free."""
        return await self.begin(await self.lobby(game, people, **options))

    async def begin(self, table):
        """Press Start, unless the table has started by itself."""
        for button in table.lobby.buttons:
            if button.label.startswith("Start"):
                await self.click(table.people[0], table.lobby, button.label)
        return table

    async def _done(self, interaction):
        self.last_reply = reply = await interaction
        message = await reply.finished()
        await self.settle()
        return message


class Table:
    """One table, as its players meet it."""

    def __init__(self, club, lobby, people):
        self.club, self.lobby, self.people = club, lobby, list(people)
        self.id = int(lobby.buttons[0].custom_id.split(":")[2])

    @property
    def room(self):
        return self.lobby.thread or self.lobby.channel

    @property
    def panel(self):
        (panel,) = self.panels
        return panel

    @property
    def panels(self):
        return [m for m in self.room.messages if self._has(m, "more")]

    @property
    def text(self):
        """All that stands in the table's room."""
        return "\n".join(message.content for message in self.room.messages)

    def hands(self, member):
        return [m for m in member.dms if re.match(rf".* · table {self.id}\n", m.content)]

    def hand(self, member):
        """Return a member's latest DM about this table."""
        return self.hands(member)[-1]

    async def state(self):
        return await self.club.tables.get(self.id)

    async def awaited(self):
        table = (await self.state()).table
        return [member for member in self.people if (p := table.player(member.id)) and p.turn]

    async def seated(self):
        """Return the people in the order of their seats."""
        table = (await self.state()).table
        return sorted(self.people, key=lambda member: table.player(member.id).seat)

    async def move(self, move=None, member=None):
        """Make a move by DM, by default some move of the first awaited, and return who made it."""
        member = member or (await self.awaited())[0]
        reply = await Scripted(member).answer(prompt_of(self.hand(member)), move)
        await reply.finished()
        await self.club.settle()
        return member

    async def move_until(self, text):
        """Play on until the room shows a text."""
        for _ in range(500):
            if text in self.text:
                return
            await self.move()
        raise AssertionError(f"{text!r} never came:\n{self.text}")

    async def finish(self):
        """Play to the end, as fast as the hands come."""
        players = [Scripted(member, channels=[self.room]) for member in self.people]
        await play_until(self.club.sandbox, players, lambda: self.result)
        await self.club.settle()
        return self.result

    @property
    def result(self):
        return next((m for m in self.room.messages[-8:] if self._has(m, "rematch")), None)

    def _has(self, message, verb):
        return any(button.custom_id == f"1:{verb}:{self.id}" for button in message.buttons)


@contextlib.asynccontextmanager
async def open_club(database_url, **settings):
    clock = Clock(lambda: NOON)
    settings = {"rate_window_scale": 0, "answer_timeout": 20, "bot_name": "leftbower", **settings}
    async with Sandbox(now=clock.now, skip_time=clock.skip, **settings) as sandbox:
        # Long windows make nobody sleep, so they stay in force.
        sandbox.rate_limits.set(THREAD, 50, 300)
        sandbox.rate_limits.set(EMOJI, 100, 300)
        club = Club(sandbox, clock, database_url)
        try:
            await club.start()
            yield club
        finally:
            await club.stop()
