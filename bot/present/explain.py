"""“Why?”: why a card cannot be played, and why a trick went as it did."""

from collections.abc import Sequence
from typing import Any

from bot.present.games import presenter_of
from bot.present.names import seat_names
from bot.present.post import Button, Post, action, paragraphs
from bot.present.reader import _
from bot.values.table import Table
from engine.deal import View
from engine.errors import IllegalMove


def explanations(table: Table, view: View[Any], barred: Sequence[IllegalMove]) -> list[str]:
    presenter = presenter_of(table.game)
    # One card stands for all that are barred: the one that takes most explaining, such as a bower.
    reasons = [presenter.why_not(view, refusal) for refusal in barred]
    cards = [max(reasons, key=len)] if reasons else []
    trick = presenter.why_trick(view, seat_names(table))
    return [*([_("Last trick: {why}", why=trick)] if trick else []), *cards]


def why_post(table: Table, view: View[Any] | None, barred: Sequence[IllegalMove] = ()) -> Post:
    said = explanations(table, view, barred) if view else []
    nothing = _("There is nothing to explain yet: no trick is finished, and no card is barred.")
    rules = Button(_("Rules"), action("rules", table.id))
    return Post(paragraphs(*said) or nothing, ((rules,),))
