"""Databases for every test.

`database_url` names a fresh, empty SQLite database, or a PostgreSQL one under `--postgres`. A test
that is marked `both_databases` always runs on each.
"""

import os
from importlib.util import find_spec

import pytest

from bot.store.opening import open_database
from tests import openapi, postgres


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="use PostgreSQL instead of SQLite")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: run on SQLite and on PostgreSQL")


def pytest_terminal_summary(terminalreporter):
    if not openapi.available():
        terminalreporter.write_line(
            f"No request was validated against Discord's OpenAPI file: it is not at {openapi.SPEC}",
            yellow=True,
        )


def pytest_generate_tests(metafunc):
    is_marked = metafunc.definition.get_closest_marker("both_databases")
    if is_marked and "database_kind" in metafunc.fixturenames:
        metafunc.parametrize("database_kind", ["sqlite", "postgres"])


@pytest.fixture(scope="session")
def postgres_server():
    if not postgres.programs() or not find_spec("asyncpg"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(
            "PostgreSQL or asyncpg is not installed"
        )
    with postgres.running() as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    with postgres_server.database() as url:
        yield url


@pytest.fixture
def database_kind(request):
    return "postgres" if request.config.getoption("--postgres") else "sqlite"


@pytest.fixture
def database_url(request, database_kind, tmp_path):
    if database_kind == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path}/test.db"


@pytest.fixture
async def database(database_url):
    async with open_database(database_url) as database:
        yield database
