"""What every hand is made of, at a table, in a lesson and in the daily deal."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.present import frame
from bot.present.controls import ButtonIds, move_rows
from bot.present.games import presenter_of
from bot.present.post import MOST_CHARACTERS, Post, Row, length, lines, paragraphs
from bot.present.reader import _
from bot.present.words import Names, cards_text, small
from engine.deal import View
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Move

_LONG_QUESTION = 320


class Surroundings(NamedTuple):
    """What the place of play adds to a hand, from top to bottom."""

    head: str
    extras: Sequence[str | None]
    scores: str | None
    footer: str | None = None
    rows: tuple[Row, ...] = ()


def hand_body(
    game: Game[Any],
    view: View[Any],
    names: Names,
    around: Surroundings,
    ids: ButtonIds,
    unconfirmed: Move | None,
) -> Post:
    """Show a deal from one seat, and ask for its move, or to confirm the `unconfirmed` one."""
    presenter = presenter_of(game)
    caution = unconfirmed and unconfirmed in view.legal and presenter.caution(view, unconfirmed)
    if caution:
        asked = f"⚠️ **{caution}**"
    elif view.choice:
        asked = _(
            "You chose **{choice}**. Nobody sees it yet, and you can change it until all have "
            "chosen.",
            choice=presenter.label(view, view.choice),
        )
    else:
        asked = presenter.question(view, names) if view.legal else ""
    held = _("Your cards: **{cards}**", cards=cards_text(view.hand)) if view.hand else None
    # A long question would push the cards off a phone's screen.
    task = lines((asked, held) if len(asked) > _LONG_QUESTION else (held, asked), around.footer)
    position = paragraphs(
        lines(around.scores, frame.order_line(view, names)),
        lines(presenter.situation(view, names), frame.chosen_line(view, names)),
    )
    if length(paragraphs(around.head, position, task)) > MOST_CHARACTERS:
        position = lines(line for line in position.splitlines() if not line.startswith(small("")))
    text = fitted(around.head, around.extras, paragraphs(position, task))
    return Post(text, move_rows(game, view, ids, unconfirmed if caution else None, around.rows))


def fitted(head: str, extras: Sequence[str | None], core: str) -> str:
    """Join paragraphs, and leave out `extras` from the first on, until Discord takes the text."""
    while length(text := paragraphs(head, *extras, core)) > MOST_CHARACTERS and extras:
        extras = extras[1:]
    return text


def objection_note(game: Game[Any], view: View[Any] | None, objection: Exception) -> str:
    """Say why a click changed nothing: its move is illegal, or else its button is out of date."""
    if view and isinstance(objection, IllegalMove):
        return f"⚠️ {presenter_of(game).why_not(view, objection)}"
    return small(_("That button was out of date, so nothing changed. This is your hand now."))
