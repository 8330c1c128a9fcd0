"""The real `leftbower run` as a child process, against a sandbox in this one.

async with BotProcess(sandbox, f"sqlite:///{folder}/bot.db") as bot:  # started and ready
    await bot.kill()
    await bot.start()
"""

import asyncio
import json
import os
import signal
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from sandbox import Sandbox

_ROOT = Path(__file__).parents[2]
_READY = "Ready to play"


class BotProcess:
    """Settings are given by their names in lower case, such as `shard_id=1`. `workers` is 0.

    Without `pauses` the bot runs at `NO_PAUSES`, and without `backs_off` it logs in at once however
    often it was started. `constants` replaces values by dotted name, to shorten real waits.
    """

    def __init__(
        self,
        sandbox: Sandbox,
        database_url: str,
        *,
        pauses: bool = False,
        backs_off: bool = False,
        art: bool = True,
        gateway: str | None = None,
        constants: Mapping[str, object] | None = None,
        **settings: object,
    ) -> None:
        self._options = {
            "url": sandbox.url,
            "pauses": pauses,
            "backs_off": backs_off,
            "art": art,
            "gateway": gateway,
            "constants": dict(constants or {}),
        }
        usual = {"discord_token": sandbox.token, "database_url": database_url, "workers": 0}
        self._settings = {name.upper(): str(value) for name, value in (usual | settings).items()}
        self._process: asyncio.subprocess.Process | None = None
        self._changed = asyncio.Condition()
        self._has_ended = True
        self._begins_at = 0
        self.log = ""
        """Standard output and error of every run so far."""

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    async def start(self, within: float = 60) -> None:
        """Start the bot, and wait until it is ready."""
        await self.launch()
        await self.logged(_READY, within)

    async def launch(self, *arguments: str) -> None:
        """Start a command, by default `run`, without waiting for anything."""
        assert self._has_ended, "it is running already"
        # An empty folder to work in, so that nobody's own .env is read.
        folder = TemporaryDirectory(prefix="leftbower-process-")
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.host.launcher", json.dumps(self._options)),
            *(arguments or ["run"]),
            cwd=folder.name,
            env={"PATH": os.defpath, "PYTHONPATH": str(_ROOT), "PYTHONUTF8": "1", **self._settings},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        self._has_ended, self._begins_at = False, len(self.log)
        self._reading = asyncio.create_task(self._read(self._process, folder))

    async def logged(self, text: str, within: float = 60) -> None:
        """Wait until the latest run has written a text."""

        def is_there() -> bool:
            return text in self.log[self._begins_at :]

        with suppress(TimeoutError):
            async with asyncio.timeout(within), self._changed:
                await self._changed.wait_for(lambda: is_there() or self._has_ended)
        assert is_there(), f"{text!r} never came:\n{self.log[self._begins_at :]}"

    async def ended(self, within: float = 60) -> int:
        """Wait for the end, and return the exit status."""
        assert self._process
        async with asyncio.timeout(within):
            await asyncio.shield(self._reading)
            return await self._process.wait()

    async def terminate(self, within: float = 60) -> int:
        """Send SIGTERM, and return the exit status."""
        os.kill(self.pid, signal.SIGTERM)
        return await self.ended(within)

    async def kill(self) -> None:
        """`kill -9` the bot, if it is running, together with the processes that it started."""
        if not self._has_ended:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            await self.ended()

    async def _read(
        self, process: asyncio.subprocess.Process, folder: TemporaryDirectory[str]
    ) -> None:
        assert process.stdout
        with folder:
            while not self._has_ended:
                line = await process.stdout.readline()
                async with self._changed:
                    self.log += line.decode()
                    self._has_ended = not line
                    self._changed.notify_all()
