"""Scripted members hold a club night, by slash command and button."""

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
    channel, services, organiser = stage.channel, stage.bot.services, stage.members[0]
    first = len(channel.messages)

    def posted(text: str) -> Message | None:
        return next((m for m in channel.messages[first:] if text in m.content), None)

    async def skip(seconds: float) -> None:
        services.clock.skip(seconds)
        await stage.bot.settle()

    async def all_press(message: Message | None, label: str) -> None:
        if message is None or not message.buttons:
            raise DemoFailed(f"the league offers no “{label}”")
        for member in stage.members:
            await (await member.click(message, label)).finished()

    terms = {"game": "euchre", "name": "Club night", "rounds": _ROUNDS, "starts": "in 45 minutes"}
    created = await organiser.command(channel, "league create", **terms)
    await all_press(await created.finished(), "Join")
    await skip(15 * MINUTE)
    await all_press(posted("Check in to get a seat"), "Check in")
    await skip(CHECK_IN_LASTS)
    players = [Scripted(member, stage.seed) for member in stage.members]
    for number in range(1, _ROUNDS + 1):
        ending = f"after round {number}" if number < _ROUNDS else "Final standings"
        await play_until(stage.sandbox, players, partial(posted, ending))
        await skip(MINUTE)
    (league,) = await leagues.of_server(services.database, stage.guild.id, most=1)
    tables = [fixture.table_id for round in league.rounds for fixture in round.fixtures]
    histories = [
        each for table in tables for each in await deals.finished(services.database, table)
    ]
    return Played(transcript(stage.sandbox, channel.messages[first:]), histories)
