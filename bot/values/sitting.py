"""A table at one moment, with every card and secret. No presenter gets one."""

from dataclasses import dataclass

from bot.values.desk import Desk
from bot.values.member import Member
from bot.values.server import Server
from bot.values.table import Table
from engine.history import History
from engine.match import Match


@dataclass(slots=True)
class Sitting:
    """`desks` and `members` are keyed by user id. `last` is the deal that ended most recently."""

    table: Table
    server: Server
    desks: dict[int, Desk]
    members: dict[int, Member]
    match: Match | None = None
    last: History | None = None
    version: int = 0
