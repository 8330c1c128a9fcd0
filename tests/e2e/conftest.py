"""Every test here also checks that the bot logged no error and sent nothing that is invalid."""

import logging

import pytest

from tests import openapi
from tests.e2e.club import open_club


@pytest.fixture
async def club(database_url, caplog):
    """A test that means the bot to log errors calls `caplog.clear()` once it has seen them."""
    async with open_club(database_url) as club:
        if openapi.available():
            club.sandbox.before_request.append(openapi.validator())
        yield club
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [logging.Formatter().format(record) for record in errors] == []
    assert [request for request in club.sandbox.journal.errors if request.code == 50035] == []
    assert club.sandbox.journal.unanswered == []
