"""`leftbower copy-database`: moving an installation, most often from SQLite to PostgreSQL."""

import click

from bot.settings import load_settings
from bot.store import copying
from bot.store.addresses import address_of
from bot.terminal.session import run_to_the_end


@click.command("copy-database")
@click.argument("url")
def copy_database(url: str) -> None:
    """Copy the database into the empty one at URL, and check it. The bot must be stopped."""
    run_to_the_end(_copy(url), failure="the copy failed")


async def _copy(url: str) -> None:
    source, target = load_settings().database, address_of(url)
    rows = await copying.copy_database(source, target)
    click.echo(f"Copied {rows:,} rows from {source} to {target}, and checked them.")
    click.echo("Set DATABASE_URL to the copy before you start the bot again.")
