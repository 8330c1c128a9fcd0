"""A league's sign-up sheet, its standings, its rules, and what its entrants and organiser see."""

from collections.abc import Sequence

from bot.features.leagues.values import (
    CHECK_IN_LASTS,
    LONGEST_NAME,
    Entrant,
    League,
    Stage,
    Standing,
)
from bot.present.lobby import pace_text
from bot.present.names import member_name, plain, safe
from bot.present.pages import page_of
from bot.present.post import (
    Button,
    Item,
    MemberMenu,
    Menu,
    Post,
    Row,
    Style,
    action,
    lines,
    paragraphs,
)
from bot.present.reader import _, ngettext, public_label
from bot.present.rulebook import plan_summary
from bot.present.times import duration, moment, relative
from bot.present.words import margin_text, small

_NAMES_ON_THE_SHEET = 24
_LINES_A_PAGE = 12


def league_label(league: League) -> str:
    return (
        plain(league.name, LONGEST_NAME) if league.name else _("League {number}", number=league.id)
    )


def league_title(league: League) -> str:
    return safe(league_label(league), LONGEST_NAME)


def sheet_post(league: League) -> Post:
    """The public message that stays current for as long as members can sign up."""
    head = lines(f"### {league_title(league)}", _terms_lines(league))
    if league.rounds or not league.is_open:
        return Post(paragraphs(head, _state_line(league)), league_rows(league))
    text = paragraphs(
        head,
        lines(_state_line(league), _zone_line(league), _entrant_lines(league)),
        _dm_notice(league),
    )
    return Post(text, league_rows(league))


def overview_post(
    league: League, standings: Sequence[Standing], page: int, asker: int, others: Sequence[League]
) -> Post:
    """One member's view of a league, with a menu of the server's other leagues."""
    shown, page_buttons = page_of(standings, _LINES_A_PAGE, page, "league", league.id)
    shown += [line for line in standings if asker in line.user_ids and line not in shown]
    text = paragraphs(
        lines(f"### {league_title(league)}", _terms_lines(league), _state_line(league)),
        standings_text(shown) if league.rounds and shown else _entrant_lines(league),
        _own_line(league, league.entrant(asker)),
    )
    items = tuple(
        Item(league_label(each), str(each.id), each.game.title, each.id == league.id)
        for each in others
    )
    menu = (Menu(_("Another league"), action("leagues"), items),) if len(items) > 1 else ()
    return Post(text, (*page_buttons, *league_rows(league, has_standings=False), *menu))


def standings_text(standings: Sequence[Standing]) -> str:
    def line(standing: Standing) -> str:
        score = standing.score
        points = ngettext("{n} point", "{n} points", score.points)
        gone = " · " + _("left") if standing.has_dropped_out else ""
        who = " & ".join(map(safe, names_of(standing)))
        return f"{standing.place}\\. **{who}** {points} · {margin_text(score.margin)}{gone}"

    key = _("Ties go by the margin shown, then points scored, then the opponents' league points.")
    return lines(map(line, standings), small(key)) if standings else ""


def names_of(standing: Standing) -> list[str]:
    return [_("A member") if name is None else name for name in standing.names]


def league_rows(league: League, *, has_standings: bool = True) -> tuple[Row, ...]:
    views = [Button(_("How it works"), action("league-rules", league.id))]
    if has_standings and league.rounds:
        views.insert(0, Button(_("Standings"), action("league", league.id)))
    if not league.is_open:
        return (tuple(views),)
    join = _("Check in") if league.stage is Stage.CHECK_IN else _("Join")
    entry = [
        Button(
            join, action("league-join", league.id), Style.MAIN, len(league.rounds) < league.length
        ),
        Button(_("Drop out"), action("league-leave", league.id)),
    ]
    if league.has_fixed_pairs:
        entry.append(Button(_("Partner"), action("league-partners", league.id)))
    return tuple(entry), (*views, Button(_("Manage"), action("league-manage", league.id)))


def entry_post(league: League, entrant: Entrant) -> Post:
    """An entrant's status after joining and, with fixed pairs, the menu for choosing a partner."""
    said = lines(f"**{league_title(league)}**", _own_line(league, entrant), _dm_notice(league))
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


def manage_post(league: League) -> Post:
    """The private controls of the organiser and the moderators."""
    id, number = league.id, len(league.rounds)
    head = _("**Manage {league}**", league=league_title(league))
    if not league.is_open:
        return Post(lines(head, _state_line(league)))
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
    return Post(lines(head, _state_line(league), ready, small(where)), tuple(rows))


