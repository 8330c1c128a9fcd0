"""A Discord server, and what its moderators have chosen."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from msgspec import Struct

from engine.options import Value

LONGEST_RULES_NAME = 32


class SeasonKind(StrEnum):
    MONTHLY = auto()
    QUARTERLY = auto()
    OWN_DATES = auto()
    """A season ends on the day that a moderator gives it."""
    NONE = auto()


class SavedRules(Struct):
    """Rules that the moderators have given a name. A default takes the place of the preset."""

    game: str
    name: str
    rules: dict[str, Value]
    is_default: bool = False


class ServerSettings(Struct, kw_only=True):
    """Stored as JSON. A new field needs a default, and a released one keeps its name.

    Change them inside the standings' `settings.changing`, so that seasons and jobs follow.
    """

    language: str | None = None
    """Of public messages. Without one, Discord's own setting for the server holds."""
    turn_seconds: int | None = None
    presets: dict[str, str] = {}
    """The preset that `/play` uses unless another is named, by game."""
    saved_rules: list[SavedRules] = []
    zone: str = "UTC"
    """As `zones.zone_named` returns it."""
    season_kind: SeasonKind = SeasonKind.MONTHLY
    play_channel_ids: list[int] = []
    """Where tables may be opened. With none, anywhere."""
    announcement_channel_id: int | None = None
    """Without one, the podium is announced where the last game was played."""
    board_channel_id: int | None = None
    """Where the pinned board stands, if there is one."""
    report_channel_id: int | None = None
    """Where players' reports go."""
    has_digest: bool = False
    has_season_warning: bool = False
    moderator_role_id: int | None = None
    champion_role_id: int | None = None
    ping_role_id: int | None = None
    """The role that the opener of a lobby may ping."""
    role_pinged_at: float = 0
    """When one last did. No moderator sets this."""
    rated_rules: dict[str, dict[str, Value]] = {}
    """By game, the options that a rated table must have. Those left out are free."""
    title_board: str = "ratings"
    """The kind of board that decides a season's titles."""
    prizes: str | None = None
    minimum_games: int = 10
    minimum_opponents: int = 3
    joined_at: float = 0
    """Nobody's choice: when the bot joined, if it has dealt with the greeting for that."""


@dataclass(slots=True)
class Server:
    id: int
    name: str = ""
    discord_language: str = "en"
    settings: ServerSettings = field(default_factory=ServerSettings)

    @property
    def language(self) -> str:
        """The language of public messages."""
        return self.settings.language or self.discord_language
