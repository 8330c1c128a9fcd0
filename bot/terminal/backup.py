"""`leftbower backup`: the whole installation as one file."""

from pathlib import Path

import click

from bot.settings import load_settings
from bot.store.backups import back_up
from bot.terminal.session import run_to_the_end


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Write a checked copy of the database to a new FILE. Games may go on meanwhile."""
    if str(file) == "-":
        raise click.UsageError("A backup goes to a file, not to standard output.")
    run_to_the_end(_back_up(file.expanduser().absolute()), failure="no backup was made")


async def _back_up(path: Path) -> None:
    database = load_settings().database
    await back_up(database, path)
    click.echo(f"Backed up {database} to {path}, and checked the copy.")
