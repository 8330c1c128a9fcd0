"""Pinging the role that a server's moderators have named, to fill a lobby."""

from collections.abc import Callable

from bot.store import servers
from bot.tables import lobby
from bot.tables.change import Change
from bot.values.clock import HOUR
from bot.values.news import RolePinged
from bot.values.refusals import Channels, Refusal, TableRefusal, When

TIME_BETWEEN_PINGS = HOUR
"""In a whole server. A lobby has one ping."""


async def ping(
    change: Change, user_id: int, channel_id: int, require_pingable: Callable[[int], None]
) -> None:
    """`require_pingable` refuses a role that Discord would not notify from this channel."""
    lobby.require_opener(change, user_id)
    table, server = change.table, await servers.upsert(change.tx, change.state.server)
    settings = server.settings
    if settings.ping_role_id is None:
        raise Refusal(TableRefusal.NO_PING_ROLE)
    if not table.may_ping_role:
        raise Refusal(TableRefusal.NO_PING_LEFT)
    if channel_id != table.room_id:
        raise Refusal(TableRefusal.PING_ELSEWHERE, channels=Channels((table.room_id,)))
    require_pingable(settings.ping_role_id)
    if change.now < (again_at := settings.role_pinged_at + TIME_BETWEEN_PINGS):
        raise Refusal(TableRefusal.PINGED_LATELY, when=When(again_at))
    table.has_pinged_role, settings.role_pinged_at = True, change.now
    servers.save_settings(change.tx, server)
    change.announce(RolePinged())
