"""A whole game on simcord, a simulator of Discord that was written by other people."""

import asyncio
import contextvars
import logging
from random import Random

import simcord

from bot.app import Bot
from bot.delivery.sync import keep_loading_ids
from bot.present.post import read_action
from bot.values.clock import NO_PAUSES


def in_background(simulation, run):
    """simcord waits for every task of the bot's to end, and these loops never do."""

    async def unwatched(*args):
        task = contextvars.Context().run(asyncio.create_task, run(*args))
        await simulation().external_wait(task, reason="a loop that lasts as long as the bot")

    return unwatched


def buttons(message, verb):
    found = (child for row in message.components for child in row.children)
    return [button for button in found if read_action(button.custom_id)[0] == verb]


async def test_four_members_play_euchre_from_the_command_to_the_leaderboard(
    database, caplog, monkeypatch
):
    bot = Bot(database, tempo=NO_PAUSES, rng=Random(1), workers=0)
    for loop in (bot.worker, bot.services.heartbeat):
        loop.run = in_background(lambda: env, loop.run)
    monkeypatch.setattr("bot.app.keep_loading_ids", in_background(lambda: env, keep_loading_ids))
    env = simcord.Env(bot, settle_timeout=60)
    await env.start()
    try:
        guild = env.create_guild()
        channel = guild.create_text_channel("cards")
        users = [env.create_user(name) for name in ("Ann", "Bob", "Cat", "Dan")]
        ann, *others = [guild.add_member(user) for user in users]

        lobby = (await ann.slash(channel, "play euchre", target=5)).response
        for member in others:
            await bot.settle()
            await member.click(lobby, label="Join")
        await ann.click(lobby, label="Start")
        await bot.settle()
        (thread,) = channel.threads

        for _ in range(300):
            hands = ((user, user.dm_channel.last_message) for user in users)
            asked = [(u, hand) for u, hand in hands if hand.content.startswith("**Your turn**")]
            if not asked:
                break
            user, hand = asked[0]
            moves = buttons(hand, "move")
            move = next((button for button in moves if ":order" in button.custom_id), moves[0])
            assert (await user.click(hand, custom_id=move.custom_id)).acknowledged
            await bot.settle()

        told = "\n".join(message.content for message in thread.history())
        result = thread.last_message
        board = (await ann.slash(channel, "leaderboard")).response
    finally:
        await bot.close()
        await env.shutdown()

    assert buttons(result, "rematch")
    assert "win!" in result.content
    assert told.count("**Trick ") == 5 * told.count(" is over.**") >= 10
    assert all(user.name in board.content for user in users)
    assert env.errors == []
    assert [r.getMessage() for r in caplog.records if r.levelno >= logging.ERROR] == []