def cancelling_post(league_id: int) -> Post:
    warning = _("Cancel the league? Nobody is crowned. Tables under way play on.")
    id = action("league-cancel", league_id, 1)
    return _confirmation(league_id, warning, _("Yes, cancel it"), id)


def calling_time_post(league_id: int, round: int) -> Post:
    warning = _("Close this round now? A computer plays out the deals under way.")
    id = action("league-close", league_id, round, 1)
    return _confirmation(league_id, warning, _("Yes, call time"), id)


def rules_post(league: League) -> Post:
    rivals = len(league.game.sides(league.plan.seats)) - 1
    if league.has_byes:
        leftover = ngettext(
            "Whoever is left over has a bye, worth {n} point, like a draw. Nobody has a second "
            "before all have had one.",
            "Whoever is left over has a bye, worth {n} points, like a draw. Nobody has a second "
            "before all have had one.",
            rivals,
        )
    else:
        leftover = _("Computers fill the empty seats.")
    rules = [
        _("**Seats.** Partners and opponents repeat as little as I can manage.") + f" {leftover}",
        _("**Points.** A round earns 2 for each other side that you beat, and 1 for each tie."),
        _(
            "**Ties** go by your margin over the other sides, then the points that you scored, "
            "then your opponents' league points. After that the place is shared."
        ),
        _(
            "**Time.** A round lasts {time} at most. At a table that is late, a computer plays out "
            "the deals under way for everybody, and no more are dealt.",
            time=duration(league.round_seconds),
        ),
        _(
            "**Leaving.** If a computer has your seat when your table closes, the round earns you "
            "nothing, and you are out until you press **{join}** again.",
            join=public_label("Join"),
        ),
        _("**Late entry.** Join before the last round is seated. Missed rounds earn 0."),
    ]
    return Post(lines(f"### {league_title(league)}", (f"- {rule}" for rule in rules)))


def _confirmation(league_id: int, warning: str, label: str, id: str) -> Post:
    back = Button(_("Back"), action("league-manage", league_id))
    return Post(f"⚠️ **{warning}**", ((back, Button(label, id, Style.DANGER)),))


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


def out_of_place_text(league: League) -> str:
    return _(
        "Round {number} waits, because tables may no longer be opened in the league's channel. "
        "Use `/league manage` where they may, and press **Move to this channel**.",
        number=len(league.rounds) + 1,
    )


def _zone_line(league: League) -> str | None:
    if league.assumed_zone is None or league.stage is not Stage.SIGN_UP:
        return None
    said = _(
        "The start was read in this server's time zone, {zone}. `/settings` sets your own.",
        zone=safe(league.assumed_zone, 40),
    )
    return small(said)


def _state_line(league: League) -> str:
    if league.stage is Stage.FINISHED:
        return _("This league is over.")
    if league.stage is Stage.CALLED_OFF:
        return _("This league was called off.")
    if league.under_way and league.under_way.is_time_up:
        return _("Time has been called on round {number}.", number=len(league.rounds))
    if round := league.under_way:
        return _(
            "Round {number} of {length} closes {when} at the latest.",
            number=len(league.rounds),
            length=league.length,
            when=relative(round.ends_at),
        )
    if league.is_out_of_place:
        return out_of_place_text(league)
    if league.stage is Stage.PLAYING:
        return _("Round {number} is about to be seated.", number=len(league.rounds) + 1)
    if league.starts_at is None:
        return _(
            "It starts when its organiser presses **Start now**, under **{manage}**.",
            manage=public_label("Manage"),
        )
    when = {"time": moment(league.starts_at), "when": relative(league.starts_at)}
    if league.stage is Stage.CHECK_IN:
        return _("**Check-in is open.** It starts {when}, for those who have checked in.", **when)
    if league.is_club_night:
        before = duration(CHECK_IN_LASTS)
        return _(
            "It starts {time} ({when}). Check-in opens {before} earlier.", before=before, **when
        )
    return _("It starts {time} ({when}).", **when)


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


def _own_line(league: League, entrant: Entrant | None) -> str | None:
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


def _dm_notice(league: League) -> str:
    if league.is_club_night:
        return small(
            _("Joining brings a reminder, and your hands by DM; `/settings` turns DMs off.")
        )
    return small(_("Joining brings your hands by DM; `/settings` turns that off."))
