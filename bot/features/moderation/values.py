"""The acts that go into a server's audit log, and the reasons for refusing them."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from bot.values.language import N_
from bot.values.server import Server
from bot.values.table import Table

REPORT = "report"
"""The kind of job that queues a report. Its subject is a server."""
CORRECTION_NOTICE = "correction notice"
"""The kind of job that tells the member in `part` of the audit log's entry in `subject`."""

LONGEST_REASON = 300
MOST_PLAY_CHANNELS = 10


class Reported(Struct, frozen=True, tag="report"):
    """News for the server's outbox: the report with this number in the audit log."""

    number: int


class ReportHeldUp(Struct, frozen=True, tag="report_held_up"):
    """The moderators' channel has refused a report."""

    channel_id: int
    table_channel_id: int | None


class CorrectionUntold(Struct, frozen=True, tag="correction_untold"):
    """Whoever was dealt a seat's first cards gets no DMs, and is mentioned instead."""

    number: int
    table_id: int
    seat: int


class AuditAction(StrEnum):
    """These are stored, so a released one keeps its name."""

    SET_UP = auto()
    PAUSED = auto()
    RESUMED = auto()
    ENDED = auto()
    REMOVED = auto()
    OFFERED_SEAT = auto()
    BARRED = auto()
    UNBARRED = auto()
    VOIDED = auto()
    RESTORED = auto()
    VOIDED_MEMBER = auto()
    RESTORED_MEMBER = auto()
    NAMED_SEASON = auto()
    ENDED_SEASON = auto()
    MOVED_SEASON_END = auto()
    EXPORTED = auto()
    REPORTED = auto()
    AVOIDED = auto()
    STOPPED_AVOIDING = auto()
    SET_UP_DAILY = auto()
    STOPPED_DAILY = auto()
    STARTED_LEAGUE = auto()
    CANCELLED_LEAGUE = auto()
    STOPPED_REPEAT = auto()
    CLOSED_ROUND = auto()
    EXTENDED_ROUND = auto()
    REMOVED_ENTRANT = auto()
    MOVED_LEAGUE = auto()

    @property
    def is_voiding(self) -> bool:
        return self in (AuditAction.VOIDED, AuditAction.VOIDED_MEMBER)


@dataclass(frozen=True, slots=True)
class AuditEntry:
    """One entry of the audit log.

    `count` is the number of a season or league, or how many results. `detail` is what the actor
    typed or, for `SET_UP`, the settings that changed as JSON.
    """

    guild_id: int
    done_at: float
    act: AuditAction
    actor_id: int
    member_id: int | None = None
    table_id: int | None = None
    count: int | None = None
    detail: str = ""


class Actor(NamedTuple):
    """The member who gives a command, with where and when. `server` has no settings."""

    id: int
    server: Server
    channel_id: int
    now: float

    def did(self, act: AuditAction, detail: str = "", **about: int | None) -> AuditEntry:
        """Return an entry for the audit log. `about` takes `member_id`, `table_id` and `count`."""
        return AuditEntry(self.server.id, self.now, act, self.id, detail=detail, **about)


class ListedTable(NamedTuple):
    """An open table. It has no `table` if that cannot be read."""

    id: int
    room_id: int
    table: Table | None


class Purpose(StrEnum):
    """What a channel or a role is set up for."""

    TABLES = auto()
    ANNOUNCEMENTS = auto()
    BOARD = auto()
    REPORTS = auto()
    MODERATORS = auto()
    CHAMPION = auto()
    PING = auto()


class ProblemKind(Enum):
    GONE = auto()
    LACKING = auto()
    NO_THREADS = auto()
    TOO_HIGH = auto()
    """The role is not below the bot's own highest."""
    MUTE = auto()
    """The bot's mention of the role would notify nobody."""
    PUBLIC = auto()
    """Every member can read the channel."""


class Problem(NamedTuple):
    """Something that stands in the way of a setting. `permissions` have discord.py's names."""

    purpose: Purpose
    subject_id: int
    kind: ProblemKind
    permissions: tuple[str, ...] = ()


class ModerationRefusal(Enum):
    MODERATORS_ONLY = N_(
        "That is for moderators: members with **Manage Server**, or with this bot's moderator role."
    )
    MANAGERS_ONLY = N_("Only a member with **Manage Server** can change the moderator role.")
    NO_SUCH_TABLE = N_("This server has no table {table}. Pick one from the list.")
    WHICH_TABLE = N_("Which table? Add the option `table`, and pick one from the list.")
    NOT_AT_TABLE = N_("That member has no seat at table {table}.")
    BAD_SUBSTITUTE = N_("Somebody who has sat at a table cannot take another seat there.")
    BARRED_SUBSTITUTE = N_("That substitute is barred. `/moderate unbar` lifts the bar.")
    IS_A_BOT = N_("That is a bot. Choose a person.")
    ALREADY_BARRED = N_("That member is barred already.")
    CANNOT_BAR = N_("That member is barred already, or is no longer listed at that table.")
    NOT_OVER = N_(
        "The game at table {table} is not over. `/moderate end` ends it without a winner."
    )
    NOT_BARRED = N_("That member is not barred.")
    TABLE_OR_MEMBER = N_("Give either `table`, for one result, or `member`, for all of theirs.")
    SEASON_HAS_ENDED = N_("That season has ended already.")
    EXPORT_TOO_BIG = N_("That is more than Discord takes in one file. Choose a single season.")
    EMPTY_REPORT = N_("Please say in a few words what happened.")
    ALREADY_REPORTED = N_("You have reported that game already. It is in the moderators' log.")
    TOO_MANY_REPORTS = N_("You can send {most} reports a day at most.")
    WHICH_CHANNEL = N_("That takes an ordinary text channel. Name one with the option `channel`.")
    TOO_MANY_CHANNELS = N_("Tables can be kept to {most} channels at most. Remove one first.")
    BAD_RULES_NAME = N_("That name needs a letter or a digit, and none of these signs: , ; : = + ·")
    RULES_NAME_IS_TAKEN = N_("“{name}” already means a preset or a rule. Choose another name.")
    TOO_MANY_RULES = N_("A server can save {most} sets of rules at most. Remove one first.")
    NO_SUCH_RULES = N_("No rules of {game} are saved as “{name}”. `/setup show` lists the names.")
    UNFIT_ROLE = N_("That role is everybody's, or belongs to an integration. Choose another.")
    ROLE_NOT_MENTIONABLE = N_(
        "You can choose only a role that you could ping yourself. Allow anyone to mention it, "
        "in the role's settings."
    )
    SAME_ROLE = N_("The champion's role and the moderator role must be different roles.")
    ROLE_OUT_OF_REACH = N_(
        "You can choose only a role that you could hand out yourself. That takes **Manage Roles**, "
        "and a role that is no higher and no mightier than your own."
    )
