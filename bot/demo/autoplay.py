"""Scripted members play a whole game, by slash command and button."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from bot.demo.script import Scripted, action_of
from bot.demo.stage import DemoFailed, Stage
from bot.present.unmarked import unmarked
from bot.store import deals
from engine.game import Game
from engine.history import History
from sandbox import Message, Sandbox

_MOST_MOVES = 20_000
_TIMEOUT = 20.0


class Played(NamedTuple):
    transcript: str
    deals: list[History]


async def play_game(stage: Stage, game: Game[Any], seats: int) -> Played:
    opener, *others = members = stage.members[:seats]
    options = {"players": seats} if len(game.seat_counts) > 1 else {}
    lobby = await (await opener.command(stage.channel, f"play {game.key}", **options)).finished()
    if not lobby.buttons:
        raise DemoFailed(f"the table did not open: {lobby.content}")
    table_id = int(action_of(lobby.buttons[0])[1][0])
    for member in others:
        await member.click(lobby, "Join")
    await opener.click(lobby, "Start")
    thread = await stage.sandbox.until(lambda: lobby.thread, within=_TIMEOUT)

    def is_over() -> bool:
        last = thread.messages[-1:]
        return any(button.label == "Rematch" for message in last for button in message.buttons)

    await play_until(stage.sandbox, [Scripted(member, stage.seed) for member in members], is_over)
    await stage.bot.settle()
    board = await (await opener.command(stage.channel, "leaderboard")).finished()
    histories = await deals.finished(stage.bot.services.database, table_id)
    return Played(transcript(stage.sandbox, [*thread.messages, board]), histories)


async def play_until(
    sandbox: Sandbox, players: Sequence[Scripted], is_done: Callable[[], object]
) -> None:
    """Let each player answer whatever they are asked, until `is_done`."""

    def asked() -> list[Scripted]:
        return [player for player in players if player.prompt()]

    for _ in range(_MOST_MOVES):
        try:
            await sandbox.until(lambda: is_done() or asked(), within=_TIMEOUT)
        except TimeoutError:
            raise DemoFailed("the game is stuck: nobody has been asked to move") from None
        for player in players:
            if is_done():
                return
            if prompt := player.prompt():
                await player.answer(prompt)
    raise DemoFailed(f"the game was not over after {_MOST_MOVES:,} moves")


def transcript(sandbox: Sandbox, messages: Iterable[Message]) -> str:
    """Write messages as a terminal can show them: with names for mentions, and no markup."""

    def name(mention: re.Match[str]) -> str:
        user = sandbox.users.get(int(mention[1]))
        return f"@{user.name if user else 'somebody'}"

    text = "\n\n".join(message.content for message in messages)
    return unmarked(re.sub(r"<@(\d+)>", name, text))
