"""Quick games for tests of moderation and privacy, and a search of the whole database."""

from bot.store.migrations import released
from bot.store.schema import made_by
from tests.e2e.club import Club
from tests.features.standings.without_discord.club import play_deals, won_by


async def run(club, who, command, /, **options):
    """As `club.command`, which cannot pass on the options `member` and `name`."""
    message = await (await who.command(club.channel, command, **options)).finished()
    await club.settle()
    return message


async def played(club, winner=None, **options):
    """Play a whole rated game of Euchre, by default to one point."""
    table = await club.table(**options or {"target": 1})
    seat = winner and (await table.state()).table.player(winner.id).seat
    await club.tables.do(table.id, play_deals, until=winner and won_by(seat))
    await club.settle()
    return table


async def next_door(club):
    """Return a second server on the same bot, with members of its own."""
    other = Club(club.sandbox, club.clock, club.database_url)
    other.bot, other.database, other.tables = club.bot, club.database, club.tables
    await club.bot.wait_for("guild_channel_create", timeout=5)
    return other


async def everything(database):
    """Return the rows of every SQL table that any migration makes, as text."""
    names = list(made_by(released()))
    rows = await database.fetch_each(*((f"SELECT * FROM {name}", ()) for name in names))
    texts = (sorted(repr(tuple(row)) for row in found) for found in rows)
    return dict(zip(names, texts, strict=True))


async def traces_of(database, *needles):
    """Return the SQL tables in which any column holds one of these."""
    return {
        name
        for name, rows in (await everything(database)).items()
        if any(str(needle) in row for row in rows for needle in needles)
    }
