"""Reading the standings in order.

Members who hide or were forgotten are never shown. An open board closes up behind them. On that of
a closed season the places stand: it ranks whoever it ranked at the close, and leaves gaps.
"""

from collections.abc import AsyncIterator

from bot.features.standings.sql.standings import FIGURES, IN_SEASON
from bot.features.standings.values.seasons import ALL_TIME, Season
from bot.features.standings.values.standings import Board, Line, Standing, whole
from bot.store.database import Row, Source

# Without the `+ 0` SQLite prefers the primary key, and reads and sorts the whole board.
_IS_SHOWN = """user_id + 0 > 0 AND user_id NOT IN (SELECT user_id FROM hidden_members)
    AND partner_id NOT IN (SELECT user_id FROM hidden_members)"""
_HID = "(SELECT user_id FROM exclusions WHERE guild_id = ? AND season = ? AND was_hidden)"
_WAS_SHOWN = f"user_id NOT IN {_HID} AND partner_id NOT IN {_HID}"
# The first condition repeats that of the index, which is only used if it does.
_ON_BOARD = f"FROM standings WHERE (partner_id = 0 OR games > 1) AND {IN_SEASON} AND board = ?"
_COLUMNS = f"user_id, partner_id, {FIGURES}, {_IS_SHOWN}"
_LINES_AT_A_TIME = 200
_IN_ORDER = "ORDER BY points DESC, user_id, partner_id"


class Listing:
    """Queries for the lines of one board of one server, in one season or else of all time."""

    def __init__(self, source: Source, guild_id: int, season: Season | None, board: Board) -> None:
        self._source = source
        its = (guild_id, season.number if season else ALL_TIME) * 2
        is_frozen = season is not None and season.is_closed
        self._ranked = f"{_ON_BOARD} AND {_WAS_SHOWN if is_frozen else _IS_SHOWN}"
        self._args = (*its, board.key, *(its if is_frozen else ()))

    async def all_lines(self, *, with_hidden: bool = False) -> AsyncIterator[Line]:
        """`with_hidden` fills the gaps, which is only for deciding titles."""
        skip = 0
        while found := await self._read(skip, _LINES_AT_A_TIME):
            skip += len(found)
            for line, is_shown in found:
                if is_shown or with_hidden:
                    yield line

    async def size(self) -> int:
        """Count the lines, gaps included."""
        return await self._count("TRUE")

    async def is_empty(self) -> bool:
        return not await self._read(0, 1)

    async def lines(self, *, skip: int = 0, most: int) -> list[Line]:
        return [line for line, is_shown in await self._read(skip, most) if is_shown]

    async def line_of(self, user_id: int, *, as_pair: bool = False) -> Line | None:
        """Return a member's line, or that of the best pair in which they are."""
        whose = f"? IN (user_id, partner_id) {_IN_ORDER}" if as_pair else "user_id = ?"
        row = await self._source.row(
            f"SELECT {_COLUMNS} {self._ranked} AND {_IS_SHOWN} AND {whose} LIMIT 1",
            *self._args,
            user_id,
        )
        return await self._placed(row) if row else None

    async def lines_before(self, line: Line) -> int:
        """Count the lines above one, which are more than its place says if that is shared."""
        points, (user_id, partner_id) = line.standing.points, (*line.user_ids, 0)[:2]
        return await self._count(
            "points >= ? AND (points > ? OR user_id < ? OR (user_id = ? AND partner_id < ?))",
            *(points, points, user_id, user_id, partner_id),
        )

    async def is_last(self, line: Line) -> bool:
        """Tell whether somebody is ahead of a line, and nobody behind it."""
        sql = f"SELECT 1 {self._ranked} AND points < ? LIMIT 1"
        below = whole(line.standing.points) - 0.5
        return line.place > 1 and not await self._source.fetch(sql, *self._args, below)

    async def _read(self, skip: int, most: int) -> list[tuple[Line, bool]]:
        sql = f"SELECT {_COLUMNS} {self._ranked} {_IN_ORDER} LIMIT ? OFFSET ?"
        rows = await self._source.fetch(sql, *self._args, most, skip)
        lines: list[Line] = []
        for at, row in enumerate(rows, skip + 1):
            if not lines:
                lines.append(await self._placed(row) if skip else _line(1, row))
            else:
                is_level = whole(row[2]) == whole(lines[-1].standing.points)
                lines.append(_line(lines[-1].place if is_level else at, row))
        return [(line, bool(row[-1])) for line, row in zip(lines, rows, strict=True)]

    async def _placed(self, row: Row) -> Line:
        return _line(1 + await self._count("points >= ?", whole(row[2]) + 0.5), row)

    async def _count(self, condition: str, *args: float) -> int:
        sql = f"SELECT COUNT(*) {self._ranked} AND {condition}"
        count: int = await self._source.value(sql, *self._args, *args)
        return count


def _line(place: int, row: Row) -> Line:
    return Line(place, tuple(filter(None, row[:2])), Standing(*row[2:-1]))
