"""“Why?”: the state of a deal, why a card cannot be played, and why a trick went as it did."""

from collections.abc import Sequence
from typing import Any

from bot.present import frame
from bot.present.games import presenter_of
from bot.present.names import seat_names
from bot.present.post import Button, Post, action, fitted, lines
from bot.present.reader import _
from bot.present.words import Names
from bot.values.scene import Scene
from engine.deal import View
from engine.errors import IllegalMove
from engine.game import Game


def explanations(
    game: Game[Any], view: View[Any], names: Names, barred: Sequence[IllegalMove]
) -> list[str]:
    presenter = presenter_of(game)
    # One card stands for all that are barred: the one that takes most explaining, such as a bower.
    reasons = [presenter.why_not(view, refusal) for refusal in barred]
    cards = [max(reasons, key=len)] if reasons else []
    trick = presenter.why_trick(view, names)
    return [*([_("Last trick: {why}", why=trick)] if trick else []), *cards]


def why_post(scene: Scene, view: View[Any] | None, barred: Sequence[IllegalMove]) -> Post:
    """Show the full state of a deal, for the button on the table's panel."""
    table, names = scene.table, seat_names(scene.table)
    rows = ((Button(_("Rules"), action("rules", table.id)),),)
    if view is None:
        return Post(_("That deal is over."), rows)
    head = lines(
        f"**{frame.title(table)}** · {frame.deal_title(table, view.place.number)}",
        frame.score_line(scene, names),
        frame.order_line(view, names),
    )
    state = lines(presenter_of(table.game).situation(view, names), frame.chosen_line(view, names))
    return Post(fitted(head, [lines(explanations(table.game, view, names, barred))], state), rows)
