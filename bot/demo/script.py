"""A member who plays by pressing buttons, and knows no more than their messages show."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from bot.present.post import read_action
from sandbox import Button, Channel, Interaction, Member, Message

_QUITS_FROM_DEAL = 4
_MESSAGES_LOOKED_AT = 30


class Prompt(NamedTuple):
    """A question that a hand asks, with the button for each move that answers it."""

    table: int
    deal: int
    number: int
    message: Message
    buttons: dict[str, Button]


def action_of(button: Button) -> tuple[str, list[str]]:
    return read_action(button.custom_id or "") or ("", [])


def prompt_of(message: Message) -> Prompt | None:
    prompt = None
    for button in message.buttons:
        verb, args = action_of(button)
        if verb in ("move", "ponder"):
            table, deal, number, move = args
            prompt = prompt or Prompt(int(table), int(deal), int(number), message.snapshot(), {})
            prompt.buttons[move] = button
    return prompt


class Scripted:
    """Chooses at random, avoids moves that need confirmation, and quits after a few deals."""

    def __init__(self, member: Member, seed: int = 0, channels: Iterable[Channel] = ()) -> None:
        self.member = member
        self.channels = [member.dm, *channels]
        self._seed = seed
        self._answered: set[tuple[int, int, int]] = set()

    def prompt(self) -> Prompt | None:
        """Return a question that waits for an answer, if the member can see one."""
        for channel in self.channels:
            for message in reversed(self.member.sees(channel)[-_MESSAGES_LOOKED_AT:]):
                prompt = prompt_of(message)
                if prompt and prompt[:3] not in self._answered:
                    return prompt
        return None

    async def answer(self, prompt: Prompt, move: str | None = None) -> Interaction:
        """Press a move's button, and confirm it if asked to."""
        self._answered.add(prompt[:3])
        move = move or self.choice(prompt)
        reply = await self._press(prompt, move)
        if needs_confirmation(prompt.buttons[move]) and (
            again := prompt_of(await reply.finished())
        ):
            reply = await self._press(again, move)
        return reply

    async def _press(self, prompt: Prompt, move: str) -> Interaction:
        return await self.member.click(prompt.message, prompt.buttons[move].custom_id or "")

    def choice(self, prompt: Prompt) -> str:
        if "quit" in prompt.buttons and prompt.deal >= _QUITS_FROM_DEAL:
            return "quit"
        safe = [move for move, button in prompt.buttons.items() if not needs_confirmation(button)]
        # Seeded by the question, so that the order in which members get to click plays no part.
        rng = Random(f"{self._seed} {self.member.name} {prompt.deal} {prompt.number}")
        passes = "pass" in safe and rng.random() < 0.6
        return "pass" if passes else rng.choice(safe or [*prompt.buttons])


def needs_confirmation(button: Button) -> bool:
    return action_of(button)[0] == "ponder"
