"""What players hear when their results are voided or restored: never by whom, or why."""

from bot.features.moderation.values import AuditEntry
from bot.features.standings.messages.history import result_title
from bot.features.standings.values.results import Result
from bot.present.names import mention, safe
from bot.present.post import Post, lines
from bot.present.reader import _
from bot.present.words import small


def notice_post(
    entry: AuditEntry, result: Result, server_name: str, *, has_league_game: bool
) -> Post:
    server = small(safe(server_name, 60)) if server_name else None
    return Post(lines(_text(entry, result, has_league_game), server), is_loud=True)


def mention_post(entry: AuditEntry, result: Result, user_id: int, *, has_league_game: bool) -> Post:
    said = _text(entry, result, has_league_game)
    return Post(f"{mention(user_id)} {said}", mentions=(user_id,), is_loud=True)


def league_note() -> str:
    return _("It is off the server's boards, but still counts in its league or cup.")


def leagues_note() -> str:
    return _("League and cup games still count in their league or cup.")


def _text(entry: AuditEntry, result: Result, has_league_game: bool) -> str:
    if entry.table_id is None and result.is_void:
        said = _("A moderator has voided one or more of your games. `/history` shows which.")
        return lines(said, leagues_note() if has_league_game else None)
    if entry.table_id is None:
        return _("A moderator has let one or more of your void games count again.")
    game = result_title(result)
    if result.is_void and result.is_arranged:
        return lines(_("A moderator has voided **{game}**.", game=game), league_note())
    if result.is_void:
        return _("A moderator has voided **{game}**. It counts for nobody.", game=game)
    return _("A moderator has restored **{game}**. It counts again.", game=game)
