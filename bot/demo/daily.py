"""Scripted members play a day of the daily deal, by slash command and button."""

from collections.abc import Sequence
from random import Random

from bot.demo.autoplay import Played, transcript
from bot.demo.duplicate import Chooser, labels_on, play_deals
from bot.demo.stage import DemoFailed, Stage
from bot.features.daily import sql as daily
from sandbox import Channel, Member, Message, Sandbox

_PLAYERS = 3
_TIMEOUT = 30.0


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
    if "Season" not in labels_on(message):
        await play_deals(sandbox, member, message, choose)
    return message


def _results(messages: Sequence[Message]) -> Message | None:
    return next((message for message in messages if "The cards" in labels_on(message)), None)
