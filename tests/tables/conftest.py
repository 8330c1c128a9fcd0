"""Every test that opens the parlour also checks that no job failed."""

import logging

import pytest

from tests.tables.parlour import open_parlour


@pytest.fixture
async def parlour(database_url, caplog):
    async with open_parlour(database_url) as parlour:
        yield parlour
    records = [record for record in caplog.get_records("call") if record.levelno >= logging.WARNING]
    assert [logging.Formatter().format(record) for record in records] == []
