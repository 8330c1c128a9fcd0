"""What a server is told unasked: a season's podium, the warning before it, and the week's news.

The structs are stored as JSON in the server's outbox, so a released field keeps its name.
"""

from enum import StrEnum, auto

from msgspec import Struct


class SeasonEnded(Struct, frozen=True, tag="season_ended"):
    season: int
    due_at: float


class SeasonEnding(Struct, frozen=True, tag="season_ending"):
    season: int
    ends_at: float


class WeekEnded(Struct, frozen=True, tag="week_ended"):
    until: float


class Task(StrEnum):
    """What Discord may not let the bot do."""

    REPORTS = auto()
    BULLETINS = auto()
    BOARD = auto()
    PIN = auto()
    CHAMPION = auto()
    DELETED_ROLE = auto()


class TaskFailed(Struct, frozen=True, tag="task_failed"):
    task: Task
    channel_or_role_id: int
