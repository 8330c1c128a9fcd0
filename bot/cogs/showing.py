"""Answers that show a hand or a lobby. Their interaction tokens are kept for later edits."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.delivery.hand_poster import hand_key
from bot.delivery.reply import Reply
from bot.delivery.table_poster import drawn_lobby, lobby_key
from bot.present.hand import hand_post
from bot.present.settings import zone_question
from bot.services import Services
from bot.tables import play, scenes
from bot.values.scene import Extra
from bot.values.table_state import TableState
from bot.values.taps import Stale
from bot.values.zones import COMMON_ZONES
from engine.errors import BadInput, IllegalMove

Act = Callable[[], Awaitable[TableState]]


async def show_hand(
    services: Services,
    reply: Reply,
    table_id: int,
    act: Act | None = None,
    *,
    in_place: bool = False,
    extra: Extra | None = None,
) -> TableState:
    """Do something at a table, by default just look, and answer with the member's hand.

    A click that is stale or illegal changes nothing, and gets the present hand with a note.
    The `extra` stays in the hand until the member next clicks on it.
    """
    user_id, key = reply.person.id, hand_key(table_id, reply.person.id)
    async with services.panels.answering(key) as cache:
        objection: Exception | None = None
        try:
            if act and is_from_before_a_restore(services, reply):
                in_place = False
                raise Stale
            state = await (act() if act else services.tables.do(table_id, play.look, user_id))
        except (Stale, IllegalMove, BadInput) as error:
            state, objection = await services.tables.get(table_id), error
        cache.extra = extra
        hand = scenes.hand(state, user_id, extra)
        member = replace(state.members[user_id], language=reply.person.language)
        post = services.renderer.for_member(member, lambda: hand_post(hand, objection))
        is_in_dm = reply.is_in_dm and not state.table.is_lesson
        if in_place and reply.is_on_private_message:
            cache.note(await reply.update(post), post)
        elif is_in_dm and member.preferences.hands_by_dm:
            shown = await reply.public(post)
            if not shown.is_private:
                location = await services.panels.location(key)
                await services.panels.place(key, location, reply.channel_id, shown.message_id)
            cache.note(shown, post)
        else:
            cache.note(await reply.private(post), post)
        if services.database.is_shared:
            # An edit that another process has under way may yet land on top of this answer.
            cache.showing.clear()
    return state


def is_from_before_a_restore(services: Services, reply: Reply) -> bool:
    """Tell whether the clicked message was drawn before the database was last restored.

    It may show cards that have since been dealt or played otherwise, so it gets a new message.
    """
    return reply.is_on_message_before(services.sender.restored_at)


async def update_lobby(services: Services, reply: Reply, table_id: int, act: Act) -> TableState:
    """Do something in a lobby, and answer by redrawing the lobby that was clicked."""
    async with services.panels.answering(lobby_key(table_id)) as cache:
        state = await act()
        post = drawn_lobby(services.renderer, state)
        cache.note(await reply.update(post), post)
    return state


async def ask_for_zone(services: Services, reply: Reply, state: TableState) -> None:
    """Follow an answer with a question, to a member at a slow table whose zone is unknown."""
    if state.table.plan.is_slow and not state.members[reply.person.id].preferences.zone:
        await reply.private(zone_question(COMMON_ZONES, services.clock.now()))
