"""Many scripted members at many tables, who act on each DM as it comes and note what they did."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from time import monotonic
from typing import Any

from bot.demo.script import Prompt, Scripted, is_grave, prompt_of
from bot.present.post import read_action
from engine.game import Game
from engine.games import GAMES
from sandbox import Callback, Interaction, Member, Message, NoAnswer, Refused, Sandbox, TextChannel

_TABLES_A_SERVER = 4
_RETRY_SECONDS = 0.2
_QUIET_FOR = 1.5
"""Longer than a table rests between two posts."""
_LONGEST_BACKLOG = 30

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
    """Each member sits at one table, and asks for a rematch after every game."""

    def __init__(self, sandbox: Sandbox, think: Callable[[Random], float], seed: int = 0) -> None:
        self.clicks: list[Click] = []
        self.asked_at: dict[Question, float] = {}
        self.is_clicking = True
        self._sandbox = sandbox
        self._think = think
        self._rng = Random(seed)
        self._parties: list[tuple[Game[Any], TextChannel, list[Member]]] = []
        self._by_dm: dict[int, Scripted] = {}
        self._rematches: set[tuple[int, str]] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        sandbox.on_message.append(self._read)

    @property
    def members(self) -> list[Member]:
        return [player.member for player in self._by_dm.values()]

    def is_on_screen(self, question: Question) -> bool:
        """Tell whether a member's DMs have the buttons for a question now."""
        table, deal, user_id, number = question
        member = next(member for member in self.members if member.id == user_id)
        prompts = filter(None, map(prompt_of, member.dms))
        return any(prompt[:3] == (table, deal, number) for prompt in prompts)

    def gather(self, tables: int, computers: int = 0) -> None:
        """Add members for so many tables, of all the games in turn, less some seats at each."""
        sandbox = self._sandbox
        for number, game in enumerate(islice(cycle(GAMES.values()), tables)):
            if number % _TABLES_A_SERVER == 0:
                guild = sandbox.add_guild(f"Club {number}")
            channel = sandbox.add_channel(guild, f"cards-{number}")
            seats = range(game.usual_seats - computers)
            members = [sandbox.add_member(f"Player {number}.{seat}", guild) for seat in seats]
            self._by_dm |= {member.dm.id: Scripted(member) for member in members}
            self._parties.append((game, channel, members))

    async def sit_down(
        self,
        options: Callable[[Game[Any]], dict[str, object]] = lambda game: {},
        seconds_apart: float = 0,
    ) -> None:
        """Open and start every table."""

        async def start(game: Game[Any], channel: TextChannel, members: list[Member]) -> None:
            opened = await members[0].command(channel, f"play {game.key}", **options(game))
            lobby = await opened.finished()
            for member in members[1:]:
                await (await member.click(lobby, "Join")).finished()
            for button in lobby.buttons:
                if button.label.startswith("Start"):
                    await members[0].click(lobby, button.label)

        async with asyncio.TaskGroup() as group:
            for party in self._parties:
                group.create_task(start(*party))
                await asyncio.sleep(seconds_apart)

    async def until_clicks(self, count: int, within: float) -> None:
        await self._sandbox.until(lambda: len(self.clicks) >= count, within=within)

    async def go_home(self) -> None:
        """Stop pressing buttons, and wait until the bot has nothing more to say."""
        self.is_clicking = False
        await asyncio.gather(*self._tasks)
        counts, calls, give_up = self._sandbox.counts, -1, monotonic() + _LONGEST_BACKLOG
        while calls != counts.counted_calls + counts.token_calls and monotonic() < give_up:
            calls = counts.counted_calls + counts.token_calls
            await asyncio.sleep(_QUIET_FOR)

    def _read(self, message: Message) -> None:
        player = self._by_dm.get(message.channel.id)
        if player is None or message.deleted:
            return
        if prompt := prompt_of(message):
            question = prompt.table, prompt.deal, player.member.id, prompt.number
            if question not in self.asked_at:
                self.asked_at[question] = monotonic()
                self._start(self._answer(player, prompt, question))
        for id in _rematch_buttons(message):
            if (player.member.id, id) not in self._rematches:
                self._rematches.add((player.member.id, id))
                self._start(self._ask_for_rematch(player.member, message.snapshot(), id))

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[None]) -> None:
        # One that failed stays, for `go_home` to raise its error.
        if task.cancelled() or task.exception() is None:
            self._tasks.discard(task)

    async def _answer(self, player: Scripted, prompt: Prompt, question: Question) -> None:
        """Press a button until the bot has answered, as somebody would whose click failed."""
        await asyncio.sleep(self._think(self._rng))
        move = player.choice(prompt)
        while self.is_clicking:
            button = prompt.buttons[move]
            click = Click(question, move, monotonic())
            if not is_grave(button):
                self.clicks.append(click)
            reply = await self._press(player.member, prompt.message, button.custom_id or "")
            if reply is None:
                continue
            click.answered_at = monotonic()
            if not is_grave(button):
                click.is_confirmed = _is_confirmation(reply)
                return
            if (again := prompt_of(reply.message)) is None or move not in again.buttons:
                return
            prompt = again

    async def _ask_for_rematch(self, member: Member, message: Message, id: str) -> None:
        await asyncio.sleep(self._think(self._rng))
        while self.is_clicking and await self._press(member, message, id) is None:
            pass

    async def _press(self, member: Member, message: Message, id: str) -> Interaction | None:
        """Return the answer once it is whole: being told that one is coming does not count."""
        with suppress(NoAnswer, Refused, TimeoutError):
            reply = await member.click(message, id)
            await reply.finished()
            return reply
        await asyncio.sleep(_RETRY_SECONDS)
        return None


def _is_confirmation(reply: Interaction) -> bool:
    """The hand was redrawn, and begins with its heading, not a note on why nothing changed."""
    is_redrawn = reply.callback is not Callback.MESSAGE and not reply.followups
    return is_redrawn and reply.content.startswith("###")


def _rematch_buttons(message: Message) -> Iterable[str]:
    ids = (button.custom_id or "" for button in message.buttons)
    return [id for id in ids if (read_action(id) or ("",))[0] == "rematch"]
