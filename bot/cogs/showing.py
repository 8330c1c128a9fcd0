"""Answers that show a hand or a lobby, and leave a token behind to keep it current."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.cogs.base import Parts
from bot.delivery.hands import hand_key
from bot.delivery.reply import Reply
from bot.delivery.rooms import drawn_lobby, lobby_key
from bot.present.hand import hand_post, refusal_note, stale_note
from bot.present.post import Post
from bot.present.settings import zone_question
from bot.tables import play, scenes
from bot.values.sitting import Sitting
from bot.values.zones import zones_like
from engine.errors import BadInput, IllegalMove

Act = Callable[[], Awaitable[Sitting]]


async def show_hand(
    parts: Parts, reply: Reply, table_id: int, act: Act | None = None, *, in_place: bool = False
) -> Sitting:
    """Do something at a table, by default just look, and answer with the member's hand.

    A click that is stale or illegal changes nothing, and gets the present hand with a note.
    """
    user_id, key = reply.person.id, hand_key(table_id, reply.person.id)
    async with parts.panels.answering(key) as screen:
        objection: Exception | None = None
        try:
            if act and is_from_before_a_restore(parts, reply):
                in_place = False
                raise play.Stale
            sitting = await (act() if act else parts.tables.do(table_id, play.look, user_id))
        except (play.Stale, IllegalMove, BadInput) as error:
            sitting, objection = await parts.tables.get(table_id), error
        hand = scenes.hand(sitting, user_id)

        def draw() -> Post:
            if isinstance(objection, IllegalMove):
                return hand_post(hand, refusal_note(hand, objection))
            return hand_post(hand, stale_note() if objection else None)

        member = replace(sitting.members[user_id], language=reply.person.language)
        post = parts.readers.for_member(member, draw)
        is_in_dm = reply.is_in_dm and not sitting.table.is_lesson
        if in_place and reply.is_on_private_message:
            screen.note(await reply.update(post), post)
        elif is_in_dm and member.preferences.hands_by_dm:
            shown = await reply.public(post)
            if not shown.is_private:
                spot = await parts.panels.spot(key)
                await parts.panels.place(key, spot, reply.channel_id, shown.message_id)
            screen.note(shown, post)
        else:
            screen.note(await reply.private(post), post)
        if parts.database.is_shared:
            # An edit that another process has under way may yet land on top of this answer.
            screen.showing.clear()
    return sitting


def is_from_before_a_restore(parts: Parts, reply: Reply) -> bool:
    """Such a hand may show cards that have since been dealt or played otherwise.

    It is answered with a new message, whose age is beyond doubt.
    """
    return reply.is_on_message_before(parts.courier.restored_at)


async def update_lobby(parts: Parts, reply: Reply, table_id: int, act: Act) -> Sitting:
    """Do something in a lobby, and answer by redrawing the lobby that was clicked."""
    async with parts.panels.answering(lobby_key(table_id)) as screen:
        sitting = await act()
        post = drawn_lobby(parts.readers, sitting)
        screen.note(await reply.update(post), post)
    return sitting


async def ask_for_zone(parts: Parts, reply: Reply, sitting: Sitting) -> None:
    """Follow an answer with a question, to a member at a slow table whose zone is unknown."""
    if sitting.table.plan.is_slow and not sitting.members[reply.person.id].preferences.zone:
        await reply.private(zone_question(zones_like(""), parts.clock.now()))
