"""A hand in a set of deals, and a deal that is laid open afterwards."""

from functools import partial
from typing import NamedTuple

from bot.features.duplicate.values import DEALS, SEAT, Asked, Hand, Line
from bot.present import frame
from bot.present.controls import Controls, details_button
from bot.present.games import presenter_of
from bot.present.hand_body import (
    Details,
    HandParts,
    ending_lines,
    hand_body,
    objection_note,
    tip_line,
)
from bot.present.names import solitary_names
from bot.present.post import Button, Post, Style, action, lines, pages_of
from bot.present.reader import _
from bot.present.rulebook import options_of_a_deal, rules_summary
from bot.present.story import beyond_cards, missed_lines, narrated
from bot.present.words import Names, cards_text, margin_text, quoted, small
from bot.values import rule_sets
from engine.cards import Cards


class Setting(NamedTuple):
    """What a feature puts around a hand. Its verbs are `verb` with `-deal`, `-move`, `-ponder`."""

    verb: str
    id: int
    title: str
    terms: str
    """Said on the first hand only."""
    last_button: Button
    leaving: tuple[Button, ...] = ()
    """Shown between deals, and under “Why?”."""


def deal_heading(number: int) -> str:
    return _("Deal {number} of {length}", number=number, length=DEALS)


def hand_post(hand: Hand, setting: Setting, asked: Asked) -> Post:
    game, view, number = hand.game, hand.view, hand.view.place.number
    names, (objection, unconfirmed, has_details) = solitary_names(hand.name, view.seats), asked
    note = objection_note(game, view, objection) if objection else None
    head = f"**{deal_heading(number)}** · {setting.title}"
    this_deal = partial(action, f"{setting.verb}-deal", setting.id, number)
    if hand.margin is not None:
        ending = _ending(hand, hand.margin, names)
        return Post(lines(head, ending, note), (_onward_buttons(setting, number),))
    if not hand.is_asked:
        return Post(lines(head, _waiting(), note), ((Button(_("Refresh"), this_deal()),),))
    has_tip = hand.preferences.wants_tips(is_new_to_game=hand.is_new_to_game) and not has_details
    parts = HandParts(
        head,
        news=_terms(hand, setting.terms),
        tip=tip_line(game, view, names) if has_tip else None,
        footer=note,
        details=_details(hand, names) if has_details else None,
    )
    why = details_button(this_deal, is_open=has_details)
    controls = Controls(
        move=partial(action, f"{setting.verb}-move", setting.id, number, hand.prompt),
        confirm=partial(action, f"{setting.verb}-ponder", setting.id, number, hand.prompt),
        back=this_deal(),
        tools=(why, *setting.leaving) if has_details else (why,),
        spent=hand.spent,
        unconfirmed=unconfirmed,
        confirms_all=hand.preferences.confirms_moves,
    )
    return hand_body(game, view, names, parts, controls)


def line_pages(line: Line, names: Names, heading: str) -> list[str]:
    """Show everybody's cards and then, under a heading, the play."""
    presenter = presenter_of(line.game)
    redealt = [_("Its cards after the redeal:"), *_hand_lines(line.redealt, names)]
    return pages_of(
        [
            *_hand_lines(line.hands, names),
            frame.order_line(line.opening, names),
            *presenter.situation(line.opening, names),
            f"\n{heading}",
            *(redealt if line.redealt else ()),
            *narrated(line.game, beyond_cards(line.story), names),
            *(presenter.reckoning(line.ending, names) if line.ending.scores else ()),
        ]
    )


def _hand_lines(hands: tuple[Cards, ...], names: Names) -> list[str]:
    return [f"{names[seat]}: **{cards_text(hand)}**" for seat, hand in enumerate(hands)]


def _terms(hand: Hand, said: str) -> str | None:
    game, view = hand.game, hand.view
    if view.place.number > 1 or hand.prompt:
        return None
    unusual = rule_sets.differences(view.rules, game.rules(), options_of_a_deal(game, view.seats))
    return lines(small(said), small(_rules_line(hand)) if unusual else None)


def _rules_line(hand: Hand) -> str:
    game, view = hand.game, hand.view
    summary = rules_summary(game, view.rules, options_of_a_deal(game, view.seats))
    return _("Rules: {rules}", rules=summary)


def _details(hand: Hand, names: Names) -> Details:
    game = hand.game
    pairs = frame.pairs_text(game, names) if game.has_partners(hand.view.seats) else None
    missed = quoted(lines(missed_lines(game, hand.missed, SEAT, names)))
    return Details(lines(_rules_line(hand), pairs), [missed], hand.barred)


def _ending(hand: Hand, margin: float, names: Names) -> str:
    return lines(
        ending_lines(hand.game, hand.view, names),
        presenter_of(hand.game).reckoning(hand.view, names),
        _("Your result: **{margin}**", margin=margin_text(margin)),
    )


def _onward_buttons(setting: Setting, number: int) -> tuple[Button, ...]:
    if number == DEALS:
        return (setting.last_button,)
    id = action(f"{setting.verb}-deal", setting.id, number + 1)
    return Button(_("Next deal"), id, Style.GOOD), *setting.leaving


def _waiting() -> str:
    return _(
        "⏳ The computers are busy, and nobody weaker stands in for them. Nothing is lost: your "
        "hand comes here once they have answered."
    )
