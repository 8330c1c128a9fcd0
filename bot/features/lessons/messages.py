"""A lesson's question, what came of the right answer, and the offer of a real game."""

from functools import partial
from string import Formatter
from typing import Any

from bot.features.lessons.values import Exercise
from bot.present.controls import Controls
from bot.present.games import presenter_of
from bot.present.hand_body import HandParts, hand_body
from bot.present.names import solitary_names
from bot.present.post import Button, Post, Style, action, lines, paragraphs
from bot.present.reader import _
from bot.present.story import narrated
from bot.present.words import Names, card_text, small
from engine.cards import Card
from engine.game import Game


def lesson_post(exercise: Exercise, name: str) -> Post:
    names = solitary_names(name, exercise.view.seats)
    if exercise.tried and exercise.lesson.accepts(exercise.tried):
        return _solved(exercise, names)
    game, number = exercise.game, exercise.number
    task = _with_cards(exercise.lesson.task)
    parts = HandParts(_head(exercise), question=f"💡 {task}", tip=_retry(exercise))
    attempt = partial(action, "lesson", game.key, number)
    # Nothing is at stake, so no move needs confirming.
    controls = Controls(move=attempt, confirm=attempt, back=attempt())
    return hand_body(game, exercise.view, names, parts, controls)


def offer_post(game: Game[Any], *, is_in_server: bool) -> Post:
    head = _("### Ready for a game of {game}?", game=game.title)
    rules = Button(_("Rules"), action("book", game.key))
    alone = Button(_("Play against computers"), action("play", game.key, 1), Style.GOOD)
    together = Button(_("Open a table"), action("play", game.key, 0))
    said = _("Against computers you can take your time, and **Hint** suggests a move.")
    return Post(lines(head, said), ((alone,), (together, rules) if is_in_server else (rules,)))


def _head(exercise: Exercise) -> str:
    place = f"{exercise.game.title} {exercise.number}/{len(exercise.course.lessons)}"
    return f"**{_(exercise.lesson.title)}** · {place}"


def _retry(exercise: Exercise) -> str | None:
    if exercise.tried is None:
        return None
    label = presenter_of(exercise.game).label(exercise.view, exercise.tried)
    reason = exercise.lesson.retries.get(str(exercise.tried), exercise.lesson.retry)
    return f"🤔 **{label}**: {_with_cards(reason)}"


def _solved(exercise: Exercise, names: Names) -> Post:
    game = exercise.game
    news = (told for told in exercise.outcome if presenter_of(game).is_news(told.event))
    author = exercise.course.author if exercise.number == 1 else None
    text = paragraphs(
        lines(_head(exercise), narrated(game, news, names)),
        f"✅ {_with_cards(exercise.lesson.praise)}",
        author and small(_("A game by {author}", author=author)),
    )
    onward = Button(_("Next"), action("lesson", game.key, exercise.number + 1), Style.GOOD)
    return Post(text, ((onward,),))


def _with_cards(message: str) -> str:
    """Translate a lesson's text, and show its cards as the reader likes them."""
    cards = (field for _text, field, *_format in Formatter().parse(message) if field)
    return _(message, **{card: card_text(Card.parse(card)) for card in cards})
