"""A table at one moment, with every card and secret. No presenter gets one."""

from dataclasses import dataclass

from bot.values.member import Member
from bot.values.player_state import PlayerState
from bot.values.server import Server
from bot.values.table import Table
from engine.history import History
from engine.match import Match


@dataclass(slots=True)
class TableState:
    """The two dicts are keyed by user id. `last` is the deal that ended most recently."""

    table: Table
    server: Server
    player_states: dict[int, PlayerState]
    members: dict[int, Member]
    match: Match | None = None
    last: History | None = None
    version: int = 0
