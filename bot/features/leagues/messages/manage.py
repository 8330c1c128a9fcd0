"""The private controls of a league's organiser and the moderators."""

from bot.features.leagues.messages.state import league_title, state_line
from bot.features.leagues.values import Entrant, League, Stage
from bot.present.names import member_name
from bot.present.post import Button, MemberMenu, Post, Row, Style, action, joined, lines
from bot.present.reader import _, ngettext
from bot.present.times import duration
from bot.present.words import small


def manage_post(league: League) -> Post:
    """The private controls of the organiser and the moderators."""
    id, number = league.id, len(league.rounds)
    head = _("**Manage {league}**", league=league_title(league))
    if not league.is_open:
        return Post(lines(head, state_line(league)))
    rows: list[Row] = []
    if league.stage is not Stage.PLAYING:
        rows.append((Button(_("Start now"), action("league-start", id), Style.GOOD),))
    elif league.under_way and not league.under_way.is_time_up:
        more = _("Add {time}", time=duration(league.extension_seconds))
        rows.append(
            (
                Button(more, action("league-extend", id, number)),
                Button(_("Call time"), action("league-close", id, number)),
            )
        )
    rows += [
        MemberMenu(_("Remove an entrant"), action("league-remove", id), 1),
        (
            Button(_("Move to this channel"), action("league-move", id)),
            Button(_("Cancel league"), action("league-cancel", id), Style.DANGER),
        ),
    ]
    ready = ngettext("{n} entrant", "{n} entrants", len(league.signed_up))
    where = _("Posts and tables go to {channel}.", channel=f"<#{league.channel_id}>")
    return Post(lines(head, state_line(league), ready, small(where)), tuple(rows))


def cancelling_post(league_id: int) -> Post:
    warning = _("Cancel the league? Nobody is crowned. Tables under way play on.")
    id = action("league-cancel", league_id, 1)
    return _confirmation(league_id, warning, _("Yes, cancel it"), id)


def removing_post(league: League, entrant: Entrant) -> Post:
    warning = _(
        "Take {name} off {league}? They cannot join it again.",
        name=member_name(entrant.number, league.names),
        league=league_title(league),
    )
    id = action("league-take-off", league.id, entrant.user_id)
    return _confirmation(league.id, warning, _("Yes, remove"), id)


def removed_post(league: League, user_id: int) -> Post:
    entrant = league.entrant(user_id)
    assert entrant is not None
    said = _("You took {name} off the league.", name=member_name(entrant.number, league.names))
    return joined(Post(said), manage_post(league))


def calling_time_post(league_id: int, round: int) -> Post:
    warning = _("Close this round now? A computer plays out the deals under way.")
    id = action("league-close", league_id, round, 1)
    return _confirmation(league_id, warning, _("Yes, call time"), id)


def _confirmation(league_id: int, warning: str, label: str, id: str) -> Post:
    back = Button(_("Back"), action("league-manage", league_id))
    return Post(f"⚠️ **{warning}**", ((back, Button(label, id, Style.DANGER)),))
