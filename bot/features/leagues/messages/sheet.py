"""A league's sign-up sheet, and the overview that a member asks for."""

from collections.abc import Sequence

from bot.features.leagues.bracket import bracket_of
from bot.features.leagues.messages.cup import (
    BracketWords,
    absence_rule,
    knock_out_text,
    sections,
    tie_rule,
)
from bot.features.leagues.messages.entry import own_line
from bot.features.leagues.messages.standings import leaders, standings_text
from bot.features.leagues.messages.state import (
    dm_notice,
    league_label,
    league_rows,
    league_title,
    repeat_line,
    state_line,
)
from bot.features.leagues.values import Entrant, Kind, League, Position, Stage, Standing
from bot.present.frame import goal_of
from bot.present.lobby import pace_text
from bot.present.names import member_name
from bot.present.pages import page_of
from bot.present.post import Item, Menu, Post, action, lines, paragraphs
from bot.present.reader import _, ngettext
from bot.present.rulebook import plan_summary
from bot.present.words import small

_NAMES_ON_THE_SHEET = 24
_LINES_A_PAGE = 12


def sheet_post(league: League) -> Post:
    """The public message that stays current for as long as members can sign up."""
    head = lines(f"### {league_title(league)}", _terms_lines(league), repeat_line(league))
    if league.rounds or not league.is_open:
        return Post(paragraphs(head, state_line(league)), league_rows(league))
    text = paragraphs(
        head,
        lines(tie_rule(), absence_rule(league)) if league.is_cup else None,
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
    body = (
        _bracket_page(league, standings, page)
        if league.draw
        else _standings_page(league, standings, page, asker)
    )
    head = lines(
        f"### {league_title(league)}", _terms_lines(league), repeat_line(league), state_line(league)
    )
    text = paragraphs(head, body.text, own_line(league, league.entrant(asker), position))
    items = tuple(
        Item(league_label(each), str(each.id), each.game.title, each.id == league.id)
        for each in others
    )
    menu = (Menu(_("Another league"), action("leagues"), items),) if len(items) > 1 else ()
    rows = (*body.rows, *league_rows(league, has_standings=False), *menu)
    return Post(text, rows, picture=body.picture)


def _standings_page(league: League, standings: Sequence[Standing], page: int, asker: int) -> Post:
    if league.stage is Stage.FINISHED and not leaders(standings):
        return Post(_("Nobody won."))
    shown, buttons = page_of(standings, _LINES_A_PAGE, page, "league", league.id)
    shown += [line for line in standings if asker in line.user_ids and line not in shown]
    return Post(standings_text(league, shown) if shown else _entrant_lines(league), buttons)


def _bracket_page(league: League, standings: Sequence[Standing], page: int) -> Post:
    parts = sections(league, bracket_of(league), len(league.rounds))
    (section,), buttons = page_of(parts, 1, page, "league", league.id)
    words = BracketWords.of(league, standings)
    return Post(words.text(section), buttons, picture=words.picture(section))


def _terms_lines(league: League) -> list[str]:
    plan, game = league.plan, league.game
    if game.has_partners(plan.seats):
        company = _("fixed pairs") if league.has_fixed_pairs else _("changing partners")
    else:
        company = _("tables of {seats}", seats=plan.seats)
    said = [
        f"**{game.title}** · {plan_summary(plan)}",
        f"{_length_text(league)} · {company}",
        pace_text(plan),
    ]
    if league.kind is Kind.PROGRESSIVE:
        said.append(_("Progressive: whoever scores most points in all wins."))
    if league.is_cup:
        said.append(knock_out_text(league))
    return said


def _length_text(league: League) -> str:
    plan = league.plan
    if league.is_cup:
        return _("Each game: {goal}", goal=goal_of(plan))
    if plan.length is None:
        return " · ".join((ngettext("{n} round", "{n} rounds", league.length), goal_of(plan)))
    deals = ngettext("{n} deal", "{n} deals", plan.length)
    return ngettext("{n} round of {deals}", "{n} rounds of {deals}", league.length, deals=deals)


def _zone_line(league: League) -> str | None:
    if league.assumed_zone is None or league.stage is not Stage.SIGN_UP:
        return None
    said = _(
        "The start was read in this server's time zone, {zone}. `/settings` sets your own.",
        zone=league.assumed_zone.replace("_", " "),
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
