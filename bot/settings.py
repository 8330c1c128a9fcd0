"""The host's settings: from the environment, and else from `.env` in the working directory."""

import codecs
import os
import re
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Literal, Self

import dotenv.parser
from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from bot.store.addresses import Address, File, address_of
from bot.store.daily_backups import MOST_KEPT
from bot.store.shards import Shard
from bot.values.errors import StoreError

WRONG_TOKEN = (
    "Discord does not accept DISCORD_TOKEN; reset the token on the Bot page of the Developer "
    "Portal, and copy it into .env"
)
_LARGEST_FILE = 100_000


class BadSettings(Exception):
    """The message names the setting and the fault, and never repeats a value."""


def _own_database() -> str:
    return f"sqlite:///{user_data_path('leftbower', appauthor=False) / 'leftbower.db'}"


class Settings(BaseModel):
    """Each of these is explained in `.env.example`."""

    model_config = ConfigDict(extra="ignore", str_strip_whitespace=True)

    discord_token: SecretStr | None = None
    database_url: SecretStr = Field(default_factory=lambda: SecretStr(_own_database()))
    backups_kept: int = Field(default=7, ge=0, le=MOST_KEPT)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    workers: int = Field(default=1, ge=0, le=64)
    shard_id: int = Field(default=0, ge=0)
    shard_count: int = Field(default=1, ge=1, le=10_000)
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = Field(default="127.0.0.1", min_length=1)

    @property
    def database(self) -> Address:
        try:
            return address_of(self.database_url.get_secret_value())
        except StoreError as error:
            raise BadSettings(f"DATABASE_URL is wrong: {error}") from None

    @property
    def passwords(self) -> tuple[str, ...]:
        database = self.database
        return () if isinstance(database, File) else database.passwords

    @property
    def shard(self) -> Shard:
        return Shard(self.shard_id, self.shard_count)

    @property
    def token(self) -> str:
        if self.discord_token is None:
            raise BadSettings("DISCORD_TOKEN is not set; copy .env.example to .env and fill it in")
        token = self.discord_token.get_secret_value().strip("\"' ").removeprefix("Bot ")
        if not token.isascii() or not token.isprintable() or " " in token or not token:
            raise BadSettings("DISCORD_TOKEN holds characters that no token has; copy it again")
        return token

    @field_validator("log_level", mode="before")
    @classmethod
    def _in_any_case(cls, level: str) -> str:
        return level.strip().upper()

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if self.shard_id >= self.shard_count:
            raise BadSettings("SHARD_ID must be less than SHARD_COUNT")
        if isinstance(self.database, File) and self.shard_count > 1:
            raise BadSettings("SHARD_COUNT above 1 needs PostgreSQL; see DATABASE_URL")
        return self


def load_settings(path: Path = Path(".env")) -> Settings:
    try:
        return Settings.model_validate(_read(path) | _environment())
    except ValidationError as error:
        # Not the error's own text, which repeats the value.
        fault = error.errors()[0]
        problem = fault["msg"].replace("Input should", "it should").split(", unable")[0]
        raise BadSettings(f"{str(fault['loc'][0]).upper()} is wrong: {problem}") from None


def _environment() -> dict[str, str]:
    """Docker's `--env-file` leaves quotes and comments in, so read each value as `.env` would."""
    values: dict[str, str] = {}
    for name, value in os.environ.items():
        if name.lower() in Settings.model_fields:
            try:
                values |= _parsed(f"{name}={value}", "the environment")
            except BadSettings:
                raise BadSettings(f"{name} is wrong: it has a stray quote or line break") from None
            if name.lower() == "database_url" and _names_a_file(value):
                values["database_url"] = value
    return values


def _names_a_file(url: str) -> bool:
    """A database that exists is meant, even if a part of its name looks like a comment."""
    with suppress(StoreError):
        address = address_of(url)
        return isinstance(address, File) and address.path.exists()
    return False


def _read(path: Path) -> dict[str, str]:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except FileNotFoundError:
        if (misnamed := Path(f"{path}.txt")).exists():
            raise BadSettings(f"there is no {path}; rename {misnamed} to that") from None
        return {}
    except OSError as error:
        raise BadSettings(f"{path} cannot be read: {error.strerror}") from None
    if len(data) > _LARGEST_FILE:
        raise BadSettings(f"{path} is over {_LARGEST_FILE:,} bytes, too large for settings")
    return _parsed(_decoded(data), path)


def _parsed(text: str, source: Path | str) -> dict[str, str]:
    text = text.translate(dict.fromkeys(map(ord, "“”„"), '"'))
    # No setting has a use for escapes, and a Windows path in quotes is full of seeming ones.
    text = re.sub(r'(?<==)\s*"[^"\r\n]*"', lambda found: found[0].replace("\\", "\\\\"), text)
    for line in dotenv.parser.parse_stream(StringIO(text, newline=None)):
        if line.error or (line.key and line.value is None):
            blank = len(line.original.string) - len(line.original.string.lstrip("\n"))
            raise BadSettings(f"line {line.original.line + blank} of {source} is not NAME=value")
    values = dotenv.dotenv_values(stream=StringIO(text, newline=None), interpolate=False)
    return {name.lower(): value for name, value in values.items() if value and value.strip()}


def _decoded(data: bytes) -> str:
    """Read a file in whichever encoding Notepad or PowerShell saved it."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
