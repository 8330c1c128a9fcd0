"""Running a command's coroutine until it ends or is stopped, with failures as one line."""

import asyncio
import signal
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import click

from bot.settings import BadSettings
from bot.values.errors import StoreError

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run

T = TypeVar("T")


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM cancel the work, which then cleans up and counts as done."""
    with suppress(click.Abort), failures_as_one_line("the database cannot be used"):
        run_stoppably(work)


def run_stoppably(work: Coroutine[Any, Any, T]) -> T:
    """Ctrl-C and SIGTERM cancel the work, which then cleans up and counts as failed."""

    async def stoppable() -> T:
        task = asyncio.current_task()
        assert task is not None
        # Windows has no such handlers, and no SIGTERM to handle.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await work

    try:
        return run(stoppable())
    except (KeyboardInterrupt, asyncio.CancelledError):
        raise click.Abort from None


@contextmanager
def failures_as_one_line(prefix: str) -> Iterator[None]:
    try:
        yield
    except BadSettings as error:
        raise click.ClickException(str(error)) from None
    except StoreError as error:
        raise click.ClickException(f"{prefix}: {error}") from None
