"""Giving Discord the slash commands, but only when they have changed: it rations new ones."""

import hashlib
import json
import logging

from bot.cogs.dispatch import Tree
from bot.store import notes
from bot.store.database import Database

log = logging.getLogger(__name__)

_NOTE = "commands of "


async def applications(database: Database) -> set[int]:
    """Return the id of each bot that has run on a database."""
    names = await notes.names(database)
    return {int(name.removeprefix(_NOTE)) for name in names if name.startswith(_NOTE)}


async def sync_commands(tree: Tree, database: Database) -> None:
    commands, translator = tree.get_commands(), tree.translator
    payload = [
        await command.get_translated_payload(tree, translator)
        if translator
        else command.to_dict(tree)
        for command in commands
    ]
    digest = hashlib.sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
    note = f"{_NOTE}{tree.client.application_id}"
    if await notes.get(database, note) == digest:
        # Discord may have lost them all the same, or another program replaced them.
        known = await tree.fetch_commands()
        if {command.name for command in known} == {command.name for command in commands}:
            return
    await tree.sync()
    async with database.transaction() as tx:
        notes.put(tx, note, digest)
    log.info("Gave Discord %d slash commands.", len(commands))
