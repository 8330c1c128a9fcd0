"""Members of a crowd who play the daily deal or hold a league."""

import asyncio
from functools import partial
from random import Random
from time import monotonic

from benchmarks.crowd import Click, Crowd, buttons_for
from bot.present.post import read_action
from sandbox import Interaction, Member, Message, TextChannel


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

    async def play(self, name: str) -> None:
        """Let a new member play the day's deals, choosing at random."""
        crowd, rng = self._crowd, Random(name)
        member = crowd.sandbox.add_member(name, self._channel.guild)
        reply: Interaction | None = None
        while crowd.is_clicking:
            hand = reply.message if reply else None
            if hand and buttons_for("daily-board", hand):
                self.finished += 1
                return
            if hand and (moves := buttons_for("daily-move", hand)):
                reply = await self._move(member, hand.snapshot(), rng.choice(moves))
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
