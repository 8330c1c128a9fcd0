"""A Discord server, and what its moderators have chosen."""

from dataclasses import dataclass, field

from msgspec import Struct


class ServerSettings(Struct, kw_only=True):
    """Stored as JSON. A new field needs a default, and a released one keeps its name."""

    turn_seconds: int | None = None
    presets: dict[str, str] = {}
    """The preset that `/play` uses unless another is named, by game."""


@dataclass(slots=True)
class Server:
    id: int
    name: str = ""
    language: str = "en"
    settings: ServerSettings = field(default_factory=ServerSettings)
