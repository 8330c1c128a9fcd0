"""Two scripted members play a challenge, by slash command and button."""

from random import Random

from bot.demo.autoplay import Played, transcript
from bot.demo.duplicate import labels_on, play_deals
from bot.demo.stage import DemoFailed, Stage
from bot.features.challenges import sql as challenges


async def play_challenge(stage: Stage) -> Played:
    channel, database, (one, other) = stage.channel, stage.bot.services.database, stage.members[:2]
    first = len(channel.messages)
    hand = await (await one.command(channel, "challenge", member=other)).finished()
    await play_deals(stage.sandbox, one, hand, Random(f"{stage.seed} {one.name}").choice)
    await stage.bot.settle()
    invitation = next((m for m in channel.messages[first:] if "Accept" in labels_on(m)), None)
    if invitation is None:
        raise DemoFailed(f"the challenge was not posted: {hand.content}")
    offer = transcript(stage.sandbox, [invitation])
    hand = await (await other.click(invitation, "Accept")).finished()
    await play_deals(stage.sandbox, other, hand, Random(f"{stage.seed} {other.name}").choice)
    await stage.bot.settle()
    result = channel.messages[-1]
    line = await (await one.click(result, "Replay")).finished()
    board = await (await one.command(channel, "leaderboard", board="challenges")).finished()
    id = (await challenges.of_member(database, one.id))[-1].id
    plays = [
        play
        for each in (one, other)
        for play in await challenges.DEALT.plays(database, id, each.id)
    ]
    return Played(f"{offer}\n\n{transcript(stage.sandbox, [result, line, board])}", plays)
