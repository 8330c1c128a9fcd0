"""Files for members to download, packed to fit what Discord takes."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.features.moderation.messages import spreadsheet
from bot.features.moderation.messages.moderation import exported_post
from bot.features.moderation.sql import audit
from bot.features.moderation.values import Actor, AuditAction, ModerationRefusal
from bot.features.standings import seasons
from bot.features.standings.exports import (
    BoardRow,
    ResultRow,
    StandingRow,
    board_rows,
    result_rows,
    standing_rows,
)
from bot.features.standings.values.seasons import ALL_TIME
from bot.present.post import Attachment, Post
from bot.store import servers
from bot.tables.service import Tables
from bot.values.league_round import LeagueRound
from bot.values.refusals import Refusal

_ROWS_AT_A_TIME = 200


async def export(tables: Tables, actor: Actor, typed_season: str | None, most: int) -> Post:
    """Return the standings and results of a season, or of all time, in at most so many bytes."""
    database = tables.database
    server = await servers.get(database, actor.server.id)
    number = await seasons.read(database, server.id, typed_season) if typed_season else ALL_TIME
    season = None if number == ALL_TIME else await seasons.numbered(database, server.id, number)
    suffix = f"-season-{number}" if season else ""
    standings = await _csv(StandingRow._fields, standing_rows(database, server, season))
    boards = await _csv(BoardRow._fields, board_rows(database, server, season))
    rounds = await tables.hooks.league_rounds(database, server.id)
    rows = (
        (*row, *rounds.get(row.table, LeagueRound()))
        async for row in result_rows(database, server, season=number or None)
    )
    results = await _csv((*ResultRow._fields, *LeagueRound._fields), rows)
    files = (
        Attachment(f"standings{suffix}.csv", standings),
        Attachment(f"results{suffix}.csv", results),
        Attachment(f"boards{suffix}.csv", boards),
    )
    post = exported_post(season, server.settings.zone, await zip_if_over(files, most))
    async with database.transaction() as tx:
        await servers.upsert(tx, actor.server)
        await audit.add(tx, actor.did(AuditAction.EXPORTED))
    return post


async def zip_if_over(files: tuple[Attachment, ...], most: int) -> tuple[Attachment, ...]:
    """Return files as they are or, if they hold more than so many bytes, as one archive."""
    if sum(len(file.data) for file in files) <= most:
        return files
    archive = await asyncio.to_thread(_zipped, files)
    if len(archive) > most:
        raise Refusal(ModerationRefusal.EXPORT_TOO_BIG)
    return (Attachment("leftbower.zip", archive),)


async def _csv(columns: Sequence[str], rows: AsyncIterator[Sequence[object]]) -> bytes:
    """Write a few rows at a time, so that a large export holds up no table."""
    parts, waiting = [spreadsheet.heading(columns)], []
    async for row in rows:
        waiting.append(row)
        if len(waiting) == _ROWS_AT_A_TIME:
            parts.append(spreadsheet.body(waiting))
            waiting.clear()
    return b"".join([*parts, spreadsheet.body(waiting)])


def _zipped(files: Sequence[Attachment]) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.data)
    return buffer.getvalue()
