"""“How it works”: the rules of a league."""

from collections.abc import Iterator

from bot.features.leagues.messages.cup import absence_rule, knock_out_text, tie_rule
from bot.features.leagues.messages.state import league_title
from bot.features.leagues.values import Kind, League
from bot.present.post import Post, lines
from bot.present.reader import _, ngettext, public_label
from bot.present.times import duration


def rules_post(league: League) -> Post:
    if league.is_cup:
        rules = [*_cup_rules(league), *_time_rules(league)]
    else:
        points = _progressive_rules if league.kind is Kind.PROGRESSIVE else _league_rules
        rules = [_seats_rule(league), *points(league), *_time_rules(league), *_entry_rules()]
    return Post(lines(f"### {league_title(league)}", (f"- {rule}" for rule in rules)))


def _seats_rule(league: League) -> str:
    if league.has_byes:
        leftover = _("Whoever is left over has a bye. Nobody has a second before all have had one.")
    else:
        leftover = _("Whoever is left over plays with computers, in turn.")
    return _("**Seats.** Partners and opponents repeat as little as I can manage.") + f" {leftover}"


def _league_rules(league: League) -> Iterator[str]:
    yield _("**Points.** A round earns 2 for each other side that you beat, and 1 for each tie.")
    if league.has_byes:
        rivals = len(league.game.sides(league.plan.seats)) - 1
        yield ngettext(
            "**A bye** earns {n} point, like a draw.",
            "**A bye** earns {n} points, like a draw.",
            rivals,
        )
    yield _(
        "**Ties** go by your margin over the other sides, then the points that you scored, "
        "then your opponents' league points. After that the place is shared."
    )


def _progressive_rules(league: League) -> Iterator[str]:
    yield _(
        "**Points.** A round earns what your side scored, won or lost. If time is called, "
        "that is the score once the deals under way are played out."
    )
    if league.has_byes:
        yield _("**A bye** earns the round's average score.")
    if league.target:
        yield _(
            "**Resigning** earns nothing. If it ends the game, the winners earn at least {target}.",
            target=league.target,
        )
    else:
        yield _(
            "**Resigning** earns nothing. If it ends the game, the winners earn at least the "
            "round's average score."
        )
    yield _("**Ties** go by your margin over the other sides. After that the place is shared.")


def _cup_rules(league: League) -> Iterator[str]:
    yield _(
        "**The draw** is made at the start, and nobody joins later. Seeds go by all-time rating; "
        "members who hide from the boards count as newcomers. The best seeds get the byes."
    )
    yield knock_out_text(league) + " " + _("Computers fill empty seats, and never go through.")
    yield tie_rule()
    yield absence_rule(league)
    yield _("**Resigning** puts you out. If you avoid somebody at your table, you are not seated.")


def _time_rules(league: League) -> Iterator[str]:
    yield _(
        "**Time.** A round has {time}. At a table that is late, a computer plays out "
        "the deals under way for everybody, and no more are dealt.",
        time=duration(league.round_seconds),
    )
    if league.plan.is_slow:
        yield _(
            "**Waiting.** That time stands still while a table is paused, or one of its players "
            "sleeps or is on holiday: for {most} at most. You are warned a turn before it is up.",
            most=duration(league.longest_wait),
        )


def _entry_rules() -> Iterator[str]:
    yield _(
        "**Leaving.** If a computer has your seat when your table closes, the round earns you "
        "nothing, and you are out until you press **{join}** again.",
        join=public_label("Join"),
    )
    yield _("**Late entry.** Join before the last round is seated. Missed rounds earn 0.")
