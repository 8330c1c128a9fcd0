"""Keeping a member's stored name current, at their open tables and in every feature."""

import logging
from contextlib import suppress

from cachetools import LRUCache
from msgspec import DecodeError

from bot.store import tables as stored
from bot.tables.change import Change
from bot.tables.service import Tables
from bot.values.errors import StoreError
from bot.values.member import Person
from bot.values.refusals import Refusal

log = logging.getLogger(__name__)


class Renamer:
    """Asks the database only about a name that this process has not seen last for that member."""

    def __init__(self) -> None:
        # Hashes, so that no name of a forgotten member stays in memory.
        self._seen: LRUCache[int, int] = LRUCache(maxsize=20_000)

    async def update(self, tables: Tables, guild_id: int | None, person: Person) -> None:
        """Note a member's name in a server. In a DM, Discord does not say their nickname."""
        key, name = hash((guild_id, person.id)), hash(person.name)
        if guild_id is None or self._seen.get(key) == name:
            return
        try:
            await _rename(tables, guild_id, person)
        except (StoreError, DecodeError) as error:
            log.warning("A name waits for the member's next interaction: %s", error)
        else:
            self._seen[key] = name


async def _rename(tables: Tables, guild_id: int, person: Person) -> None:
    # Tables come first, because a game that ends stores its players' names for the boards.
    for table, _ in await stored.of_member(tables.database, person.id):
        player = table.player(person.id)
        if table.guild_id == guild_id and player and player.name != person.name:
            # The table may be damaged.
            with suppress(Refusal):
                await tables.do(table.id, _rename_player, person)
    async with tables.database.transaction() as tx:
        for hook in tables.hooks.member_renamed:
            await hook(tx, guild_id, person)


def _rename_player(change: Change, person: Person) -> None:
    if player := change.table.player(person.id):
        player.name = person.name
