"""Reading a database's URL as people write it. No message here repeats a password."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qs, quote, unquote

from bot.values.errors import StoreError

_FORMS = "write sqlite:///FILE, a file's path, or postgresql://USER:PASSWORD@HOST/NAME"
# One letter is a Windows drive. SQLAlchemy's users add a driver.
_SCHEME = re.compile(r"([a-z][a-z0-9]+)(?:\+\w+)?:(.*)", re.IGNORECASE | re.DOTALL)
_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[\w.%-]*)(?::(\d{1,5}))?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class File:
    path: Path

    def __str__(self) -> str:
        return f"SQLite at {self.path}"


@dataclass(frozen=True, slots=True)
class Host:
    place: str
    dsn: str = field(repr=False)
    passwords: tuple[str, ...] = field(repr=False)

    def __str__(self) -> str:
        return f"PostgreSQL at {self.place}"


Address = File | Host


def address_of(url: str) -> Address:
    url = url.strip().strip("\"'")
    found = _SCHEME.fullmatch(url)
    if not found:
        if not url or re.match(r"\w+=|:memory:|.*(:.*@|://)", url):
            raise StoreError(f"the URL is not understood; {_FORMS}")
        return _file(url)
    scheme, rest = found[1].lower(), found[2]
    if scheme in ("postgres", "postgresql") and rest.startswith("//"):
        return _host(rest[2:])
    if scheme in ("sqlite", "sqlite3") and re.fullmatch(r"///(?!:memory:)[^?]+", rest):
        return _file(rest[3:])
    raise StoreError(f"the URL is not understood; {_FORMS}")


def _file(name: str) -> File:
    try:
        # Resolved, so that every name of one file leads to one lock.
        path = Path(name).expanduser().resolve()
        is_folder = path.is_dir() or name.endswith(("/", "\\"))
    except (OSError, RuntimeError, ValueError) as error:
        raise StoreError(f"the path is not understood ({error})") from None
    if is_folder:
        raise StoreError(f"{path} is a folder; add a file's name")
    return File(path)


def _host(rest: str) -> Host:
    # Up to the last @ before any options, so that a password need not be escaped.
    login, _, _ = re.split(r"\?[a-z_]+=", rest)[0].rpartition("@")
    place, _, options = rest[len(login) :].removeprefix("@").partition("?")
    for host in place.partition("/")[0].split(","):
        found = _HOST.fullmatch(host)
        if not found or not 0 < int(found[2] or 1) < 2**16:
            raise StoreError(f"the URL has no sound host and port; {_FORMS}")
    user, _, password = login.partition(":")
    escaped = ":".join(quote(unquote(part), safe="") for part in (user, password)).rstrip(":")
    dsn = f"postgresql://{escaped}{'@' * bool(escaped)}{place}{'?' * bool(options)}{options}"
    passwords = {password, unquote(password), *parse_qs(options).get("password", ())}
    return Host(place, dsn, tuple(sorted(passwords - {""})))
