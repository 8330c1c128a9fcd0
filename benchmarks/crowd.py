"""Many scripted members at many tables, who act on each hand as it comes and note it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from random import Random
from time import monotonic
from typing import Any

from bot.demo.script import Prompt, Scripted, needs_confirmation, prompt_of
from bot.present.post import read_action
from engine.game import Game
from engine.games import GAMES
from sandbox import (
    Callback,
    Guild,
    Interaction,
    Member,
    Message,
    NoAnswer,
    Refused,
    Sandbox,
    TextChannel,
)

_TABLES_A_SERVER = 4
_RETRY_SECONDS = 0.2
_QUIET_FOR = 1.5
"""Longer than a table rests between two posts."""
_LONGEST_BACKLOG = 30
_SIT_DOWN_WITHIN = 30
_FLOOD = "too much at once"
_FLOOD_LASTS = 10
_DOUBLE_TAP = "a double tap"
_OBJECTIONS = (_DOUBLE_TAP, "out of date", "⚠️")

Question = tuple[int, int, int, int]
"""A table, a deal, a member and their prompt number."""


@dataclass(slots=True)
class Click:
    """A press of a move's button. `answered_at` stays `None` if the bot never answered."""

    question: Question
    move: str
    sent_at: float
    answered_at: float | None = None
    is_confirmed: bool = False


