"""“How it works”: the rules of a league."""

from bot.features.leagues.messages.state import league_title
from bot.features.leagues.values import (
    League,
)
from bot.present.post import (
    Post,
    lines,
)
from bot.present.reader import _, ngettext, public_label
from bot.present.times import duration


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
        leftover = _("Whoever is left over plays with computers, in turn.")
    rules = [
        _("**Seats.** Partners and opponents repeat as little as I can manage.") + f" {leftover}",
        _("**Points.** A round earns 2 for each other side that you beat, and 1 for each tie."),
        _(
            "**Ties** go by your margin over the other sides, then the points that you scored, "
            "then your opponents' league points. After that the place is shared."
        ),
        _(
            "**Time.** A round has {time}. At a table that is late, a computer plays out "
            "the deals under way for everybody, and no more are dealt.",
            time=duration(league.round_seconds),
        ),
        _waiting_rule(league),
        _(
            "**Leaving.** If a computer has your seat when your table closes, the round earns you "
            "nothing, and you are out until you press **{join}** again.",
            join=public_label("Join"),
        ),
        _("**Late entry.** Join before the last round is seated. Missed rounds earn 0."),
    ]
    return Post(lines(f"### {league_title(league)}", (f"- {rule}" for rule in rules if rule)))


def _waiting_rule(league: League) -> str | None:
    if not league.plan.is_slow:
        return None
    return _(
        "**Waiting.** That time stands still while a table is paused, or one of its players sleeps "
        "or is on holiday: for {most} at most. You are warned a turn before it is up.",
        most=duration(league.longest_wait),
    )
