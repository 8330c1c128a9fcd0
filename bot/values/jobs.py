"""Work that is stored as a row until some process has done it."""

from typing import NamedTuple

AT_ONCE = 0.0
"""A due time that goes ahead of everything that is merely due."""

# The kinds of job that the core gives rise to. They are stored, so a released one keeps its name.
DEADLINE = "deadline"
COMPUTERS = "computers"
TABLE_POSTS = "table posts"
SERVER_NEWS = "club posts"
HAND = "hand"
TURN_NOTICE = "call"
ALERT = "alert"
REMATCH_INVITATION = "rematch invitation"
LOBBY_NOTICE = "lobby notice"
MEMBERSHIP_CHECK = "roll call"
HOLIDAY_END = "holiday end"
ONE_MORE = "one more"
RESTORED = "restored"
THREAD_TITLE = "thread title"
CHANNEL_REVIEW = "channel review"


class Job(NamedTuple):
    """There is one job at most for a kind, subject and part, and it never runs twice at once.

    Scheduling it again keeps the earlier time, so a handler looks at the present state and must
    bear being run early or twice. `version` is the least version of the subject that it must see,
    and `home` is the process that should run it for as long as that process lives.
    """

    kind: str
    subject: int
    part: int = 0
    due_at: float = AT_ONCE
    version: int = 0
    home: str | None = None
    attempts: int = 0
