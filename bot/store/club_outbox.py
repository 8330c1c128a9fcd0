"""The announcements of the daily deal and of leagues that have yet to go out."""

import msgspec

from bot.store import counters, jobs
from bot.store.database import Source, Transaction
from bot.values.club import CLUB_POSTS, ClubNews
from bot.values.jobs import Job

_NEWS: msgspec.json.Decoder[ClubNews] = msgspec.json.Decoder(ClubNews)


async def add(tx: Transaction, guild_id: int, league_id: int, news: ClubNews) -> None:
    tx.write(
        "INSERT INTO club_outbox (id, guild_id, league_id, news) VALUES (?, ?, ?, ?)",
        await counters.next_id(tx, "club news"),
        guild_id,
        league_id,
        msgspec.json.encode(news).decode(),
    )
    wake(tx, guild_id, league_id)


def wake(tx: Transaction, guild_id: int, league_id: int) -> None:
    jobs.schedule(tx, Job(CLUB_POSTS, guild_id, league_id))


async def waiting(source: Source, guild_id: int, league_id: int) -> dict[int, ClubNews]:
    sql = "SELECT id, news FROM club_outbox WHERE guild_id = ? AND league_id = ? ORDER BY id"
    return {id: _NEWS.decode(news) for id, news in await source.fetch(sql, guild_id, league_id)}


def mark_sent(tx: Transaction, id: int) -> None:
    tx.write("DELETE FROM club_outbox WHERE id = ?", id)
