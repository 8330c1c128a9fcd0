"""A series in words: its table, **Same again**, and its end."""

from collections.abc import Sequence

from bot.features.leagues.messages.standings import standings_text
from bot.features.leagues.messages.state import league_title, series_title
from bot.features.leagues.values import MOST_EMPTY_NIGHTS, Again, League, SeriesEnd, Standing
from bot.present.pages import page_of
from bot.present.post import Button, Post, Style, action, lines
from bot.present.reader import N_, _, ngettext
from bot.present.readings import repeat_text
from bot.present.times import moment
from bot.present.words import small
from bot.values.repeats import Repeat

_LINES_A_PAGE = 12
_WHY_IT_ENDS = {
    SeriesEnd.NO_ORGANISER: N_("**{series}** no longer repeats, because it has no organiser."),
    SeriesEnd.NOBODY_CAME: N_(
        "**{series}** no longer repeats, because too few came {most} times in a row."
    ),
    SeriesEnd.OUT_OF_PLACE: N_(
        "**{series}** no longer repeats, because tables may no longer be opened here."
    ),
    SeriesEnd.TOO_FAR: N_("**{series}** no longer repeats, because its next night is too far off."),
}


def series_post(
    league: League, nights: int, standings: Sequence[Standing], page: int, asker: int
) -> Post:
    head = _("### {series}: the series", series=series_title(league))
    back = ((Button(_("Back"), action("league", league.id)),),)
    if not nights:
        return Post(lines(head, _("No night has finished yet.")), back)
    shown, page_buttons = page_of(standings, _LINES_A_PAGE, page, "league-series", league.id)
    shown += [line for line in standings if asker in line.user_ids and line not in shown]
    counted = ngettext("After {n} night", "{n} nights, added up", nights)
    return Post(lines(head, counted, standings_text(league, shown)), (*page_buttons, *back))


def again_post(league: League, usual: tuple[Repeat, float] | None, *, is_own: bool) -> Post:
    """Ask when. `usual` is the league's usual time, and when that next comes."""

    def button(label: str, again: Again, style: Style = Style.PLAIN) -> Button:
        return Button(label, action("league-again", league.id, again), style)

    said = [_("Open **{series}** again, here and on the same terms?", series=series_title(league))]
    buttons = [button(_("Start by button"), Again.BY_BUTTON, Style.MAIN)]
    if usual:
        repeat, at = usual
        said += [
            _("**Next time** is {when}.", when=moment(at)),
            _("**Repeat**: {repeat}", repeat=repeat_text(repeat)),
        ]
        buttons += [button(_("Next time"), Again.ONCE), button(_("Repeat"), Again.REPEATING)]
    whose = (
        _("Its points are added to the table of the series.")
        if is_own
        else _("You would be its organiser, and its points would count by themselves.")
    )
    return Post(lines(said, small(whose)), (tuple(buttons),))


def opened_post(league: League) -> Post:
    said = _("The sign-up for **{league}** is open.", league=league_title(league))
    return Post(said, ((Button(_("Manage"), action("league-manage", league.id)),),))


def open_already_post(league: League) -> Post:
    said = _("The next one is open already: **{league}**.", league=league_title(league))
    return Post(said, ((Button(_("Show it"), action("league", league.id), Style.MAIN),),))


def series_ended_post(league: League, why: SeriesEnd) -> Post:
    said = _(_WHY_IT_ENDS[why], series=series_title(league), most=MOST_EMPTY_NIGHTS)
    return Post(said, ((Button(_("Same again"), action("league-again", league.id)),),))
