"""What can go wrong: Discord's answers to the bot, and the driver's complaints to a test."""

from typing import Any

Json = dict[str, Any]

_KNOWN = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10011: (404, "Unknown Role"),
    10013: (404, "Unknown User"),
    10014: (404, "Unknown Emoji"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    10070: (404, "Unknown Guild Scheduled Event"),
    20026: (403, "This bot has been flagged by the anti-spam system"),
    30003: (400, "Maximum number of pins reached"),
    30008: (400, "Maximum number of emojis reached"),
    30034: (400, "Maximum number of daily application command creates reached"),
    30038: (400, "Maximum number of uncompleted guild scheduled events reached (100)"),
    30046: (429, "Too many edits of messages older than 1 hour"),
    40003: (403, "Direct messages opened too fast"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged"),
    50001: (403, "Missing Access"),
    50003: (403, "Cannot execute action on a DM channel"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50008: (400, "Cannot send messages in a non-text channel"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50109: (400, "The request body contains invalid JSON"),
    50240: (400, "A bulk update cannot remove the Entry Point command"),
    50278: (403, "Cannot send messages to this user: no mutual guilds"),
    160002: (403, "Cannot reply without permission to read message history"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    160006: (400, "Maximum number of active threads reached"),
    180000: (400, "Cannot update a finished event"),
}


class ApiError(Exception):
    """An error answer to the bot. The status defaults to the one Discord gives with the code."""

    def __init__(self, code: int = 0, *, status: int | None = None, **extra: Any) -> None:
        usual_status, message = _KNOWN.get(code, (400, "Request failed"))
        self.code = code
        self.status = status or usual_status
        self.body: Json = {"code": code, "message": message, **extra}
        super().__init__(f"{self.status} {self.body}")


class RateLimited(ApiError):
    """A 429. Its scope is `user`, `global` or `shared`."""

    def __init__(self, scope: str, retry_after: float) -> None:
        super().__init__(status=429, message="You are being rate limited.", retry_after=retry_after)
        self.body["global"] = scope == "global"
        self.scope = scope


class ConnectionCut(Exception):
    """Raised by a hook, this closes the request's connection without an answer."""


def invalid(field: str, problem: str) -> ApiError:
    return ApiError(50035, errors={field: {"_errors": [{"code": "BAD", "message": problem}]}})


def require(condition: object, field: str, problem: str) -> None:
    """Refuse the request's body, naming the field at fault, unless the condition holds."""
    if not condition:
        raise invalid(field, problem)


class NotModelled(Exception):
    """The bot used something that Discord may offer and the sandbox does not."""


class SandboxFault(Exception):
    """A request met an unknown route, something not modelled, or a hook that raised."""


class Refused(Exception):
    """Discord's client would not have let the member do this."""


class NoAnswer(Exception):
    """The bot did not answer an interaction in time."""
