"""Running a command's coroutine: until it ends or is told to stop, with failures as one line."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import click

from bot.settings import BadSettings
from bot.values.errors import StoreError


def run_until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM cancel the work, which then cleans up and counts as done."""
    with suppress(click.Abort):
        run_to_the_end(work, failure="the database cannot be used")


def run_to_the_end(work: Coroutine[Any, Any, None], *, failure: str) -> None:
    """Ctrl-C and SIGTERM cancel the work, which then cleans up and counts as failed."""

    async def stoppable() -> None:
        task = asyncio.current_task()
        assert task is not None
        # Windows has no such handlers, and no SIGTERM to handle.
        with suppress(NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        await work

    try:
        asyncio.run(stoppable())
    except (KeyboardInterrupt, asyncio.CancelledError):
        raise click.Abort from None
    except BadSettings as error:
        raise click.ClickException(str(error)) from None
    except StoreError as error:
        raise click.ClickException(f"{failure}: {error}") from None
