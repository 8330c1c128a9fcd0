"""Database URLs, as people write them."""

from pathlib import Path

import pytest

from bot.store.addresses import File, address_of
from bot.values.errors import StoreError


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("sqlite:///club.db", "work/club.db"),
        ("sqlite:///./data/club.db", "work/data/club.db"),
        ("sqlite:///{root}/club.db", "club.db"),
        ("SQLite+aiosqlite:///~/club.db", "home/club.db"),
        ("club.db", "work/club.db"),
        (" '~/my games/100%.db' ", "home/my games/100%.db"),
        ("{root}/ann@club/a.db", "ann@club/a.db"),
    ],
)
def test_a_file_can_be_named_in_many_ways(url, path, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert address_of(url.format(root=tmp_path)) == File(tmp_path / path)


def test_a_windows_drive_is_no_scheme():
    assert address_of(r"C:\bots\club.db") == File(Path(r"C:\bots\club.db").resolve())


@pytest.mark.parametrize(
    ("url", "dsn"),
    [
        ("postgres://ann:s3cret@db/club", "ann:s3cret@db/club"),
        ("postgresql+asyncpg://ann:s3cret@db:5433/club", "ann:s3cret@db:5433/club"),
        ("postgresql://ann:s3cret@/#?:@db/club", "ann:s3cret%40%2F%23%3F%3A@db/club"),
        ("postgresql://ann:s3cret%40@[::1]/club", "ann:s3cret%40@[::1]/club"),
        ("postgresql://db/club?user=a@b&password=s3cret", "db/club?user=a@b&password=s3cret"),
        ("postgresql:///club?password=s3cret", "/club?password=s3cret"),
    ],
)
def test_a_password_need_not_be_escaped_and_is_never_shown(url, dsn):
    host = address_of(url)
    assert host.dsn == f"postgresql://{dsn}"
    assert any("s3cret" in password for password in host.passwords)
    assert "s3cret" not in f"{host} {host!r}"


@pytest.mark.parametrize(
    "url",
    [
        "",
        "mysql://ann:s3cret@db/club",
        "postgress://ann:s3cret@db/club",
        "postgresql:/ann:s3cret@db/club",
        "postgresql://ann:s3cret/club",
        "postgresql://ann:s3cret@db:99999/club",
        "ann:s3cret@db/club",
        "host=db password=s3cret",
        "sqlite://club.db",
        "sqlite:///",
        "sqlite:///:memory:",
        "sqlite:///club.db?mode=ro",
        ":memory:",
    ],
)
def test_anything_else_is_refused_with_the_right_forms(url):
    with pytest.raises(StoreError, match="write sqlite:///FILE") as refusal:
        address_of(url)
    assert "s3cret" not in str(refusal.value)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(StoreError, match="is a folder"):
        address_of(str(tmp_path))
