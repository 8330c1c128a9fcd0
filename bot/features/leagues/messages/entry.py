"""What an entrant is told of their own part: on joining, and on dropping out."""

from bot.features.leagues.bracket import bracket_of, last_stand
from bot.features.leagues.messages.cup import absence_rule
from bot.features.leagues.messages.state import hands_notice, league_title
from bot.features.leagues.values import Entrant, League, Position, Stage
from bot.present.names import member_name
from bot.present.post import Button, MemberMenu, Post, Style, action, lines
from bot.present.reader import _, public_label


def entry_post(league: League, entrant: Entrant, position: Position) -> Post:
    """An entrant's status after joining and, with fixed pairs, the menu for choosing a partner."""
    said = lines(f"**{league_title(league)}**", own_line(league, entrant, position), hands_notice())
    if league.draw or not league.has_fixed_pairs:
        return Post(said)
    wanted = None if entrant.partner is None else league.entrants[entrant.partner].user_id
    id = action("league-partner", league.id)
    return Post(said, (MemberMenu(_("Choose your partner"), id, 1, (wanted,) if wanted else ()),))


def leaving_post(league: League, position: Position) -> Post:
    question = _("Drop out of {league}?", league=league_title(league))
    cost: str | None
    match position:
        case _ if league.draw:
            cost = absence_rule(league)
        case Position.PLAYING:
            cost = _("A computer takes your seat, and this round earns you nothing.")
        case Position.ALONE:
            cost = _("Your game ends, and this round earns you nothing.")
        case _:
            cost = _this_round(position)
    button = Button(_("Yes, drop out"), action("league-leave", league.id, 1), Style.DANGER)
    return Post(_sentences(question, cost), ((button,),))


def left_post(league: League, user_id: int, position: Position) -> Post:
    said = _("You have dropped out of {league}.", league=league_title(league))
    if league.draw and (entrant := league.entrant(user_id)):
        return Post(_sentences(said, _cup_line(league, entrant, position)))
    return Post(_sentences(said, _this_round(position), _way_back(league, position)))


def own_line(league: League, entrant: Entrant | None, position: Position) -> str | None:
    if not league.is_open or entrant is None or entrant.has_dropped_out:
        return None
    own = league.under_way and league.under_way.fixture_of(entrant.number)
    if own and position in (Position.PLAYING, Position.ALONE):
        said = _("You are at table {number} in this round.", number=own.table_id)
    elif league.draw:
        said = _cup_line(league, entrant, position)
    elif position is Position.AWAY or entrant.is_leaving(position):
        said = _sentences(_this_round(position), _way_back(league, position))
    elif not entrant.is_ready and league.stage is Stage.SIGN_UP:
        said = _("You have signed up. I will remind you when it is time to check in.")
    elif not entrant.is_ready:
        said = _("You have not checked in, and will not be seated until you do.")
    elif league.is_cup:
        said = _("You are in, and will be in the draw.")
    elif league.has_rounds_to_seat:
        number = len(league.rounds) + 1
        if league.has_byes:
            following = _("You are in, and get a seat or a bye in round {number}.", number=number)
        else:
            following = _("You are in, and will be seated for round {number}.", number=number)
        said = _sentences(_this_round(position), following)
    else:
        said = _this_round(position) or _("You sit this round out.")
    return lines(said, _partner_line(league, entrant))


def _cup_line(league: League, entrant: Entrant, position: Position) -> str:
    """Say how a cup stands for an entrant who is not playing now."""
    side, join = last_stand(bracket_of(league), entrant.number), public_label("Join")
    if side is None:
        return _("You had not checked in when the draw was made.")
    if side.is_lost(position):
        return _("You are out of this cup.")
    if position is Position.AWAY:
        return _sentences(_("A computer has your seat."), _way_back(league, position))
    if entrant.is_leaving(position) and league.has_rounds_to_seat:
        return _("Until your side is out, **{join}** brings you back.", join=join)
    return _("Your side is still in the cup.")


def _this_round(position: Position) -> str | None:
    """Say what the round under way is worth to somebody who is not playing in it now."""
    match position:
        case Position.FINISHED:
            return _("Your result in this round stands.")
        case Position.AWAY:
            return _("A computer has your seat, so this round earns you nothing.")
        case Position.RESIGNED | Position.FORFEITED:
            return _("This round earns you nothing.")
    return None


def _way_back(league: League, position: Position) -> str | None:
    join = public_label("Join")
    if position is Position.AWAY:
        return _("While the seat is free, **{join}** gives it back to you.", join=join)
    if not league.has_rounds_to_seat:
        return None
    if league.stage is not Stage.PLAYING:
        return _("**{join}** brings you back.", join=join)
    if not league.has_enough_players:
        return _("Too few players are left for another round.")
    return _("Until the last round is seated, **{join}** brings you back.", join=join)


def _sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def _partner_line(league: League, entrant: Entrant) -> str | None:
    if league.draw or not league.has_fixed_pairs:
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
