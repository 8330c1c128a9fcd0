"""What every hand is made of, at a table, in a lesson and in the daily deal."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.present import frame
from bot.present.controls import Controls, move_rows
from bot.present.explain import explanations
from bot.present.games import presenter_of
from bot.present.post import MOST_CHARACTERS, Post, fitted, length, lines, paragraphs
from bot.present.reader import _
from bot.present.words import Names, cards_text, small
from bot.values.taps import DoubleTap
from engine.deal import View
from engine.errors import IllegalMove
from engine.game import Game
from engine.moves import Move


class Details(NamedTuple):
    """What “Why?” adds to a hand, beyond the state of its deal."""

    scores: str | None
    earlier: Sequence[str | None]
    """Paragraphs on what came before. They give way if the message would be too long."""
    barred: Sequence[IllegalMove]


class HandParts(NamedTuple):
    """What the place of play adds to a hand, from top to bottom."""

    head: str
    scores: str | None = None
    news: str | None = None
    """What came of the last move, where the deal itself does not show it."""
    tip: str | None = None
    """It stands next to the buttons."""
    footer: str | None = None
    details: Details | None = None
    question: str | None = None
    """It is asked in place of the game's own."""


def hand_body(
    game: Game[Any], view: View[Any], names: Names, parts: HandParts, controls: Controls
) -> Post:
    """Show a deal from one seat at a glance, or in full if it has `details`."""
    presenter, held = presenter_of(game), controls.unconfirmed
    if held not in view.legal:
        controls = controls._replace(unconfirmed=None)
    cards = _("Your cards: **{cards}**", cards=cards_text(view.hand)) if view.hand else None
    asked = _question(game, view, names, controls.unconfirmed, in_full=bool(parts.details))
    task = lines(
        cards, parts.question or asked, None if controls.unconfirmed else parts.tip, parts.footer
    )
    rows = move_rows(game, view, controls)
    if parts.details is None:
        summary = presenter.summary(view, _with_partner_marked(game, view, names))
        head = lines(parts.head, parts.scores)
        return Post(fitted(head, [parts.news], lines(summary, task), joint="\n"), rows)
    scores, earlier, barred = parts.details
    state = lines(presenter.situation(view, names), frame.chosen_line(view, names))
    extras = [
        *earlier,
        lines(scores, frame.order_line(view, names)),
        state,
        lines(explanations(game, view, names, barred)),
    ]
    if length(paragraphs(parts.head, state, task)) > MOST_CHARACTERS:
        extras[-2] = lines(presenter.summary(view, names))
    return Post(fitted(parts.head, extras, task, keep=extras[-2]), rows)


def tip_line(game: Game[Any], view: View[Any], names: Names) -> str | None:
    tip = presenter_of(game).tip(view, names) if view.seat in view.awaited else None
    return tip and small(f"💡 {tip}")


def ending_lines(game: Game[Any], view: View[Any], names: Names) -> list[str]:
    """Show the last two tricks of a finished deal: the last of them played itself."""
    return [small(line) for line in presenter_of(game).recent_tricks(view, names, 2)]


def objection_note(game: Game[Any], view: View[Any] | None, objection: Exception) -> str:
    """Say why a click changed nothing."""
    if view and isinstance(objection, IllegalMove):
        return f"⚠️ {presenter_of(game).why_not(view, objection)}"
    if isinstance(objection, DoubleTap):
        return small(_("That looked like a double tap, so I ignored it."))
    return small(_("That button was out of date, so nothing changed."))


def _question(
    game: Game[Any], view: View[Any], names: Names, unconfirmed: Move | None, *, in_full: bool
) -> str | None:
    presenter = presenter_of(game)
    if unconfirmed:
        caution = presenter.caution(view, unconfirmed)
        return f"⚠️ **{caution}**" if caution else f"**{presenter.label(view, unconfirmed)}?**"
    if view.choice:
        choice = presenter.label(view, view.choice)
        return _("You chose **{choice}**, and can still change it.", choice=choice)
    if not view.legal:
        return None
    return presenter.question(view, names) if in_full else presenter.ask(view, names)


def _with_partner_marked(game: Game[Any], view: View[Any], names: Names) -> Names:
    own = next(side for side in game.sides(view.seats) if view.seat in side)
    return [f"🤝\u2060{name}" if seat in own else name for seat, name in enumerate(names)]
