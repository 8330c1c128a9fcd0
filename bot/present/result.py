"""The result of a deal and of a game."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.present import frame
from bot.present.games import presenter_of
from bot.present.luck import luck_line
from bot.present.names import player_name, seat_names
from bot.present.pictures.summary import summary_picture
from bot.present.post import Button, Post, Style, action, lines
from bot.present.reader import _
from bot.present.verdict import Verdict, final_names
from bot.present.words import Names, margin_text, side_text, small
from bot.values.news import DealEnded
from bot.values.par import DealPar
from bot.values.rating_change import RatingChange
from bot.values.scene import Scene
from bot.values.table import Status, Table
from engine.deal import View
from engine.moves import Seat

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def deal_result_post(table: Table, news: DealEnded, view: View[Any]) -> Post:
    """Give the new totals and the gains. How they came about is behind the button."""
    names, scores = seat_names(table), view.scores
    assert scores is not None

    def total(side: tuple[Seat, ...]) -> str:
        gain = f"\N{NO-BREAK SPACE}({margin_text(scores[side[0]])})" if scores[side[0]] else ""
        return f"{side_text(side, names)} **{news.totals[side[0]]}**{gain}"

    sides = sorted(table.game.sides(table.plan.seats), key=lambda side: -news.totals[side[0]])
    over = _("**Deal {number} is over.**", number=news.deal)
    verdict = presenter_of(table.game).verdict(view)
    played_out = small(_("Its score could no longer change, so the deal played itself out."))
    text = lines(
        f"{over} {verdict[0].upper()}{verdict[1:]}." if verdict else over,
        played_out if news.was_played_out else None,
        " · ".join(map(total, sides)) if any(scores) else None,
    )
    label = _("Look back at deal {number}", number=news.deal)
    rows = ((Button(label, action("back", table.id, news.deal)),),)
    return Post(text, rows, picture=summary_picture(table, view, news.totals))


def game_result_post(
    scene: Scene, ratings: Mapping[int, RatingChange], pars: Sequence[DealPar] = ()
) -> Post:
    table, names, verdict = scene.table, final_names(scene), Verdict.of(scene)
    players = sorted(table.players, key=lambda player: scene.places[player.seat])
    text = lines(
        f"### {frame.outcome(scene)}",
        small(frame.title(table)),
        _standings(scene, names),
        # Whoever walks away from a game against computers needs no telling.
        verdict.leavers() if len(table.players) > 1 else None,
        verdict.forfeit(),
        luck_line(table.game, pars, lambda side: side_text(side, names)),
        rating_line(
            [(player_name(table, p.id), ratings[p.id]) for p in players if p.id in ratings]
        ),
    )
    return Post(text, (closing_buttons(table),))


def closing_buttons(table: Table) -> tuple[Button, ...]:
    if table.is_lesson:
        again = Button(_("Learn by playing"), action("learn", table.plan.game), Style.GOOD)
    else:
        again = Button(_("Rematch"), action("rematch", table.id), Style.GOOD)
    if not table.finished_deals:
        return (again,)
    return (
        again,
        Button(_("Look back"), action("back", table.id, table.finished_deals[-1])),
        Button(_("Review my play"), action("review", table.id)),
    )


def _standings(scene: Scene, names: Names) -> list[str]:
    table, places, totals = scene.table, scene.places, scene.totals
    if table.status is not Status.FINISHED:
        return [frame.score_line(scene, names)] if any(totals) else []
    sides = sorted(table.game.sides(table.plan.seats), key=lambda side: places[side[0]])
    if [places[side[0]] for side in sides] == [1, 2]:
        won, lost = (totals[side[0]] for side in sides)
        losers = side_text(sides[1], names)
        return [_("**{won}** to **{lost}** against {names}", won=won, lost=lost, names=losers)]

    def standing(side: tuple[Seat, ...]) -> str:
        mark = _MEDALS.get(places[side[0]], f"{places[side[0]]}\\.")
        return f"{mark} {side_text(side, names)}: **{totals[side[0]]}**"

    return list(map(standing, sides))


def rating_line(changes: Sequence[tuple[str, RatingChange]]) -> str | None:
    """Give what a game did to each rating, by the member's name as a message shows it."""
    if not changes:
        return None
    each = " · ".join(
        f"{name} {change.after}{'?' * change.is_provisional}"
        f"\N{NO-BREAK SPACE}({margin_text(change.after - change.before)})"
        for name, change in changes
    )
    if any(change.is_provisional for _name, change in changes):
        said = _("Ratings (? is provisional): {changes}", changes=each)
    else:
        said = _("Ratings: {changes}", changes=each)
    return lines(small(said), _weight_line([change.weight for _name, change in changes]))


def _weight_line(weights: Sequence[float]) -> str | None:
    """A side that left or resigned may bear more of a game than the others."""
    if min(weights) == 1:
        return None
    if len(set(weights)) > 1:
        return small(_("For those who played on, this game counts for less."))
    return small(
        _(
            "This game counts for less ({percent}/100), as short games and long runs among the "
            "same players do.",
            percent=round(100 * weights[0]),
        )
    )
