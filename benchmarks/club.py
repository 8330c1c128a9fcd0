"""Members of a crowd who play the daily deal or hold a league."""

import asyncio
from functools import partial
from random import Random
from time import monotonic

from benchmarks.crowd import Click, Crowd, buttons_for
from bot.present.post import read_action
from sandbox import Interaction, Member, Message, TextChannel

FINAL_STANDINGS = "Final standings"


class DailyPlayers:
    """`clicks` have a day in the place of a table. `finished` counts who played all its deals."""

    def __init__(self, crowd: Crowd, channel: TextChannel) -> None:
        self.clicks: list[Click] = []
        self.finished = 0
        self._crowd = crowd
        self._channel = channel

    async def turn_on(self) -> None:
        moderator = self._crowd.sandbox.add_member("Moderator", self._channel.guild, moderator=True)
        await (await moderator.command(self._channel, "daily-setup", on=True)).finished()

    async def play(self, name: str, seed: int) -> None:
        """Let a new member play the day's deals at random. Those with one seed choose alike."""
        crowd = self._crowd
        member = crowd.sandbox.add_member(name, self._channel.guild)
        reply: Interaction | None = None
        while crowd.is_clicking:
            hand = reply.message if reply else None
            if hand and buttons_for("daily-board", hand):
                self.finished += 1
                return
            if hand and (moves := buttons_for("daily-move", hand)):
                chosen = Random(f"{seed} {moves}").choice(moves)
                reply = await self._move(member, hand.snapshot(), chosen)
            elif hand and (onward := buttons_for("daily-deal", hand)):
                reply = await crowd.insist(partial(member.click, hand.snapshot(), onward[0]))
            else:
                reply = await crowd.insist(partial(member.command, self._channel, "daily"))
            await crowd.think()

    async def _move(self, member: Member, hand: Message, id: str) -> Interaction | None:
        _, (day, deal, prompt, move) = read_action(id) or ("", [])
        question = int(day), int(deal), member.id, int(prompt)
        while self._crowd.is_clicking:
            click = Click(question, move, monotonic())
            if reply := await self._crowd.move(self.clicks, click, partial(member.click, hand, id)):
                return reply
        return None


class LeagueClub:
    """Members who hold one league after another, each from its sign-up to its final standings."""

    def __init__(self, crowd: Crowd, channel: TextChannel, entrants: int, **terms: object) -> None:
        self.started: set[int] = set()
        self._crowd = crowd
        self._channel = channel
        self._terms = terms
        self._organiser = crowd.sandbox.add_member("Organiser", channel.guild)
        self._entrants = [crowd.enlist(f"Entrant {n}", channel.guild) for n in range(entrants)]
        self._joins_seen: set[str] = set()
        self._endings_seen: set[int] = set()
        crowd.sandbox.on_message.append(self._read)

    async def open_league(self) -> None:
        """Ask until a sheet is there. A command that got no answer may have made one too."""
        create = partial(self._organiser.command, self._channel, "league create", **self._terms)
        while self._crowd.is_clicking and len(self._endings_seen) == len(self._joins_seen):
            if await self._crowd.attempt(create):
                return

    def _read(self, message: Message) -> None:
        if message.channel is not self._channel or message.ephemeral or message.deleted:
            return
        for id in set(buttons_for("league-join", message)) - self._joins_seen:
            self._joins_seen.add(id)
            self._crowd.start(self._begin(message.snapshot(), int(id.rpartition(":")[2])))
        if FINAL_STANDINGS in message.content and message.id not in self._endings_seen:
            self._endings_seen.add(message.id)
            self._crowd.start(self.open_league())

    async def _begin(self, sheet: Message, league_id: int) -> None:
        await self._crowd.think()
        await sign_up(self._crowd, sheet, self._entrants)
        await start_league(self._crowd, sheet, self._organiser)
        if self._crowd.is_clicking:
            self.started.add(league_id)


async def sign_up(
    crowd: Crowd, sheet: Message, entrants: list[Member], seconds_apart: float = 0
) -> None:
    async with asyncio.TaskGroup() as group:
        for member in entrants:
            group.create_task(crowd.insist(partial(member.click, sheet.snapshot(), "Join")))
            await asyncio.sleep(seconds_apart)


async def start_league(crowd: Crowd, sheet: Message, organiser: Member) -> float:
    """Press **Manage** and **Start now**, and return when that was first pressed."""
    controls = await crowd.insist(partial(organiser.click, sheet.snapshot(), "Manage"))
    pressed_at = monotonic()
    if controls:
        await crowd.insist(partial(organiser.click, controls.message.snapshot(), "Start now"))
    return pressed_at
