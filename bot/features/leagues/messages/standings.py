"""A league's standings, in words."""

from collections.abc import Sequence

from bot.features.leagues.values import Kind, League, Standing
from bot.present.names import safe
from bot.present.post import lines
from bot.present.reader import _, ngettext
from bot.present.words import margin_text, small


def standings_text(league: League, standings: Sequence[Standing]) -> str:
    def line(standing: Standing) -> str:
        score = standing.score
        points = ngettext("{n} point", "{n} points", score.points)
        gone = " · " + _("left") if standing.has_dropped_out else ""
        who = " & ".join(map(safe, names_of(standing)))
        return f"{standing.place}\\. **{who}** {points} · {margin_text(score.margin)}{gone}"

    if league.kind is Kind.PROGRESSIVE:
        key = _("The points are those scored. Ties go by the margin shown.")
    else:
        key = _(
            "Ties go by the margin shown, then points scored, then the opponents' league points."
        )
    return lines(map(line, standings), small(key)) if standings else ""


def names_of(standing: Standing) -> list[str]:
    return [_("A member") if name is None else name for name in standing.names]


def leaders(standings: Sequence[Standing]) -> list[Standing]:
    """Return those in first place. It takes a point to lead."""
    return [line for line in standings if line.place == 1 and line.score.points > 0]
