"""The messages that show the audit log."""

from collections.abc import Mapping, Sequence

from bot.features.moderation.messages.setup import changes_text
from bot.features.moderation.values import LONGEST_REASON, AuditAction, AuditEntry
from bot.present.names import named, safe
from bot.present.pages import page_buttons
from bot.present.post import Item, Menu, Post, action, length, lines
from bot.present.reader import N_, _
from bot.present.times import moment
from bot.present.words import small

MOST_ENTRIES_A_PAGE = 8

_ROOM = 1900
_SENTENCES = {
    AuditAction.SET_UP: N_("{actor} changed the settings."),
    AuditAction.PAUSED: N_("{actor} paused table {table}."),
    AuditAction.RESUMED: N_("{actor} resumed table {table}."),
    AuditAction.ENDED: N_("{actor} ended table {table}."),
    AuditAction.REMOVED: N_("{actor} took {member} off table {table}."),
    AuditAction.OFFERED_SEAT: N_("{actor} offered {member} a seat at table {table}."),
    AuditAction.BARRED: N_("{actor} barred {member}."),
    AuditAction.UNBARRED: N_("{actor} lifted the bar on {member}."),
    AuditAction.VOIDED: N_("{actor} voided the result of table {table}."),
    AuditAction.RESTORED: N_("{actor} restored the result of table {table}."),
    AuditAction.VOIDED_MEMBER: N_("{actor} voided the results of {member} ({count})."),
    AuditAction.RESTORED_MEMBER: N_("{actor} restored the results of {member} ({count})."),
    AuditAction.NAMED_SEASON: N_("{actor} renamed season {count}."),
    AuditAction.ENDED_SEASON: N_("{actor} ended season {count}."),
    AuditAction.MOVED_SEASON_END: N_("{actor} set the last day of season {count}."),
    AuditAction.EXPORTED: N_("{actor} exported standings and results."),
    AuditAction.REPORTED: N_("🚩 {actor} reported table {table}."),
    AuditAction.AVOIDED: N_("{actor} chose to avoid {member}."),
    AuditAction.STOPPED_AVOIDING: N_("{actor} no longer avoids {member}."),
    AuditAction.SET_UP_DAILY: N_("{actor} set up the daily deal."),
    AuditAction.STOPPED_DAILY: N_("{actor} turned the daily deal off."),
    AuditAction.STARTED_LEAGUE: N_("{actor} started league {count}."),
    AuditAction.STOPPED_REPEAT: N_("{actor} stopped league {count} from repeating."),
    AuditAction.CANCELLED_LEAGUE: N_("{actor} cancelled league {count}."),
    AuditAction.CLOSED_ROUND: N_("{actor} closed a round of league {count}."),
    AuditAction.EXTENDED_ROUND: N_("{actor} extended a round of league {count}."),
    AuditAction.REMOVED_ENTRANT: N_("{actor} took {member} out of league {count}."),
    AuditAction.MOVED_LEAGUE: N_("{actor} moved league {count} to another channel."),
}


def log_post(
    entries: Sequence[AuditEntry], skipped: int, member_id: int, names: Mapping[int, str]
) -> Post:
    """Show as many entries as fit. `entries` holds one more than a page if there are more."""
    if not entries:
        return Post(_("The audit log has no such entries."))
    text, shown = _("### Audit log"), 0
    for entry in entries[:MOST_ENTRIES_A_PAGE]:
        line = lines(small(moment(entry.done_at)), entry_text(entry, names))
        if shown and length(text) + length(line) > _ROOM:
            break
        text, shown = lines(text, line), shown + 1
    # Pages differ in length, so each goes by its offset, and the only way back is to the first.
    offsets = sorted({0, skipped, skipped + shown if shown < len(entries) else skipped})
    labels = _("Newest"), _("Older")
    buttons = page_buttons(lambda skip: action("audit", skip, member_id), skipped, offsets, labels)
    return Post(text, tuple(filter(None, (_reports_menu(entries[:shown]), buttons))))


def entry_text(entry: AuditEntry, names: Mapping[int, str]) -> str:
    sentence = _(
        _SENTENCES[entry.act],
        actor=named(entry.actor_id, names.get(entry.actor_id)),
        member=named(entry.member_id, names.get(entry.member_id or 0)),
        table=entry.table_id,
        count=entry.count,
    )
    if not entry.detail:
        return sentence
    if entry.act is AuditAction.SET_UP:
        return lines(sentence, changes_text(entry.detail))
    return lines(sentence, f"> {safe(entry.detail, LONGEST_REASON)}")


def _reports_menu(entries: Sequence[AuditEntry]) -> Menu | None:
    table_ids = dict.fromkeys(e.table_id for e in entries if e.act is AuditAction.REPORTED)
    items = tuple(Item(_("Table {table}", table=id), str(id)) for id in table_ids)
    return Menu(_("Handle a report"), action("reported"), items) if items else None
