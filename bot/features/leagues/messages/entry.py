"""What an entrant is told of their own part: on joining, and on dropping out."""

from bot.features.leagues.messages.state import dm_notice, league_title
from bot.features.leagues.values import (
    Entrant,
    League,
    Stage,
)
from bot.present.names import member_name
from bot.present.post import (
    Button,
    MemberMenu,
    Post,
    Style,
    action,
    lines,
)
from bot.present.reader import _, public_label


def entry_post(league: League, entrant: Entrant) -> Post:
    """An entrant's status after joining and, with fixed pairs, the menu for choosing a partner."""
    said = lines(f"**{league_title(league)}**", own_line(league, entrant), dm_notice(league))
    if not league.has_fixed_pairs:
        return Post(said)
    wanted = None if entrant.partner is None else league.entrants[entrant.partner].user_id
    id = action("league-partner", league.id)
    return Post(said, (MemberMenu(_("Choose your partner"), id, 1, (wanted,) if wanted else ()),))


def leaving_post(league: League) -> Post:
    said = _(
        "Drop out of {league}? A computer takes your seat, and this round earns you nothing.",
        league=league_title(league),
    )
    return Post(
        said, ((Button(_("Yes, drop out"), action("league-leave", league.id, 1), Style.DANGER),),)
    )


def left_post(league: League) -> Post:
    return Post(
        _(
            "You have dropped out of {league}. **{join}** brings you back.",
            join=public_label("Join"),
            league=league_title(league),
        )
    )


def own_line(league: League, entrant: Entrant | None) -> str | None:
    if not league.is_open or entrant is None or entrant.has_dropped_out:
        return None
    fixtures = league.under_way.fixtures if league.under_way else ()
    if own := next((each for each in fixtures if entrant.number in each.seating), None):
        said = _("You are at table {number} in this round.", number=own.table_id)
    elif not entrant.is_ready and league.stage is Stage.SIGN_UP:
        said = _("You have signed up. I will remind you when it is time to check in.")
    elif not entrant.is_ready:
        said = _("You have not checked in, and will not be seated until you do.")
    elif len(league.rounds) < league.length:
        said = _(
            "You are in, and will be seated for round {number}.", number=len(league.rounds) + 1
        )
    else:
        said = _("You sit this round out.")
    return lines(said, _partner_line(league, entrant))


def _partner_line(league: League, entrant: Entrant) -> str | None:
    if not league.has_fixed_pairs:
        return None
    if partner := league.partner_of(entrant):
        return _("Your partner is {name}.", name=member_name(partner.number, league.names))
    if entrant.partner is not None and not league.entrants[entrant.partner].has_dropped_out:
        name = member_name(entrant.partner, league.names)
        return _(
            "You are a pair once {name} has chosen you too, under **{partner}**.",
            name=name,
            partner=public_label("Partner"),
        )
    return _("You have no partner yet. If you choose none, I find you one.")
