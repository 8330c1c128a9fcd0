"""Reading the standings in order. Members who hide or were forgotten are passed over."""

from collections.abc import AsyncIterator

from bot.features.standings.sql.standings import FIGURES, IN_SEASON
from bot.features.standings.values.standings import Board, Line, Standing
from bot.store.database import Row, Source

# The first condition repeats that of the index, which is only used if it does. Without the
# `+ 0` SQLite prefers the primary key, and reads and sorts the whole board.
_LISTED = f"""FROM standings WHERE (partner_id = 0 OR games > 1) AND {IN_SEASON} AND board = ?
    AND user_id + 0 > 0 AND user_id NOT IN (SELECT user_id FROM hidden_members)
    AND partner_id NOT IN (SELECT user_id FROM hidden_members)"""
_LINES_AT_A_TIME = 200
_IN_ORDER = "ORDER BY points DESC, user_id, partner_id"


class Listing:
    """Queries for the lines of one board of one server in one season."""

    def __init__(self, source: Source, guild_id: int, season: int, board: Board) -> None:
        self._source = source
        self._args = (*(guild_id, season) * 2, board.key)

    async def __aiter__(self) -> AsyncIterator[Line]:
        skip = 0
        while lines := await self.lines(skip=skip, most=_LINES_AT_A_TIME):
            skip += len(lines)
            for line in lines:
                yield line

    async def size(self) -> int:
        size: int = await self._source.value(f"SELECT COUNT(*) {_LISTED}", *self._args)
        return size

    async def lines(self, *, skip: int = 0, most: int) -> list[Line]:
        sql = f"SELECT user_id, partner_id, {FIGURES} {_LISTED} {_IN_ORDER} LIMIT ? OFFSET ?"
        rows = await self._source.fetch(sql, *self._args, most, skip)
        lines: list[Line] = []
        for at, row in enumerate(rows, skip + 1):
            if not lines:
                lines.append(await self._placed(row) if skip else _line(1, row))
            else:
                is_level = row[2] == lines[-1].standing.points
                lines.append(_line(lines[-1].place if is_level else at, row))
        return lines

    async def line_of(self, user_id: int, *, as_pair: bool = False) -> Line | None:
        """Return a member's line, or that of the best pair in which they are."""
        whose = f"? IN (user_id, partner_id) {_IN_ORDER}" if as_pair else "user_id = ?"
        row = await self._source.row(
            f"SELECT user_id, partner_id, {FIGURES} {_LISTED} AND {whose} LIMIT 1",
            *self._args,
            user_id,
        )
        return await self._placed(row) if row else None

    async def _placed(self, row: Row) -> Line:
        sql = f"SELECT COUNT(*) {_LISTED} AND points > ?"
        return _line(1 + await self._source.value(sql, *self._args, row[2]), row)


def _line(place: int, row: Row) -> Line:
    return Line(place, tuple(filter(None, row[:2])), Standing(*row[2:]))