class Crowd:
    """Each member sits at one table at a time.

    They play from their DMs. Mentioned at their table, they press **My hand** and play from that.
    """

    def __init__(self, sandbox: Sandbox, think: Callable[[Random], float], seed: int = 0) -> None:
        self.clicks: list[Click] = []
        self.asked_at: dict[Question, float] = {}
        self.answer_times: list[float | None] = []
        """The seconds that each press or command took, of whatever kind, or `None` if it failed."""
        self.floods = 0
        self.is_clicking = True
        self.bot_is_up = asyncio.Event()
        self.bot_is_up.set()
        self.waits_if_deferred = 5.0
        self.sandbox = sandbox
        self._think = think
        self._rng = Random(seed)
        self._parties: list[tuple[Game[Any], TextChannel, list[Member]]] = []
        self._players: dict[int, Scripted] = {}
        self._by_dm: dict[int, Scripted] = {}
        self._regulars: set[Member] = set()
        self._rematches: set[tuple[int, str]] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        sandbox.on_message.append(self._read)

    @property
    def members(self) -> list[Member]:
        return [player.member for player in self._by_dm.values()]

    def is_on_screen(self, question: Question) -> bool:
        """Tell whether a member's DMs have the buttons for a question now."""
        table, deal, user_id, number = question
        member = self._players[user_id].member
        prompts = filter(None, map(prompt_of, member.dms))
        return any(prompt[:3] == (table, deal, number) for prompt in prompts)

    def enlist(self, name: str, guild: Guild, *, dms_open: bool = True) -> Member:
        """Add a member who plays whatever hand they are given."""
        member = self.sandbox.add_member(name, guild, dms_open=dms_open)
        self._players[member.id] = self._by_dm[member.dm.id] = Scripted(member)
        return member

    def gather(
        self, tables: int, computers: int = 0, sharing: TextChannel | None = None
    ) -> list[Member]:
        """Add members for so many tables, of all the games in turn, less some seats at each.

        Unless they are `sharing` a channel, each table has its own. All ask for rematches.
        """
        sandbox, gathered = self.sandbox, []
        for number, game in enumerate(islice(cycle(GAMES.values()), tables)):
            if number % _TABLES_A_SERVER == 0:
                guild = sharing.guild if sharing else sandbox.add_guild(f"Club {number}")
            channel = sharing or sandbox.add_channel(guild, f"cards-{number}")
            seats = range(game.usual_seats - computers)
            members = [self.enlist(f"Player {number}.{seat}", guild) for seat in seats]
            self._parties.append((game, channel, members))
            gathered += members
        self._regulars.update(gathered)
        return gathered

    async def sit_down(
        self,
        options: Callable[[Game[Any]], dict[str, object]] = lambda game: {},
        seconds_apart: float = 0,
    ) -> None:
        """Open and start every table that has been gathered since the last time."""

        async def press(member: Member, lobby: Message, button: str) -> None:
            async with asyncio.timeout(_SIT_DOWN_WITHIN):
                while not await self.attempt(partial(member.click, lobby, button)):
                    pass

        async def start(game: Game[Any], channel: TextChannel, members: list[Member]) -> None:
            opened = await members[0].command(channel, f"play {game.key}", **options(game))
            lobby = await opened.finished()
            for id in buttons_for("open own", lobby):
                lobby = await (await members[0].click(lobby, id)).finished()
            for member in members[1:]:
                await press(member, lobby.snapshot(), "Join")
            for id in buttons_for("start", lobby):
                await press(members[0], lobby.snapshot(), id)

        parties, self._parties = self._parties, []
        async with asyncio.TaskGroup() as group:
            for party in parties:
                group.create_task(start(*party))
                await asyncio.sleep(seconds_apart)

    async def until_clicks(self, count: int, within: float) -> None:
        await self.sandbox.until(lambda: len(self.clicks) >= count, within=within)

    async def stop(self) -> None:
        """Press no more buttons, and wait for the answers that are under way."""
        self.is_clicking = False
        await asyncio.gather(*self._tasks)

    async def go_home(self) -> None:
        """Stop, and wait until the bot has nothing more to say."""
        await self.stop()
        counts, calls, give_up = self.sandbox.counts, -1, monotonic() + _LONGEST_BACKLOG
        while calls != counts.counted_calls + counts.token_calls and monotonic() < give_up:
            calls = counts.counted_calls + counts.token_calls
            await asyncio.sleep(_QUIET_FOR)

    async def think(self) -> None:
        await asyncio.sleep(self._think(self._rng))

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    async def attempt(self, act: Callable[[], Awaitable[Interaction]]) -> Interaction | None:
        """Return the answer once it is whole, or `None` once it is time to try again.

        Being told that an answer is coming does not count.
        """
        await self.bot_is_up.wait()
        began = monotonic()
        try:
            reply = await act()
            answer = await reply.finished(within=self.waits_if_deferred)
        except (NoAnswer, Refused, TimeoutError):
            self.answer_times.append(None)
            await asyncio.sleep(_RETRY_SECONDS)
            return None
        self.answer_times.append(monotonic() - began)
        if _FLOOD in answer.content:
            self.floods += 1
            await asyncio.sleep(_FLOOD_LASTS)
            return None
        return reply

    async def insist(self, act: Callable[[], Awaitable[Interaction]]) -> Interaction | None:
        """Try until the bot has answered, as somebody would whose click failed."""
        while self.is_clicking:
            if reply := await self.attempt(act):
                return reply
        return None

    async def move(
        self, clicks: list[Click], click: Click, act: Callable[[], Awaitable[Interaction]]
    ) -> Interaction | None:
        """Press a move's button once, and note the click and its answer in `clicks`."""
        clicks.append(click)
        if reply := await self.attempt(act):
            click.answered_at, click.is_confirmed = monotonic(), _is_confirmation(reply)
        return reply

    def _read(self, message: Message) -> None:
        if message.deleted:
            return
        if player := self._by_dm.get(message.channel.id):
            self._read_hand(player, message)
        elif message.ephemeral and message.interaction:
            if player := self._players.get(message.interaction.user.id):
                self._read_hand(player, message)
        elif message.notified and not message.edits and buttons_for("hand", message):
            for user in message.notified:
                if player := self._players.get(user.id):
                    self.start(self._fetch_hand(player.member, message.snapshot()))

    def _read_hand(self, player: Scripted, message: Message) -> None:
        member = player.member
        if prompt := prompt_of(message):
            question = prompt.table, prompt.deal, member.id, prompt.number
            if question not in self.asked_at:
                self.asked_at[question] = monotonic()
                self.start(self._answer(player, prompt, question))
        for id in buttons_for("rematch", message):
            if member in self._regulars and (member.id, id) not in self._rematches:
                self._rematches.add((member.id, id))
                self.start(self._ask_for_rematch(member, message.snapshot(), id))

    def _forget(self, task: asyncio.Task[None]) -> None:
        # One that failed stays, for `go_home` to raise its error.
        if task.cancelled() or task.exception() is None:
            self._tasks.discard(task)

    async def _fetch_hand(self, member: Member, mention: Message) -> None:
        await self.think()
        id, *others = buttons_for("hand", mention)
        if others:
            await self.insist(partial(member.command, mention.channel, "hand"))
        else:
            await self.insist(partial(member.click, mention, id))

    async def _answer(self, player: Scripted, prompt: Prompt, question: Question) -> None:
        await self.think()
        move = player.choice(prompt)

        def press(prompt: Prompt) -> Awaitable[Interaction]:
            return player.member.click(prompt.message, prompt.buttons[move].custom_id or "")

        if needs_confirmation(prompt.buttons[move]):
            reply = await self.insist(partial(press, prompt))
            if not reply or not (again := prompt_of(reply.message)) or move not in again.buttons:
                return
            prompt = again
            await self.think()
        while self.is_clicking:
            click = Click(question, move, monotonic())
            reply = await self.move(self.clicks, click, partial(press, prompt))
            if reply and _DOUBLE_TAP not in reply.content:
                return
            if reply:
                await self.think()

    async def _ask_for_rematch(self, member: Member, message: Message, id: str) -> None:
        await self.think()
        await self.insist(partial(member.click, message, id))


def _is_confirmation(reply: Interaction) -> bool:
    """The hand was redrawn, with no note on why nothing changed."""
    is_redrawn = reply.callback is not Callback.MESSAGE and not reply.followups
    return is_redrawn and not any(note in reply.content for note in _OBJECTIONS)


def buttons_for(verb: str, message: Message) -> list[str]:
    """Return the ids of a message's buttons that have this verb."""
    ids = (button.custom_id or "" for button in message.buttons)
    return [id for id in ids if (read_action(id) or ("",))[0] == verb]
