"""A scripted member plays the deals of a day or of a challenge."""

from collections.abc import Callable, Sequence

from bot.demo.script import action_of
from bot.demo.stage import DemoFailed
from sandbox import Member, Message, Sandbox

_MOST_CLICKS = 200
_TIMEOUT = 30.0

Chooser = Callable[[Sequence[str]], str]
"""Picks one of the moves on offer."""


async def play_deals(sandbox: Sandbox, member: Member, hand: Message, choose: Chooser) -> None:
    """Play what is left of the deals, and then ask how it went."""
    for _ in range(_MOST_CLICKS):
        await sandbox.until(lambda: "Refresh" not in labels_on(hand), within=_TIMEOUT)
        moves = moves_on(hand)
        if not moves and not hand.buttons:
            raise DemoFailed(f"the deal is stuck: {hand.content}")
        button = moves[choose(list(moves))] if moves else labels_on(hand)[0]
        await (await member.click(hand, button)).finished()
        if button == "How did I do?":
            return
    raise DemoFailed(f"the deals were not over after {_MOST_CLICKS} clicks")


def moves_on(message: Message) -> dict[str, str]:
    """Return the id of each move's button. Moves that need confirmation are left out."""
    actions = ((button.custom_id or "", *action_of(button)) for button in message.buttons)
    return {args[-1]: id for id, verb, args in actions if verb.endswith("-move")}


def labels_on(message: Message) -> list[str]:
    return [button.label or "" for button in message.buttons]
