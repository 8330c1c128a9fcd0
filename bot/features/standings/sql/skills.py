"""The rows of `standings` that make the skill boards, which are written a season at a time."""

from collections.abc import Mapping

from bot.features.standings.sql import standings
from bot.features.standings.sql.standings import FIGURES, IN_SEASON
from bot.features.standings.values.contests import Contest
from bot.features.standings.values.seasons import ALL_TIME
from bot.features.standings.values.standings import SKILL_UNIT, Board, Standing, StandingKey
from bot.store.database import Transaction

_BOARDS = [Board(Contest.SKILL, game).key for game in Contest.SKILL.games]
_INSERT = (
    f"INSERT INTO standings (guild_id, edition, season, board, user_id, partner_id, {FIGURES})"
)


def replace(
    tx: Transaction, guild_id: int, edition: int, season: int, rows: Mapping[StandingKey, Standing]
) -> None:
    _delete(tx, guild_id, season)
    standings.save(tx, guild_id, edition, rows.items())


def add_up(tx: Transaction, guild_id: int, edition: int, deals_at_par: float) -> None:
    """Renew the boards of all time from those of the seasons."""
    _delete(tx, guild_id, ALL_TIME)
    tx.write_many(
        f"""{_INSERT} SELECT s.guild_id, CAST(? AS BIGINT), {ALL_TIME}, board, user_id, 0,
                SUM(skill) / (SUM(certainty) + ?) / {SKILL_UNIT}, SUM(skill), SUM(certainty),
                SUM(games), SUM(wins), SUM(counted), MAX(played_at)
            FROM seasons AS s JOIN standings AS own
                ON own.guild_id = s.guild_id AND own.edition = s.edition AND own.season = s.number
            WHERE s.guild_id = ? AND s.number <> {ALL_TIME} AND board = ?
            GROUP BY s.guild_id, board, user_id""",
        ((edition, float(deals_at_par), guild_id, board) for board in _BOARDS),
    )


def copy_into(tx: Transaction, guild_id: int, season: int, edition: int) -> None:
    tx.write_many(
        f"""{_INSERT} SELECT guild_id, CAST(? AS BIGINT), season, board, user_id, 0, {FIGURES}
            FROM standings WHERE {IN_SEASON} AND board = ?""",
        ((edition, *(guild_id, season) * 2, board) for board in _BOARDS),
    )


def _delete(tx: Transaction, guild_id: int, season: int) -> None:
    sql = f"DELETE FROM standings WHERE {IN_SEASON} AND board = ?"
    tx.write_many(sql, ((*(guild_id, season) * 2, board) for board in _BOARDS))
