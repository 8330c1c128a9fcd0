"""A hand of the daily deal."""

from functools import partial

from bot.features.daily.messages import day_title, seat_names
from bot.features.daily.values import DEALS, SEAT, DailyHand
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
from bot.present.post import Button, Post, Style, action, lines
from bot.present.reader import _
from bot.present.rulebook import options_of_a_deal, rules_summary
from bot.present.story import missed_lines
from bot.present.times import relative
from bot.present.words import Names, margin_text, quoted, small
from bot.values import rule_sets
from engine.moves import Move


def daily_hand_post(
    hand: DailyHand,
    objection: Exception | None = None,
    unconfirmed: Move | None = None,
    *,
    has_details: bool = False,
) -> Post:
    """`objection` is why the click that this answers changed nothing."""
    view, names = hand.view, seat_names(hand.name, hand.day.seats)
    day, number = hand.day, view.place.number
    note = objection_note(day.game, view, objection) if objection else None
    heading = _("Deal {number} of {length}", number=number, length=DEALS)
    head = f"**{heading}** · {day_title(day)}"
    if hand.margin is not None or not hand.is_asked:
        core = _waiting(hand) if hand.margin is None else _ending(hand, hand.margin, names)
        return Post(lines(head, core.text, note), core.rows)
    has_tip = hand.preferences.wants_tips(is_new_to_game=hand.is_new_to_game) and not has_details
    parts = HandParts(
        head,
        news=_terms(hand),
        tip=tip_line(day.game, view, names) if has_tip else None,
        footer=note,
        details=_details(hand, names) if has_details else None,
    )
    controls = Controls(
        move=partial(action, "daily-move", day.id, number, hand.prompt),
        confirm=partial(action, "daily-ponder", day.id, number, hand.prompt),
        back=action("daily-deal", day.id, number),
        tools=(details_button(partial(action, "daily-deal", day.id, number), is_open=has_details),),
        spent=hand.spent,
        unconfirmed=unconfirmed,
        confirms_all=hand.preferences.confirms_moves,
    )
    return hand_body(day.game, view, names, parts, controls)


def _terms(hand: DailyHand) -> str | None:
    if hand.view.place.number > 1 or hand.prompt:
        return None
    said = _(
        "Everybody gets these cards, and one attempt. The day closes {when}.",
        when=relative(hand.day.closes_at),
    )
    game, view = hand.day.game, hand.view
    unusual = rule_sets.differences(view.rules, game.rules(), options_of_a_deal(game, view.seats))
    return lines(small(said), small(_rules_line(hand)) if unusual else None)


def _rules_line(hand: DailyHand) -> str:
    game, view = hand.day.game, hand.view
    summary = rules_summary(game, view.rules, options_of_a_deal(game, view.seats))
    return _("Rules: {rules}", rules=summary)


def _details(hand: DailyHand, names: Names) -> Details:
    game = hand.day.game
    pairs = frame.pairs_text(game, names) if game.has_partners(hand.view.seats) else None
    missed = quoted(lines(missed_lines(game, hand.missed, SEAT, names)))
    return Details(lines(_rules_line(hand), pairs), [missed], hand.barred)


def _ending(hand: DailyHand, margin: float, names: Names) -> Post:
    number = hand.view.place.number
    text = lines(
        ending_lines(hand.day.game, hand.view, names),
        presenter_of(hand.day.game).reckoning(hand.view, names),
        _("Your result: **{margin}**", margin=margin_text(margin)),
    )
    if number < DEALS:
        onward = Button(_("Next deal"), action("daily-deal", hand.day.id, number + 1), Style.GOOD)
    else:
        onward = Button(_("How did I do?"), action("daily-board", hand.day.id), Style.GOOD)
    return Post(text, ((onward,),))


def _waiting(hand: DailyHand) -> Post:
    text = _(
        "⏳ The computers are busy, and nobody weaker stands in for them. Nothing is lost: your "
        "hand comes here once they have answered."
    )
    again = Button(_("Refresh"), action("daily-deal", hand.day.id, hand.view.place.number))
    return Post(text, ((again,),))
