"""The toy bot, logged in to a sandbox."""

import pytest

from tests.sandbox.toy import Clock, open_club


@pytest.fixture
async def club():
    async with open_club(Clock()) as club:
        yield club
