"""Scripted members hold a club night or a cup, by slash command and button."""

from functools import partial

from bot.demo.autoplay import Played, play_until, transcript
from bot.demo.script import Scripted
from bot.demo.stage import DemoFailed, Stage
from bot.features.leagues import sql as leagues
from bot.features.leagues.values import CHECK_IN_LASTS
from bot.store import deals
from bot.values.clock import MINUTE
from sandbox import Message

_ROUNDS = 3


async def play_league(stage: Stage) -> Played:
    channel, organiser, first = stage.channel, stage.members[0], len(stage.channel.messages)
    terms = {"game": "euchre", "name": "Club night", "rounds": _ROUNDS, "starts": "in 45 minutes"}
    created = await organiser.command(channel, "league create", **terms)
    await _all_press(stage, await created.finished(), "Join")
    await _skip(stage, 15 * MINUTE)
    await _all_press(stage, _posted(stage, first, "Check in to get a seat"), "Check in")
    await _skip(stage, CHECK_IN_LASTS)
    await _play_rounds(stage, first, "Final standings")
    return await _played(stage, first)


async def play_cup(stage: Stage) -> Played:
    """Seven play two-handed Euchre, so that the best seed has a bye."""
    channel, organiser, first = stage.channel, stage.members[0], len(stage.channel.messages)
    terms = {"game": "euchre", "kind": "cup", "name": "Club cup", "players": 2, "rules": "to 5"}
    sheet = await (await organiser.command(channel, "league create", **terms)).finished()
    await _all_press(stage, sheet, "Join")
    controls = await (await organiser.click(sheet, "Manage")).finished()
    await (await organiser.click(controls, "Start now")).finished()
    await _play_rounds(stage, first, "wins Club cup")
    return await _played(stage, first)


async def _play_rounds(stage: Stage, first: int, last_words: str) -> None:
    players = [Scripted(member, stage.seed) for member in stage.members]
    for number in range(1, _ROUNDS + 1):
        ending = f"after round {number}" if number < _ROUNDS else last_words
        await play_until(stage.sandbox, players, partial(_posted, stage, first, ending))
        await _skip(stage, MINUTE)


def _posted(stage: Stage, first: int, text: str) -> Message | None:
    """Find a message among the channel's from the one numbered `first` on."""
    return next((m for m in stage.channel.messages[first:] if text in m.content), None)


async def _skip(stage: Stage, seconds: float) -> None:
    stage.bot.services.clock.skip(seconds)
    await stage.bot.settle()


async def _all_press(stage: Stage, message: Message | None, label: str) -> None:
    if message is None or not message.buttons:
        raise DemoFailed(f"the league offers no “{label}”")
    for member in stage.members:
        await (await member.click(message, label)).finished()


async def _played(stage: Stage, first: int) -> Played:
    channel, services = stage.channel, stage.bot.services
    (league,) = await leagues.of_server(services.database, stage.guild.id, most=1)
    tables = [fixture.table_id for round in league.rounds for fixture in round.fixtures]
    histories = [
        each for table in tables for each in await deals.finished(services.database, table)
    ]
    return Played(transcript(stage.sandbox, channel.messages[first:]), histories)
