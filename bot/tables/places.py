"""Where a server's moderators allow tables."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.values.refusals import Channels, Refusal, TableRefusal
from bot.values.server import Server


def _itself(guild_id: int, channel_id: int) -> int:
    return channel_id


@dataclass(frozen=True, slots=True)
class Places:
    home_of: Callable[[int, int], int | None] = _itself
    """Given a server's channel, return it, or a thread's parent, or `None` if it has none such."""

    def kept(self, server: Server) -> list[int]:
        """Return the channels kept for tables. Deleted ones must not shut play out for good."""
        return [id for id in server.settings.play_channel_ids if self.home_of(server.id, id)]

    def allow(self, server: Server, channel_id: int, parent_id: int | None) -> bool:
        """A thread goes by its parent, which is looked up where it was not stored."""
        kept = self.kept(server)
        return not kept or (parent_id or self.home_of(server.id, channel_id)) in kept

    def require(self, server: Server, channel_id: int, parent_id: int | None) -> None:
        if not self.allow(server, channel_id, parent_id):
            raise Refusal(TableRefusal.ELSEWHERE, channels=Channels(tuple(self.kept(server))))
