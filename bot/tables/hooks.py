"""Where features take part in what the core does. `bot/app.py` wires them in."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from bot.store.database import Source, Transaction
from bot.values.league_round import LeagueRound
from bot.values.member import Person
from bot.values.par import DealPar
from bot.values.rating_change import RatingChange
from bot.values.table import Table
from bot.values.table_state import TableState


async def _unrated(source: Source, table_id: int) -> Mapping[int, RatingChange]:
    return {}


async def _no_pars(source: Source, table_id: int) -> Sequence[DealPar]:
    return ()


async def _in_full(source: Source, table: Table, now: float) -> bool:
    return False


async def _anybody(source: Source, table: Table, user_id: int) -> None:
    return None


async def _no_leagues(source: Source, guild_id: int) -> Mapping[int, LeagueRound]:
    return {}


@dataclass(frozen=True, slots=True)
class Hooks:
    table_ended: Sequence[Callable[[Transaction, TableState, float], Awaitable[None]]] = ()
    """Run, with the time, in the transaction that closes a table at which cards were dealt."""
    rating_changes: Callable[[Source, int], Awaitable[Mapping[int, RatingChange]]] = _unrated
    """Returns what a table's game did to each member's rating, for its result."""
    pars: Callable[[Source, int], Awaitable[Sequence[DealPar]]] = _no_pars
    """Returns the par of a table's deals for its result, or nothing until that is worked out."""
    counts_for_less: Callable[[Source, Table, float], Awaitable[bool]] = _in_full
    """Tells whether a full and rated table would count for less, if it were played at this time."""
    why_no_substitute: Callable[[Source, Table, int], Awaitable[Enum | None]] = _anybody
    """Returns the reason, if a member may not take over a seat at a table. It locks nothing."""
    member_servers: Sequence[Callable[[Source, int], Awaitable[Iterable[int]]]] = ()
    """Each returns the servers in which a member has taken part in its feature."""
    league_rounds: Callable[[Source, int], Awaitable[Mapping[int, LeagueRound]]] = _no_leagues
    """Returns, by table, the league and round of each of a server's games that has one."""
    member_exported: Sequence[Callable[[Source, int], Awaitable[Mapping[str, object]]]] = ()
    """Each returns its part of a member's data, as plain JSON values."""
    member_forgotten: Sequence[Callable[[Transaction, int], Awaitable[None]]] = ()
    """Run in the transaction that forgets a member, before any table is locked."""
    member_renamed: Sequence[Callable[[Transaction, int, Person], Awaitable[None]]] = ()
    """Run with a server's id and a member's name there, which may be the one stored already."""
    member_barred: Sequence[Callable[[Transaction, int, int], Awaitable[None]]] = ()
    """Run with a server's id and a member's, in the transaction that bars them."""
