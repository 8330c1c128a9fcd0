"""Every lesson against the rules, for every choice that it offers."""

from importlib.resources import files
from random import Random

import pytest

from bot.features.lessons.courses import course_of
from bot.features.lessons.exercises import exercise
from bot.features.lessons.messages import lesson_post
from bot.features.lessons.values import SEAT
from bot.present.reader import Reader, read_by
from bot.values.language import LANGUAGES
from engine.games import GAMES
from engine.history import History
from engine.record import read_record

MOST_WORDS = 35
LESSONS = [
    pytest.param(game, number, id=f"{game.key}-{number}")
    for game in GAMES.values()
    for number in range(1, len(course_of(game).lessons) + 1)
]


def records_of(game):
    lines = (files("data") / "lessons" / f"{game.key}.jsonl").read_text().splitlines()
    return list(map(read_record, lines))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_record_keeps_the_rules_and_is_used(game):
    records = records_of(game)

    assert all(list(record.steps()) for record in records)
    assert {lesson.deal for lesson in course_of(game).lessons} == {*range(1, len(records) + 1)}


@pytest.mark.parametrize(("game", "number"), LESSONS)
def test_a_lesson_is_a_short_question_with_an_answer_for_every_choice(game, number):
    asked = exercise(game, number)
    lesson, offered = asked.lesson, set(map(str, asked.view.legal))
    right = {lesson.move, *lesson.also_right}

    assert right | set(lesson.retries) < offered
    assert max(len(text.split()) for text in (lesson.task, lesson.praise)) <= MOST_WORDS
    assert max(len(text.split()) for text in (lesson.retry, *lesson.retries.values())) <= 16
    for language in LANGUAGES:
        for move in offered:
            with read_by(Reader(language, cards_in_words=True)):
                text = lesson_post(exercise(game, number, move), "Ann").text
            assert ("✅" in text, "🤔" in text) == (move in right, move not in right)
            assert "{" not in text


@pytest.mark.parametrize(
    ("key", "line", "points"),
    [("euchre", 8, 4), ("minimisere", 4, 8), ("minimisere", 5, 10), ("squint", 3, 50)],
)
def test_promised_points_come_however_the_deal_goes_on(key, line, points):
    game, rng = GAMES[key], Random(1)
    record = records_of(game)[line - 1]

    for _ in range(30):
        deal = History.of(game, record.setup, record.moves).deal
        while deal.scores is None:
            seat = min(deal.awaited)
            deal, _events = deal.apply(seat, rng.choice(deal.legal(seat)))
        assert deal.scores[SEAT] == points


def test_a_button_of_another_release_asks_again_or_ends_the_lessons():
    assert exercise(GAMES["euchre"], 1, "play 2C").tried is None
    assert exercise(GAMES["euchre"], 99) is None
    assert exercise(GAMES["euchre"], 0) is None
