"""The audit log, in words."""

from collections.abc import Mapping, Sequence

from bot.features.moderation.messages.setup import changes_text
from bot.features.moderation.values import LONGEST_REASON, Act, Deed
from bot.present.names import named, safe
from bot.present.post import Button, Post, action, length, lines
from bot.present.reader import N_, _
from bot.present.times import moment
from bot.present.words import small

MOST_DEEDS_A_PAGE = 8

_ROOM = 1900
_SENTENCES = {
    Act.SET_UP: N_("{actor} changed the settings."),
    Act.PAUSED: N_("{actor} paused table {table}."),
    Act.RESUMED: N_("{actor} resumed table {table}."),
    Act.ENDED: N_("{actor} ended table {table}."),
    Act.REMOVED: N_("{actor} took {member} off table {table}."),
    Act.OFFERED_SEAT: N_("{actor} offered {member} a seat at table {table}."),
    Act.BARRED: N_("{actor} barred {member}."),
    Act.UNBARRED: N_("{actor} lifted the bar on {member}."),
    Act.VOIDED: N_("{actor} voided the result of table {table}."),
    Act.RESTORED: N_("{actor} restored the result of table {table}."),
    Act.VOIDED_MEMBER: N_("{actor} voided the results of {member} ({count})."),
    Act.RESTORED_MEMBER: N_("{actor} restored the results of {member} ({count})."),
    Act.NAMED_SEASON: N_("{actor} renamed season {count}."),
    Act.ENDED_SEASON: N_("{actor} ended season {count}."),
    Act.MOVED_SEASON_END: N_("{actor} set the last day of season {count}."),
    Act.EXPORTED: N_("{actor} exported standings and results."),
    Act.REPORTED: N_("🚩 {actor} reported table {table}."),
    Act.AVOIDED: N_("{actor} chose to avoid {member}."),
    Act.STOPPED_AVOIDING: N_("{actor} no longer avoids {member}."),
    Act.SET_UP_DAILY: N_("{actor} set up the daily deal."),
    Act.STOPPED_DAILY: N_("{actor} turned the daily deal off."),
    Act.STARTED_LEAGUE: N_("{actor} started league {count}."),
    Act.CANCELLED_LEAGUE: N_("{actor} cancelled league {count}."),
    Act.CLOSED_ROUND: N_("{actor} closed a round of league {count}."),
    Act.EXTENDED_ROUND: N_("{actor} extended a round of league {count}."),
    Act.REMOVED_ENTRANT: N_("{actor} took {member} out of league {count}."),
    Act.MOVED_LEAGUE: N_("{actor} moved league {count} to another channel."),
}


def log_post(deeds: Sequence[Deed], skipped: int, member_id: int, names: Mapping[int, str]) -> Post:
    """Show as many of the entries as fit. `deeds` holds one more than a page if there are more."""
    if not deeds:
        return Post(_("The audit log has no such entries."))
    text, shown = _("### Audit log"), 0
    for deed in deeds[:MOST_DEEDS_A_PAGE]:
        entry = lines(small(moment(deed.done_at)), deed_text(deed, names))
        if shown and length(text) + length(entry) > _ROOM:
            break
        text, shown = lines(text, entry), shown + 1
    if not skipped and shown == len(deeds):
        return Post(text)
    newest = Button(_("Newest"), action("audit", 0, member_id), is_enabled=skipped > 0)
    further = action("audit", skipped + shown, member_id)
    return Post(text, ((newest, Button(_("Older"), further, is_enabled=shown < len(deeds))),))


def deed_text(deed: Deed, names: Mapping[int, str]) -> str:
    sentence = _(
        _SENTENCES[deed.act],
        actor=named(deed.actor_id, names.get(deed.actor_id)),
        member=named(deed.member_id, names.get(deed.member_id or 0)),
        table=deed.table_id,
        count=deed.count,
    )
    if not deed.detail:
        return sentence
    if deed.act is Act.SET_UP:
        return lines(sentence, changes_text(deed.detail))
    return lines(sentence, f"> {safe(deed.detail, LONGEST_REASON)}")
