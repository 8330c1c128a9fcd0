"""Forgetting a member: a nameless alias takes their place, so that others' games stay whole."""

from contextlib import AsyncExitStack, suppress

import msgspec

from bot.delivery.hand_poster import hand_key
from bot.delivery.panels import Panels
from bot.delivery.sender import Declined, Sender
from bot.features.moderation.sql import audit, oversight
from bot.features.privacy.sql import member_data
from bot.features.privacy.sql.member_data import TableRow
from bot.features.standings import privacy
from bot.store import counters, jobs
from bot.store import tables as stored_tables
from bot.store.database import Transaction
from bot.tables import seats
from bot.tables.service import Tables
from bot.values import forgotten
from bot.values.jobs import THREAD_TITLE, Job
from bot.values.member import Person
from bot.values.player_state import PlayerState
from bot.values.refusals import Refusal
from bot.values.table import Status
from bot.work.worker import TryLater


async def forget(tables: Tables, panels: Panels, sender: Sender, person: Person) -> None:
    """Erase a member from the database, and take back the champion's roles that they hold."""
    roles = await member_data.champion_roles(tables.database, person.id)
    async with AsyncExitStack() as stack:
        # A hand that is being drawn would store its message under their id afterwards.
        for table, _ in await stored_tables.of_member(tables.database, person.id):
            await stack.enter_async_context(panels.drawing(hand_key(table.id, person.id)))
        async with tables.database.transaction() as tx:
            await _erase(tx, tables, person.id)
    # No job can do this later, because it would have to hold their id.
    for guild_id, role_id in roles:
        with suppress(Declined, TryLater):
            await sender.set_role(guild_id, person.id, role_id, has=False)


async def _erase(tx: Transaction, tables: Tables, user_id: int) -> None:
    for hook in tables.hooks.member_forgotten:
        await hook(tx, user_id)
    rows = await member_data.lock_tables(tx, user_id)
    table_ids = {row.id for row in rows if row.has_their_seat or str(user_id) in row.state}
    were_open = [row.id for row in rows if row.is_open and row.id in table_ids]
    for table_id in were_open:
        # They may be only a guest, or away already, or the table may be damaged.
        with suppress(Refusal):
            async with tables.change(tx, table_id) as change:
                await seats.vacate(change, user_id)
    aliases = await privacy.erase(tx, user_id, tables.clock.now())
    rows = [row for row in await member_data.lock_tables(tx, user_id) if row.id in table_ids]
    for row in rows:
        if row.guild_id not in aliases:
            aliases[row.guild_id] = -await counters.next_id(tx, "alias")
        alias = aliases[row.guild_id]
        member_data.rewrite(tx, _without(row, user_id, alias), user_id, alias)
    await member_data.rewrite_news(tx, user_id, {row.id: aliases[row.guild_id] for row in rows})
    for table_id in were_open:
        with suppress(Refusal):
            async with tables.change(tx, table_id) as change:
                # This has every panel that shows the name drawn again.
                change.has_public_move = True
    barred_in = await member_data.servers_barring(tx, user_id)
    await member_data.delete(tx, user_id)
    await audit.forget(tx, user_id, barred_in)
    now = tables.clock.now()
    jobs.schedule(
        tx, *(Job(THREAD_TITLE, row.id, due_at=now) for row in rows if row.has_their_seat)
    )


def _without(row: TableRow, user_id: int, alias: int) -> TableRow:
    """The id is replaced in the text, so that no field is missed, whatever fields are added."""
    state, player_states = (
        text.replace(str(user_id), str(alias)) for text in (row.state, row.player_states)
    )
    player_states = _without_remarks(player_states, alias)
    if (table := oversight.readable(state)) is None:
        return row._replace(state="", player_states=player_states)
    if player := table.player(alias):
        player.name, player.remarks = forgotten.NAME, []
        if table.status is Status.PLAYING:
            table.forgotten.add(forgotten.fingerprint(table.guild_id, user_id))
    table.guest_names.pop(alias, None)
    table.to_be_invited.pop(alias, None)
    if alias in table.invited:
        del table.invited[alias]
        # With no guest left, a private table would be open to all.
        table.invited = table.invited or {table.opener: None}
    return row._replace(state=stored_tables.encoded(table), player_states=player_states)


def _without_remarks(player_states: str, speaker: int) -> str:
    try:
        decoded = msgspec.json.decode(player_states, type=dict[int, PlayerState])
    except msgspec.DecodeError:
        return player_states
    for listener in decoded.values():
        if listener.heard and listener.heard.user_id == speaker:
            listener.heard = None
    return stored_tables.encoded(decoded)
