"""`leftbower demo`: the real bot on the sandbox, for people or for scripted members."""

import asyncio
import sys
import webbrowser
from collections.abc import Awaitable, Callable
from functools import partial
from io import TextIOWrapper
from pathlib import Path

import click

from bot.demo.autoplay import Played, play_game
from bot.demo.challenge import play_challenge
from bot.demo.daily import play_daily
from bot.demo.league import play_cup, play_league
from bot.demo.stage import DemoFailed, Stage, staged
from bot.logs import start_logging
from bot.terminal.session import run_until_stopped
from engine.errors import BadInput
from engine.games import game_named
from engine.record import write_record

_Script = Callable[[Stage], Awaitable[Played]]
_EVENTS = {"challenge": play_challenge, "cup": play_cup, "daily": play_daily, "league": play_league}


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="By default, a free one.")
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@click.option("--database", metavar="URL", help="By default, one that is deleted afterwards.")
@click.option("--lived-in", is_flag=True, help="Start with six weeks of games already played.")
@click.option(
    "--autoplay",
    metavar="GAME",
    help="No page: play one game, `challenge`, `cup`, `daily` or `league`.",
)
@click.option("--seats", type=int, help="How many play in --autoplay.")
@click.option("--seed", type=int, help="Makes --autoplay repeat its cards and choices.")
@click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write the deals of --autoplay to this file.",
)
def demo(
    port: int,
    no_browser: bool,
    database: str | None,
    lived_in: bool,
    autoplay: str | None,
    seats: int | None,
    seed: int | None,
    record: Path | None,
) -> None:
    """Play in a browser against the real bot, on a stand-in for Discord. Needs no token."""
    if autoplay is None and (seats, seed, record) != (None, None, None):
        raise click.UsageError("--seats, --seed and --record go with --autoplay.")
    if autoplay is not None and lived_in:
        raise click.UsageError("--lived-in does not go with --autoplay.")
    start_logging("WARNING")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        if autoplay is None:
            run_until_stopped(
                _serve(port, database, opens_browser=not no_browser, is_lived_in=lived_in)
            )
        else:
            run_until_stopped(_autoplay(_script(autoplay, seats), database, seed, record))
    except DemoFailed as error:
        raise click.ClickException(str(error)) from None


async def _serve(
    port: int, database: str | None, *, opens_browser: bool, is_lived_in: bool
) -> None:
    if is_lived_in:
        click.echo("Playing six weeks of games …", err=True)
    async with staged(database, port=port, is_lived_in=is_lived_in) as stage:
        click.echo(f"The demo is ready at {stage.sandbox.url}/ (Ctrl-C ends it)")
        if opens_browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, stage.sandbox.url)
        await stage.connection


async def _autoplay(
    script: _Script, database: str | None, seed: int | None, record: Path | None
) -> None:
    async with staged(database, is_scripted=True, seed=seed) as stage:
        played = await script(stage)
    click.echo(played.transcript)
    if record:
        _write(record, played)


def _script(name: str, seats: int | None) -> _Script:
    if event := _EVENTS.get(name.strip().lower()):
        if seats is not None:
            raise click.UsageError(f"--seats does not go with --autoplay {name}.")
        return event
    try:
        game = game_named(name)
        seats = game.usual_seats if seats is None else seats
        game.check_seats(seats, game.rules())
    except BadInput as error:
        raise click.UsageError(str(error)) from None
    return partial(play_game, game=game, seats=seats)


def _write(path: Path, played: Played) -> None:
    try:
        path.write_text("".join(f"{write_record(deal)}\n" for deal in played.deals), "utf-8")
    except OSError as error:
        raise click.ClickException(f"{path} cannot be written: {error.strerror}") from None
