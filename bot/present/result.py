"""The result of a deal and of a game."""

from collections.abc import Mapping
from typing import Any

from bot.present import frame
from bot.present.games import presenter_of
from bot.present.names import player_name, seat_names
from bot.present.pictures.summary import summary_picture
from bot.present.post import Button, Post, Style, action, lines
from bot.present.reader import _
from bot.present.words import side_text, small
from bot.values.news import DealEnded
from bot.values.rating_change import RatingChange
from bot.values.scene import Scene
from bot.values.table import Status, Table
from engine.deal import View

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def deal_result_post(table: Table, news: DealEnded, view: View[Any]) -> Post:
    names = seat_names(table)
    played_out = small(_("Its score could no longer change, so the deal played itself out."))
    text = lines(
        _("**Deal {number} is over.**", number=news.deal),
        played_out if news.was_played_out else None,
        presenter_of(table.game).reckoning(view, names),
        _("Score: {totals}", totals=frame.totals_text(table, news.totals, names)),
    )
    label = _("Look back at deal {number}", number=news.deal)
    rows = ((Button(label, action("back", table.id, news.deal)),),)
    return Post(text, rows, picture=summary_picture(table, view, news.totals))


def game_result_post(scene: Scene, ratings: Mapping[int, RatingChange]) -> Post:
    table, names = scene.table, seat_names(scene.table)
    sides = sorted(table.game.sides(table.plan.seats), key=lambda side: scene.places[side[0]])

    def standing(side: tuple[int, ...]) -> str:
        place = scene.places[side[0]]
        mark = _MEDALS.get(place, f"{place}\\.") if table.status is Status.FINISHED else "-"
        return f"{mark} {side_text(side, names)}: **{scene.totals[side[0]]}**"

    text = lines(
        f"### {frame.outcome(scene, names)}",
        small(frame.title(table)),
        map(standing, sides),
        _rating_lines(table, ratings),
    )
    return Post(text, (closing_buttons(table),))


def closing_buttons(table: Table) -> tuple[Button, ...]:
    if table.is_lesson:
        again = Button(_("Another deal"), action("learn", table.plan.game), Style.GOOD)
    else:
        again = Button(_("Rematch"), action("rematch", table.id), Style.GOOD)
    if not table.finished_deals:
        return (again,)
    return (
        again,
        Button(_("Look back"), action("back", table.id, table.finished_deals[-1])),
        Button(_("Review my play"), action("review", table.id)),
    )


def _rating_lines(table: Table, ratings: Mapping[int, RatingChange]) -> list[str]:
    changes = [(player, ratings[player.id]) for player in table.players if player.id in ratings]
    if not changes:
        return []
    each = " · ".join(
        f"{player_name(table, player.id)} {change.after}{'?' * change.is_provisional} "
        f"({change.after - change.before:+})"
        for player, change in changes
    )
    provisional = any(change.is_provisional for _player, change in changes)
    note = [small(_("A rating with “?” is still provisional."))] if provisional else []
    return [_("Ratings: {changes}", changes=each), *note]
