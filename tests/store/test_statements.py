"""PostgreSQL accepts each statement that is written out whole in the store or in a feature."""

import ast
import importlib
import pkgutil
import re
from contextlib import suppress
from pathlib import Path

import bot.features
import bot.store
from bot.store.opening import open_database

FOR_SQLITE_ALONE = {"schema", "snapshots", "sqlite"}


def statements(module):
    """Those that depend on a function's arguments are left to `pytest --postgres`."""
    for node in ast.walk(ast.parse(Path(module.__file__).read_text("utf-8"))):
        match node:
            case (
                ast.Call(args=[first, *_])
                | ast.Tuple(elts=[first, _])
                | ast.Assign(targets=[ast.Name("sql")], value=first)
            ) if isinstance(first, ast.Constant | ast.JoinedStr | ast.Name):
                with suppress(NameError):
                    text = str(eval(ast.unparse(first), dict(vars(module))))
                    if re.fullmatch(r"(SELECT|INSERT|UPDATE|DELETE|WITH)\s[^{]+", text):
                        yield text


async def test_postgresql_can_prepare_every_statement(postgres_url):
    import asyncpg

    from bot.store.postgres.connections import numbered

    names = {found.name for found in pkgutil.iter_modules(bot.store.__path__)} - FOR_SQLITE_ALONE
    modules = [f"bot.store.{name}" for name in names]
    in_features = pkgutil.walk_packages(bot.features.__path__, "bot.features.")
    modules += [found.name for found in in_features if "sql" in found.name.split(".")]
    found = [sql for name in modules for sql in statements(importlib.import_module(name))]
    refused = {}
    async with open_database(postgres_url):
        connection = await asyncpg.connect(postgres_url)
        for sql in found:
            try:
                await connection.prepare(numbered(sql))
            except asyncpg.PostgresError as error:
                refused[sql] = str(error)
        await connection.close()
    assert refused == {}
    assert len(found) > 100
