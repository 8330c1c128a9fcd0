"""A member who goes through a game's lessons, and knows no more than the messages show."""

from collections.abc import AsyncIterator

from bot.demo.script import action_of
from sandbox import Channel, Member, Message


async def walk_lessons(member: Member, channel: Channel, game: str) -> AsyncIterator[Message]:
    """Yield the message at each screen: questions, wrong tries, outcomes and the closing offer.

    It is always the same message, so look at it before asking for the next. The member tries
    the moves from first to last, until one is right.
    """
    message = await (await member.command(channel, "learn", game=game)).finished()
    tried: set[str] = set()
    while True:
        yield message
        ids = (b.custom_id or "" for b in message.buttons if action_of(b)[0] == "lesson")
        if (id := next((id for id in ids if id not in tried), None)) is None:
            return
        tried.add(id)
        await (await member.click(message, id)).finished()
