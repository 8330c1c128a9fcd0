"""The par of each game's deals, and the games that still wait for theirs."""

from collections.abc import Collection, Sequence

import msgspec

from bot.features.standings.values.results import Result
from bot.store.database import Source, Transaction
from bot.values.par import DealPar

_DEALS = msgspec.json.Decoder(list[DealPar])
_IDS_AT_A_TIME = 500


def add_waiting(tx: Transaction, result: Result) -> None:
    sql = "INSERT INTO pars (table_id, guild_id, season) VALUES (?, ?, ?)"
    tx.write(sql, result.table_id, result.guild_id, result.season)


async def next_waiting(source: Source, guild_id: int) -> int | None:
    """Return the table of a server's newest game that has no par yet."""
    sql = """SELECT table_id FROM pars WHERE guild_id = ? AND deals IS NULL
             ORDER BY season DESC, table_id DESC LIMIT 1"""
    table_id: int | None = await source.value(sql, guild_id)
    return table_id


async def is_any_waiting(source: Source, guild_id: int, season: int) -> bool:
    """Tell whether a game that would count for a season's skill boards has no par yet."""
    sql = """SELECT 1 FROM pars JOIN results AS r ON r.table_id = pars.table_id
             WHERE pars.guild_id = ? AND pars.season = ? AND pars.deals IS NULL
                 AND r.kind = 'rated' AND NOT r.is_void LIMIT 1"""
    return bool(await source.fetch(sql, guild_id, season))


def save(tx: Transaction, table_id: int, deals: Sequence[DealPar]) -> None:
    sql = "UPDATE pars SET deals = ? WHERE table_id = ? AND deals IS NULL"
    tx.write(sql, msgspec.json.encode(deals).decode(), table_id)


async def of_table(source: Source, table_id: int) -> list[DealPar]:
    return (await of_tables(source, [table_id])).get(table_id, [])


async def of_tables(source: Source, table_ids: Collection[int]) -> dict[int, list[DealPar]]:
    """Return the deals of those games whose par is known."""
    ids, found = list(table_ids), dict[int, list[DealPar]]()
    for at in range(0, len(ids), _IDS_AT_A_TIME):
        some = ids[at : at + _IDS_AT_A_TIME]
        sql = f"""SELECT table_id, deals FROM pars
                  WHERE table_id IN ({", ".join("?" * len(some))}) AND deals IS NOT NULL"""
        found |= {row[0]: _DEALS.decode(row[1]) for row in await source.fetch(sql, *some)}
    return found
