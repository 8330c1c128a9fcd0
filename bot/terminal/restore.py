"""`leftbower restore`: a backup in the database's place."""

from pathlib import Path

import click

from bot.settings import load_settings
from bot.store import backups
from bot.terminal.session import run_to_the_end


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace a database that is not empty.")
def restore(file: Path, force: bool) -> None:
    """Make the backup FILE the database. The bot must be stopped."""
    if str(file) == "-":
        raise click.UsageError("A backup comes from a file, not from standard input.")
    run_to_the_end(_restore(file.expanduser().resolve(), force), failure="the restore failed")


async def _restore(path: Path, force: bool) -> None:
    database = load_settings().database
    former = await backups.restore(path, database, replaces=force)
    click.echo(f"Restored {path} into {database}.")
    if former:
        click.echo(f"What it held before is in {former}.")
