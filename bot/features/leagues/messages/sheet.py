"""A league's sign-up sheet, and the overview that a member asks for."""

from collections.abc import Sequence

from bot.features.leagues.messages.entry import own_line
from bot.features.leagues.messages.standings import leaders, standings_text
from bot.features.leagues.messages.state import (
    dm_notice,
    league_label,
    league_rows,
    league_title,
    state_line,
)
from bot.features.leagues.values import (
    Entrant,
    League,
    Position,
    Stage,
    Standing,
)
from bot.present.lobby import pace_text
from bot.present.names import member_name, safe
from bot.present.pages import page_of
from bot.present.post import (
    Item,
    Menu,
    Post,
    action,
    lines,
    paragraphs,
)
from bot.present.reader import _, ngettext
from bot.present.rulebook import plan_summary
from bot.present.words import small

_NAMES_ON_THE_SHEET = 24
_LINES_A_PAGE = 12


def sheet_post(league: League) -> Post:
    """The public message that stays current for as long as members can sign up."""
    head = lines(f"### {league_title(league)}", _terms_lines(league))
    if league.rounds or not league.is_open:
        return Post(paragraphs(head, state_line(league)), league_rows(league))
    text = paragraphs(
        head,
        lines(state_line(league), _zone_line(league), _entrant_lines(league)),
        dm_notice(league),
    )
    return Post(text, league_rows(league))


def overview_post(
    league: League,
    standings: Sequence[Standing],
    page: int,
    asker: int,
    position: Position,
    others: Sequence[League],
) -> Post:
    """One member's view of a league, with a menu of the server's other leagues."""
    if league.stage is Stage.FINISHED and not leaders(standings):
        standings = []
    shown, page_buttons = page_of(standings, _LINES_A_PAGE, page, "league", league.id)
    shown += [line for line in standings if asker in line.user_ids and line not in shown]
    text = paragraphs(
        lines(f"### {league_title(league)}", _terms_lines(league), state_line(league)),
        standings_text(shown) if league.rounds and shown else _entrant_lines(league),
        own_line(league, league.entrant(asker), position),
    )
    items = tuple(
        Item(league_label(each), str(each.id), each.game.title, each.id == league.id)
        for each in others
    )
    menu = (Menu(_("Another league"), action("leagues"), items),) if len(items) > 1 else ()
    return Post(text, (*page_buttons, *league_rows(league, has_standings=False), *menu))


def _terms_lines(league: League) -> list[str]:
    plan, game = league.plan, league.game
    assert plan.length is not None
    deals = ngettext("{n} deal", "{n} deals", plan.length)
    shape = [ngettext("{n} round of {deals}", "{n} rounds of {deals}", league.length, deals=deals)]
    if game.has_partners(plan.seats):
        shape.append(_("fixed pairs") if league.has_fixed_pairs else _("changing partners"))
    else:
        shape.append(_("tables of {seats}", seats=plan.seats))
    return [
        f"**{game.title}** · {plan_summary(plan)}",
        " · ".join(shape),
        pace_text(plan),
    ]


def _zone_line(league: League) -> str | None:
    if league.assumed_zone is None or league.stage is not Stage.SIGN_UP:
        return None
    said = _(
        "The start was read in this server's time zone, {zone}. `/settings` sets your own.",
        zone=safe(league.assumed_zone, 40),
    )
    return small(said)


def _entrant_lines(league: League) -> str:
    def name(entrant: Entrant) -> str:
        is_checked_in = league.stage is Stage.CHECK_IN and entrant.is_ready
        return f"{member_name(entrant.number, league.names)}{' ✅' * is_checked_in}"

    signed_up, names = league.signed_up, []
    for entrant in signed_up[:_NAMES_ON_THE_SHEET]:
        partner = league.partner_of(entrant)
        if partner is None:
            names.append(name(entrant))
        elif entrant.number < partner.number:
            names.append(f"{name(entrant)} & {name(partner)}")
    if not names:
        return _("Nobody has signed up yet.")
    listed = ", ".join(names) + ", …" * (len(signed_up) > _NAMES_ON_THE_SHEET)
    return ngettext(
        "**{n} entrant:** {names}", "**{n} entrants:** {names}", len(signed_up), names=listed
    )
