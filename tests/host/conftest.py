"""A sandbox on real time, for bots that run as child processes."""

import pytest

from bot.settings import Settings
from sandbox import Sandbox
from tests.host.process import BotProcess


@pytest.fixture
async def sandbox():
    async with Sandbox(rate_window_scale=0, answer_timeout=20) as sandbox:
        yield sandbox


@pytest.fixture
async def process(sandbox, database_url):
    """Make a bot process, not yet started, that is killed when the test ends."""
    made = []

    def make(**settings):
        made.append(BotProcess(sandbox, database_url, art=False, **settings))
        return made[-1]

    yield make
    for bot in made:
        await bot.kill()


@pytest.fixture
def no_settings(tmp_path, monkeypatch):
    """Work in an empty folder, with nothing of the developer's own in reach."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.settings.user_data_path", lambda *_, **__: tmp_path / "data")
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
