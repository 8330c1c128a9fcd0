"""Every presenter can say everything at every step, to every seat, within a phone's limits."""

import re
from random import Random

import pytest

from bot.present.games import presenter_of
from engine.events import EVERYONE
from engine.moves import discard, play
from tests.engine.random_deals import every_table, moments, random_history

DEALS = 12
NAMES = [letter * 24 for letter in "ABCDEFG"]
# What a value looks like when it is printed without being put into words.
UNWORDED = re.compile(r"\bNone\b|[{}]|\w\(|\b(?:[2-9TJQKA]|1[0-2])[CDHS]\b")


def check(text, limit):
    assert isinstance(text, str)
    assert 0 < len(text) < limit, text
    assert not UNWORDED.search(text), text
    for line in text.splitlines():
        assert line.count("**") % 2 == 0, text
        assert "-# " not in line[1:], text


@pytest.fixture
def histories(game, seats):
    return [random_history(game, seats, Random(seed)) for seed in range(DEALS)]


@every_table
def test_every_moment_can_be_shown_to_everybody(game, seats, histories):
    presenter, names = presenter_of(game), NAMES[:seats]
    for history in histories:
        for deal in moments(history):
            for seat in (None, *range(seats)):
                view = deal.view(seat)
                check("\n".join(presenter.situation(view, names)), 1000)
                if (why := presenter.why_trick(view, names)) is not None:
                    check(why, 1500)
                if view.scores is None:
                    check(presenter.task(view), 60)
                else:
                    check("\n".join(presenter.reckoning(view, names)), 1000)


@every_table
def test_every_decision_can_be_asked(game, seats, histories):
    presenter, names = presenter_of(game), NAMES[:seats]
    for history in histories:
        for deal in moments(history):
            for view in (deal.view(seat) for seat in range(seats) if deal.legal(seat)):
                check(presenter.question(view, names), 600)
                labels = [presenter.label(view, move) for move in view.legal if not move.card]
                assert len(set(labels)) == len(labels)
                for label in labels:
                    check(label, 25)
                for move in view.legal:
                    if (caution := presenter.caution(view, move)) is not None:
                        check(caution, 600)


@every_table
def test_every_event_can_be_told_to_its_audience(game, seats, histories):
    presenter, names = presenter_of(game), NAMES[:seats]
    for history in histories:
        for step in history.steps():
            for seat in (None, *range(seats)):
                view = step.after.view(seat)
                for event in (event for event in step.events if event.is_seen_by(seat)):
                    told = presenter.narrate(event, view, names)
                    is_news = event.audience is EVERYONE and presenter.is_news(event)
                    if told is not None or is_news:
                        check(told, 700)
                    if event.ends_trick:
                        assert is_news
                        assert presenter.why_trick(view, names)


@every_table
def test_every_refusal_can_be_explained(game, seats, histories):
    presenter, rng = presenter_of(game), Random(0)
    calls = {move: None for history in histories for _, move in history.moves if not move.card}
    for history in histories:
        pack = game.pack(seats, history.deal.setup.rules)
        for deal in moments(history):
            for seat in {*deal.awaited, rng.randrange(seats)}:
                view = deal.view(seat)
                cards = (*view.hand, rng.choice(pack))
                for move in (*calls, *map(play, cards), *map(discard, cards)):
                    if move not in view.legal:
                        check(presenter.why_not(view, deal.refusal(seat, move)), 600)
