"""`backup`, `restore` and `copy-database`, from the command line, on a sample installation."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.store import backups, copying, notes, restores
from bot.store.addresses import File, address_of
from bot.store.opening import open_database
from bot.store.shards import InUse, Shard
from bot.values.errors import StoreError
from tests.fixtures.samples import SAMPLES, unpack

pytestmark = pytest.mark.usefixtures("no_settings")
both = pytest.mark.both_databases


@pytest.fixture
def sample(tmp_path):
    return unpack(SAMPLES[-1], tmp_path / "sample.db")


def leftbower(*arguments, on):
    return CliRunner().invoke(main, list(map(str, arguments)), env={"DATABASE_URL": str(on)})


def done(*arguments, on):
    result = leftbower(*arguments, on=on)
    assert result.exit_code == 0, (result.output, result.exception)
    return result.stdout


def refusal(*arguments, on):
    result = leftbower(*arguments, on=on)
    assert (result.exit_code, type(result.exception)) == (1, SystemExit), result.output
    (line,) = result.stderr.splitlines()
    return line


def contents(path):
    """Return every row but the one that marks a backup."""
    with closing(sqlite3.connect(path)) as connection:
        rows = (line for line in connection.iterdump() if line.startswith("INSERT"))
        return sorted(row for row in rows if f"'{restores.MARK}'" not in row)


def change(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@both
def test_a_copy_and_its_backup_hold_every_row(sample, database_url, monkeypatch):
    monkeypatch.setattr("bot.store.snapshots.BATCH", 7)
    said = done("copy-database", database_url, on=sample)
    assert f"Copied {len(contents(sample)):,} rows" in said
    done("backup", "backup.db", on=database_url)
    assert contents("backup.db") == contents(sample)
    assert [path.name for path in Path().glob("backup*")] == ["backup.db"]

    assert "is not empty" in refusal("copy-database", database_url, on=sample)
    assert "exists already" in refusal("backup", "backup.db", on=database_url)


@both
def test_a_restore_replaces_nothing_unless_forced(sample, database_url):
    earlier = unpack(SAMPLES[-1], Path("earlier.db"))
    change(earlier, "DELETE FROM outbox")
    done("restore", sample, on=database_url)

    assert "add --force" in refusal("restore", earlier, on=database_url)
    done("backup", "first.db", on=database_url)
    done("restore", earlier, "--force", on=database_url)
    done("backup", "second.db", on=database_url)
    assert contents("first.db") == contents(sample) != contents(earlier) == contents("second.db")


def test_a_forced_restore_keeps_even_a_damaged_file(sample):
    Path("club.db").write_bytes(b"scrambled" * 999)
    assert "club.before-restore-1.db" in done("restore", sample, "--force", on="club.db")
    assert Path("club.before-restore-1.db").read_bytes() == b"scrambled" * 999
    assert contents("club.db") == contents(sample)


def test_a_crashed_databases_journal_is_not_played_into_the_restored_one(sample):
    done("restore", sample, on="live.db")
    with closing(sqlite3.connect("live.db")) as live:
        live.executescript("PRAGMA journal_mode=WAL; DELETE FROM outbox")
        for ending in ("", "-wal"):
            Path(f"club.db{ending}").write_bytes(Path(f"live.db{ending}").read_bytes())
    done("restore", sample, "--force", on="club.db")
    assert contents("club.db") == contents(sample)
    assert contents("club.before-restore-1.db") == contents("live.db")


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.unlink(), "does not exist"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_text("Bring snacks."), "no SQLite database"),
        (lambda path: path.write_bytes(path.read_bytes()[:-8192]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-8192] + bytes(8192)), "damaged"),
        (lambda path: change(path, "DROP TABLE jobs"), "lacks the column jobs"),
        (lambda path: change(path, "DELETE FROM tables"), "a row that is gone"),
        (lambda path: change(path, "DROP TABLE migrations"), "another program"),
        (lambda path: change(path, "INSERT INTO migrations VALUES (9000)"), "newer release"),
    ],
)
def test_a_file_that_is_no_sound_backup_is_refused(sample, spoil, reason):
    backup, before = unpack(SAMPLES[-1], Path("backup.db")), sample.read_bytes()
    spoil(backup)
    assert reason in refusal("restore", backup, "--force", on=sample)
    assert sample.read_bytes() == before


def test_a_backup_that_fails_leaves_no_file(sample):
    assert "check DATABASE_URL" in refusal("backup", "backup.db", on="mistyped.db")
    assert "cannot be written" in refusal("backup", "sample.db/backup.db", on=sample)
    change(sample, "DELETE FROM tables")
    assert "sample.db is damaged" in refusal("backup", "backup.db", on=sample)
    assert list(Path().iterdir()) == [Path("sample.db")]


def test_a_backup_makes_its_folder(sample, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    done("backup", "~/backups/club/x.db", on=sample)
    assert contents("backups/club/x.db") == contents(sample)


STALLING_BACKUP = """
from bot.cli import main
from bot.store import schema

async def stall(*_):
    input("written\\n")

schema.checked = stall
main(["backup", "backups/stalled.db"])
"""


def test_the_next_backup_removes_the_partial_copy_of_a_killed_one_only(sample):
    settings = {"DATABASE_URL": str(sample), "PYTHONPATH": str(Path(__file__).parents[2])}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", STALLING_BACKUP], env=settings, **pipes) as other:
        assert other.stdout.readline() == b"written\n"
        (partial,) = Path("backups").glob(".*/*.db")
        done("backup", "backups/first.db", on=sample)
        assert contents(partial) == contents(sample)
        other.kill()
    Path("backups/.leftbower-notes").mkdir()
    done("backup", "backups/second.db", on=sample)
    left = sorted(path.name for path in Path("backups").iterdir())
    assert left == [".leftbower-notes", "first.db", "second.db"]


@pytest.mark.parametrize("arguments", ["backup", "backup -", "restore a b", "run --fast", "bakup"])
def test_wrong_usage_is_status_2(arguments):
    assert leftbower(*arguments.split(), on="club.db").exit_code == 2


def test_run_without_a_token_is_one_line_and_makes_no_database():
    assert "DISCORD_TOKEN is not set" in refusal("run", on="club.db")
    assert list(Path().iterdir()) == []


@both
async def test_beside_a_running_bot_only_a_backup_is_allowed(sample, database_url, tmp_path):
    address = address_of(database_url)
    async with open_database(database_url, serving=Shard()) as database:
        async with database.transaction() as tx:
            notes.put(tx, "committed", "")
        async with database.transaction() as tx:
            notes.put(tx, "under way", "")
            await tx.flush()
            await backups.back_up(address, tmp_path / "backup.db")
        refusals = await asyncio.gather(
            backups.restore(sample, address, replaces=True),
            copying.copy_database(address, File(tmp_path / "copy.db")),
            return_exceptions=True,
        )
    assert list(map(type, refusals)) == [InUse, InUse]
    async with open_database(str(tmp_path / "backup.db")) as backup:
        assert sorted(await notes.names(backup)) == ["committed", restores.MARK]


async def test_a_copy_that_differs_is_found_out(sample, tmp_path, monkeypatch):
    monkeypatch.setitem(copying._CONVERSIONS, "DOUBLE PRECISION", lambda time: time + 1)
    with pytest.raises(StoreError, match="differs"):
        await copying.copy_database(File(sample), File(tmp_path / "copy.db"))
