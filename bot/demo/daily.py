"""Scripted members play a day of the daily deal, by slash command and button."""

from collections.abc import Callable, Sequence
from random import Random

from bot.demo.autoplay import Played, transcript
from bot.demo.script import action_of
from bot.demo.stage import DemoFailed, Stage
from bot.features.daily import sql as daily
from sandbox import Channel, Member, Message, Sandbox

_PLAYERS = 3
_MOST_CLICKS = 200
_TIMEOUT = 30.0

Chooser = Callable[[Sequence[str]], str]
"""Picks one of the moves on offer."""


async def play_daily(stage: Stage) -> Played:
    channel, services, players = stage.channel, stage.bot.services, stage.members[:_PLAYERS]
    await (await players[0].command(channel, "daily-setup", on=True)).finished()
    await stage.bot.settle()
    day = await daily.latest_day(services.database, stage.guild.id)
    if day is None:
        raise DemoFailed("the daily deal did not open")
    first = max(0, len(channel.messages) - 1)
    for member in players:
        rng = Random(f"{stage.seed} {member.name}")
        board = await attempt(stage.sandbox, member, channel, rng.choice)
        await stage.bot.settle()
        await (await member.click(board, "Share")).finished()
    services.clock.skip(day.closes_at - services.clock.now() + 1)
    results = await stage.sandbox.until(lambda: _results(channel.messages[first:]), within=_TIMEOUT)
    cards = await (await players[0].click(results, "The cards")).finished()
    board = await (await players[0].click(results, "All results")).finished()
    season = await (await players[0].click(board, "Season")).finished()
    *before, last = channel.messages[first:]
    plays = [
        play for each in players for play in await daily.plays(services.database, day.id, each.id)
    ]
    return Played(transcript(stage.sandbox, [*before, cards, last, season]), plays)


async def attempt(sandbox: Sandbox, member: Member, channel: Channel, choose: Chooser) -> Message:
    """Play what is left of today's deals, and return the message that shows the board."""
    message = await (await member.command(channel, "daily")).finished()
    for _ in range(_MOST_CLICKS):
        await sandbox.until(lambda: "Refresh" not in _labels(message), within=_TIMEOUT)
        if "Season" in _labels(message):
            return message
        moves = moves_on(message)
        if not moves and not message.buttons:
            raise DemoFailed(f"the daily deal is stuck: {message.content}")
        button = moves[choose(list(moves))] if moves else _labels(message)[0]
        await (await member.click(message, button)).finished()
    raise DemoFailed(f"the daily deal was not over after {_MOST_CLICKS} clicks")


def moves_on(message: Message) -> dict[str, str]:
    """Return the id of each move's button. Moves that need confirmation are left out."""
    actions = ((button.custom_id or "", *action_of(button)) for button in message.buttons)
    return {args[-1]: id for id, verb, args in actions if verb == "daily-move"}


def _labels(message: Message) -> list[str]:
    return [button.label or "" for button in message.buttons]


def _results(messages: Sequence[Message]) -> Message | None:
    return next((message for message in messages if "The cards" in _labels(message)), None)
