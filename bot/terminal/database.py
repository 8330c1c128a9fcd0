"""`leftbower backup`, `restore` and `copy-database`."""

from pathlib import Path

import click

from bot.settings import load_settings
from bot.store import backups, copying
from bot.store.addresses import address_of
from bot.terminal.session import failures_as_one_line, run_stoppably


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@failures_as_one_line("no backup was made")
def backup(file: Path) -> None:
    """Write a checked copy of the database to a new FILE. Games may go on meanwhile."""
    if str(file) == "-":
        raise click.UsageError("A backup goes to a file, not to standard output.")
    path, database = file.expanduser().absolute(), load_settings().database
    run_stoppably(backups.back_up(database, path))
    click.echo(f"Backed up {database} to {path}, and checked the copy.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace a database that is not empty.")
@failures_as_one_line("the restore failed")
def restore(file: Path, force: bool) -> None:
    """Make the backup FILE the database. The bot must be stopped."""
    if str(file) == "-":
        raise click.UsageError("A backup comes from a file, not from standard input.")
    path, database = file.expanduser().resolve(), load_settings().database
    former = run_stoppably(backups.restore(path, database, replaces=force))
    click.echo(f"Restored {path} into {database}.")
    if former:
        click.echo(f"What it held before is in {former}.")


@click.command("copy-database")
@click.argument("url")
@failures_as_one_line("the copy failed")
def copy_database(url: str) -> None:
    """Copy the database into the empty one at URL, and check it. The bot must be stopped."""
    source, target = load_settings().database, address_of(url)
    rows = run_stoppably(copying.copy_database(source, target))
    click.echo(f"Copied {rows:,} rows from {source} to {target}, and checked them.")
    click.echo("Set DATABASE_URL to the copy before you start the bot again.")
