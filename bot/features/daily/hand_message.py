"""A hand of the daily deal. The game's presenter and the buttons are those of any table."""

from functools import partial

from bot.features.daily.messages import day_title, seat_names
from bot.features.daily.values import DEALS, SEAT, DailyHand
from bot.present import frame
from bot.present.controls import Address, move_rows
from bot.present.games import presenter_of
from bot.present.hand import stale_note
from bot.present.post import MOST_CHARACTERS, Button, Post, Style, action, length, lines, paragraphs
from bot.present.reader import _
from bot.present.rulebook import rules_summary
from bot.present.story import missed_lines, narrated
from bot.present.times import relative
from bot.present.words import Names, cards_text, margin_text, quoted, small
from engine.errors import IllegalMove
from engine.moves import Move


def daily_hand_post(
    hand: DailyHand, objection: Exception | None = None, unconfirmed: Move | None = None
) -> Post:
    """`objection` is why the click that this answers changed nothing."""
    view, names = hand.view, seat_names(hand.name, hand.day.seats)
    presenter, number = presenter_of(hand.day.game), view.place.number
    if isinstance(objection, IllegalMove):
        note: str | None = f"⚠️ {presenter.why_not(view, objection)}"
    else:
        note = stale_note() if objection else None
    heading = _("Deal {number} of {length}", number=number, length=DEALS)
    rules = rules_summary(hand.day.game, view.rules)
    head = lines(note, f"### {heading}", small(f"{day_title(hand.day)} · {rules}"))
    if hand.margin is not None:
        core = _ending(hand, hand.margin, names)
    elif hand.is_asked:
        core = _question(hand, names, unconfirmed)
    else:
        core = _waiting(hand)
    # Before the member's first move, the situation says it all.
    missed = () if hand.is_asked and not hand.prompt else hand.missed
    told = [_terms(hand), quoted(lines(missed_lines(hand.day.game, missed, SEAT, names)))]
    while length(text := paragraphs(head, *told, core.text)) > MOST_CHARACTERS and told:
        del told[0]
    return Post(text, core.rows)


def _terms(hand: DailyHand) -> str | None:
    if hand.view.place.number > 1 or hand.prompt:
        return None
    said = _(
        "Everybody here gets these cards, against the same computers. You have one attempt, and "
        "`/daily` resumes it until the day closes {when}.",
        when=relative(hand.day.closes_at),
    )
    return small(said)


def _question(hand: DailyHand, names: Names, unconfirmed: Move | None) -> Post:
    view, game, presenter = hand.view, hand.day.game, presenter_of(hand.day.game)
    caution = (
        presenter.caution(view, unconfirmed) if unconfirmed and unconfirmed in view.legal else None
    )
    text = paragraphs(
        lines(
            frame.pairs_text(game, names) if game.has_partners(view.seats) else None,
            frame.order_line(view, names),
            presenter.situation(view, names),
        ),
        lines(
            _("Your cards: **{cards}**", cards=cards_text(view.hand)) if view.hand else None,
            f"⚠️ **{caution}**" if caution else presenter.question(view, names),
        ),
    )
    question = hand.day.id, view.place.number, hand.prompt
    address = Address(
        move=partial(action, "daily-move", *question),
        confirm=partial(action, "daily-ponder", *question),
        back=action("daily-deal", hand.day.id, view.place.number),
    )
    return Post(text, move_rows(game, view, address, unconfirmed if caution else None, ()))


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
