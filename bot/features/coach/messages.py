"""What the coach says: a hint for the move at hand, and the review of a game."""

from bot.features.coach.reasons import decimal, reason
from bot.features.coach.values import Review
from bot.present.games import presenter_of
from bot.present.names import player_name, seat_names
from bot.present.post import Post, lines
from bot.present.reader import _, ngettext
from bot.present.words import Names, card_text, cards_text, quoted, side_text, small
from bot.values.table import Table
from engine.moves import Move
from engine.players import Knowledge
from engine.players.coach import Advice, Mistake
from engine.players.motives import Motive

_LEAST_LEAD = 0.005
_NO_REASON = (Motive.BEST_ON_AVERAGE, Motive.CLOSE_CALL)
_NEEDS_NO_COMPARISON = (
    Motive.ONLY_MOVE,
    Motive.ALL_ALIKE,
    Motive.MATCH_SCORE,
    Motive.QUITS_AHEAD,
    Motive.UNTRIED,
)


def hint_text(table: Table, knowledge: Knowledge, advice: Advice) -> str:
    """Give the advised move, the reason for it, and how it compares with the next best."""
    move = _move_text(knowledge, advice.best)
    return lines(
        f"💡 **{move}** · {reason(advice.why, seat_names(table))}",
        _comparison(knowledge, advice),
    )


def reviewing_post(decisions: int) -> Post:
    return Post(
        ngettext(
            "I am going through your {n} decision. The review will appear here.",
            "I am going through your {n} decisions. The review will appear here.",
            decisions,
        )
    )


def names_for(table: Table, user_id: int) -> Names:
    """Name the seats for a review. The member's has their name, even if another took it over."""
    names, player = seat_names(table), table.player(user_id)
    assert player is not None
    names[player.seat] = player_name(table, user_id)
    return names


def review_post(title: str, review: Review) -> Post:
    return Post(lines("### " + _("Your review"), small(title), _scope(review), _verdict(review)))


def mistake_post(mistake: Mistake, names: Names) -> Post:
    knowledge = mistake.knowledge
    game, view = knowledge.game, knowledge.view
    totals = " · ".join(
        f"{side_text(side, names)} {view.place.totals[side[0]]}" for side in game.sides(view.seats)
    )
    position = lines(
        presenter_of(game).summary(view, names),
        _("Your cards: **{cards}**", cards=cards_text(view.hand)) if view.hand else None,
    )
    text = lines(
        _("**Deal {number}**", number=view.place.number),
        small(totals),
        quoted(position),
        _("Your move: **{move}**", move=_move_text(knowledge, mistake.made)),
        _("My move: **{move}**", move=_move_text(knowledge, mistake.best)),
        None if mistake.why.motive in _NO_REASON else reason(mistake.why, names),
        _("Too close to call: yours may be just as good.")
        if mistake.within_noise or mistake.cost < _LEAST_LEAD
        else _("About {points} points lost.", points=_points(mistake.cost)),
    )
    return Post(text)


def _comparison(knowledge: Knowledge, advice: Advice) -> str | None:
    if advice.why.motive in _NEEDS_NO_COMPARISON:
        return None
    best, second = advice.estimates[0], advice.next_best
    move, lead = _move_text(knowledge, second.move), best.value - second.value
    if lead < _LEAST_LEAD or advice.is_close(second):
        return _("Too close to call: this or {move}.", move=move)
    return _("About {points} points better than {move}.", points=_points(lead), move=move)


def _points(points: float) -> str:
    return decimal(points, "0.0" if points >= 0.1 else "0.00")


def _scope(review: Review) -> str:
    if review.judged < review.decisions:
        return ngettext(
            "I could look at only the last of your {all} decisions.",
            "I could look at only the last {n} of your {all} decisions.",
            review.judged,
            all=review.decisions,
        )
    return ngettext(
        "I looked at your {n} decision, knowing only what you knew then.",
        "I looked at your {n} decisions, knowing only what you knew then.",
        review.judged,
    )


def _verdict(review: Review) -> str:
    if not review.mistakes:
        return _("I found nothing that I would have played better. Well done!")
    if all(mistake.within_noise for mistake in review.mistakes):
        return _("There was no clear mistake, only close calls.")
    return _("This is where you lost the most.")


def _move_text(knowledge: Knowledge, move: Move) -> str:
    if move.card is None:
        return presenter_of(knowledge.game).label(knowledge.view, move)
    if move.verb == "discard":
        return _("Discard {card}", card=card_text(move.card))
    return card_text(move.card)
