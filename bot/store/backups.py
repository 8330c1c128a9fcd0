"""Backups, each one SQLite file whichever database it was taken from, and restoring them."""

import itertools
import os
import shutil
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import migrations, restores, schema
from bot.store.addresses import Address, File
from bot.store.copying import copy
from bot.store.drivers import connected
from bot.store.shards import WHOLE, holding
from bot.store.snapshots import Damaged, reading, snapshot
from bot.values.errors import StoreError

_JOURNALS = ("-wal", "-shm", "-journal")
_DRAFT_FOLDER = ".leftbower-"
_DRAFT = "draft.db"


async def back_up(source: Address, path: Path) -> None:
    """Write one state of a database, which may be in use, to a new file, and check that file."""
    _refuse_taken(path)
    await migrations.require_data(source)
    async with _draft_of(path) as draft:
        await _write(source, draft)
        try:
            os.link(draft, path)
        except OSError:
            # Some file systems have no links. A link is better, since it never replaces a file.
            _refuse_taken(path)
            draft.rename(path)


async def restore(path: Path, target: Address, *, replaces: bool) -> Path | None:
    """Put a backup in a database's place. Return where a SQLite file that was there has gone."""
    backup = File(path)
    if backup == target:
        raise StoreError(f"{path} is the database itself")
    async with snapshot(backup) as rows:
        if not await schema.checked(rows, backup):
            raise StoreError(f"{path} is empty or does not exist")
    async with holding(target, WHOLE):
        is_empty = await _is_empty(target)
        if not is_empty and not replaces:
            raise StoreError(f"{target} is not empty; add --force to replace what it holds")
        if isinstance(target, File):
            return await _swap(backup, target.path, keeps_former=not is_empty)
        present = schema.made_by(await migrations.applied_to(target))
        await copy(backup, target, replacing=reversed(present))
        async with connected(target) as database, database.transaction() as tx:
            restores.mark(tx)
        return None


def free_name(path: Path, label: str) -> Path:
    """Return an unused name beside a file, such as `leftbower.before-restore-1.db`."""
    names = (path.with_stem(f"{path.stem}.{label}-{n}") for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


async def remove_abandoned_drafts(folder: Path) -> None:
    """Delete the partial copies that killed processes have left. A live one holds its lock."""
    for draft in _drafts_in(folder):
        with suppress(StoreError):
            async with holding(File(draft), WHOLE):
                pass
            shutil.rmtree(draft.parent, ignore_errors=True)


def _drafts_in(folder: Path) -> list[Path]:
    return list(folder.glob(f"{_DRAFT_FOLDER}{'?' * 8}/{_DRAFT}"))


def _refuse_taken(path: Path) -> None:
    if os.path.lexists(path):
        raise StoreError(f"{path} exists already; choose another name")


async def _is_empty(target: Address) -> bool:
    try:
        return not await migrations.applied_to(target)
    except (Damaged, migrations.TooNew):
        # A file can be set aside whole. On a server, not every table to drop would be known.
        if isinstance(target, File):
            return False
        raise


async def _swap(backup: File, path: Path, *, keeps_former: bool) -> Path | None:
    former = free_name(path, "before-restore") if keeps_former else None
    async with _draft_of(path) as draft:
        await _write(backup, draft)
        _move_or_delete(path, former)
        draft.rename(path)
    return former


def _move_or_delete(path: Path, new_name: Path | None) -> None:
    """The journal goes too, or SQLite would apply it to the next file of that name."""
    for ending in ("", *_JOURNALS):
        part = Path(f"{path}{ending}")
        with suppress(FileNotFoundError):
            if new_name:
                part.rename(f"{new_name}{ending}")
            else:
                part.unlink()


async def _write(source: Address, draft: Path) -> None:
    if not isinstance(source, File):
        await copy(source, File(draft))
    with closing(sqlite3.connect(draft)) as written:
        if isinstance(source, File):
            with reading(source.path) as connection:
                connection.backup(written)
        sql = "INSERT INTO notes (name, value) VALUES (?, '') ON CONFLICT DO NOTHING"
        with written:
            written.execute(sql, (restores.MARK,))
        # So that the backup is one file, which can be read where nothing can be written.
        written.execute("PRAGMA journal_mode=DELETE")
    try:
        async with snapshot(File(draft)) as rows:
            await schema.checked(rows, source)
    except Damaged as error:
        raise Damaged(str(error).replace(str(draft), str(source))) from None


@asynccontextmanager
async def _draft_of(path: Path) -> AsyncIterator[Path]:
    """Yield a temporary path to write to, so that no half-written file has the real name."""
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        await remove_abandoned_drafts(path.parent)
        with TemporaryDirectory(prefix=_DRAFT_FOLDER, dir=path.parent) as folder:
            draft = Path(folder) / _DRAFT
            # Locked before it exists, so that it is never taken for an abandoned one.
            async with holding(File(draft), WHOLE):
                # It holds every hand.
                draft.touch(0o600)
                yield draft
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"{path} cannot be written ({reason})") from None
