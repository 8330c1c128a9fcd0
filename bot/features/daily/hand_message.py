"""A hand of the daily deal."""

from functools import partial

from bot.features.daily.messages import day_title, seat_names
from bot.features.daily.values import DEALS, SEAT, DailyHand
from bot.present import frame
from bot.present.controls import ButtonIds
from bot.present.games import presenter_of
from bot.present.hand_body import Surroundings, fitted, hand_body, objection_note
from bot.present.post import Button, Post, Style, action, lines
from bot.present.reader import _
from bot.present.rulebook import rules_summary
from bot.present.story import missed_lines, narrated
from bot.present.times import relative
from bot.present.words import Names, margin_text, quoted, small
from engine.moves import Move


def daily_hand_post(
    hand: DailyHand, objection: Exception | None = None, unconfirmed: Move | None = None
) -> Post:
    """`objection` is why the click that this answers changed nothing."""
    view, names = hand.view, seat_names(hand.name, hand.day.seats)
    game, number = hand.day.game, view.place.number
    note = objection_note(game, view, objection) if objection else None
    heading = _("Deal {number} of {length}", number=number, length=DEALS)
    rules = rules_summary(game, view.rules)
    head = lines(note, f"### {heading}", small(f"{day_title(hand.day)} · {rules}"))
    # Before the member's first move, the situation says it all.
    missed = () if hand.is_asked and not hand.prompt else hand.missed
    extras = [_terms(hand), quoted(lines(missed_lines(game, missed, SEAT, names)))]
    if hand.margin is not None or not hand.is_asked:
        core = _waiting(hand) if hand.margin is None else _ending(hand, hand.margin, names)
        return Post(fitted(head, extras, core.text), core.rows)
    pairs = frame.pairs_text(game, names) if game.has_partners(view.seats) else None
    ids = ButtonIds(
        move=partial(action, "daily-move", hand.day.id, number, hand.prompt),
        confirm=partial(action, "daily-ponder", hand.day.id, number, hand.prompt),
        back=action("daily-deal", hand.day.id, number),
    )
    return hand_body(game, view, names, Surroundings(head, extras, pairs), ids, unconfirmed)


def _terms(hand: DailyHand) -> str | None:
    if hand.view.place.number > 1 or hand.prompt:
        return None
    said = _(
        "Everybody here gets these cards, against the same computers. You have one attempt, and "
        "`/daily` resumes it until the day closes {when}.",
        when=relative(hand.day.closes_at),
    )
    return small(said)


def _ending(hand: DailyHand, margin: float, names: Names) -> Post:
    number = hand.view.place.number
    tricks = [told for told in hand.missed if told.event.ends_trick]
    text = lines(
        narrated(hand.day.game, tricks[-1:], names),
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
