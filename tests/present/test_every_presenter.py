"""Every presenter can say everything at every step, to every seat, within a phone's limits."""

import re
from gettext import NullTranslations
from random import Random

import pytest

from bot.present import reader
from bot.present.games import presenter_of
from bot.present.reader import Reader, read_by
from engine.cards import Rank, pack_of
from engine.events import EVERYONE
from engine.moves import discard, play
from tests.engine.random_deals import every_table, moments, random_history

DEALS = 12
NAMES = [letter * 20 for letter in "ABCDEFG"]
PACK = pack_of((rank for rank in Rank if rank is not Rank.JOKER), jokers=1)
FACES = Reader(faces={str(card): f"<:card{i:02}:{10**18}>" for i, card in enumerate(PACK)})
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
                if summary := presenter.summary(view, names):
                    check("\n".join(summary), 500)
                if (why := presenter.why_trick(view, names)) is not None:
                    check(why, 1500)
                if view.scores is None:
                    check(presenter.task(view), 60)
                else:
                    check("\n".join(presenter.reckoning(view, names)), 1000)
                    if (verdict := presenter.verdict(view)) is not None:
                        check(verdict, 30)


@every_table
def test_each_recent_trick_takes_one_short_line(game, seats, histories):
    presenter, names = presenter_of(game), NAMES[:seats]
    for history in histories:
        tricks = 0
        for step in history.steps():
            tricks += sum(event.ends_trick for event in step.events)
            for view in map(step.after.view, (None, *range(seats))):
                recent = presenter.recent_tricks(view, names, 2)
                assert len(recent) == min(tricks, 2)
                assert presenter.recent_tricks(view, names, 1) == recent[-1:]
                for line in recent:
                    check(line, 80)
                    assert "\n" not in line


@every_table
def test_every_decision_can_be_asked(game, seats, histories):
    presenter, names = presenter_of(game), NAMES[:seats]
    for history in histories:
        for deal in moments(history):
            for view in (deal.view(seat) for seat in range(seats) if deal.legal(seat)):
                check(presenter.question(view, names), 650)
                check(presenter.ask(view, names), 120)
                if (tip := presenter.tip(view, names)) is not None:
                    check(tip, 250)
                    assert "\n" not in tip, "Small print ends with its line."
                passes = [move for move in view.legal if presenter.is_pass(move)]
                assert len(passes) <= 1
                assert not any(move.card or presenter.caution(view, move) for move in passes)
                labels = [presenter.label(view, move) for move in view.legal if not move.card]
                assert len(set(labels)) == len(labels)
                for label in labels:
                    check(label, 17)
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


def turns(histories):
    return [step.before.view(step.seat) for history in histories for step in history.steps()]


@every_table
@pytest.mark.parametrize(
    ("someone", "limit"), [(Reader(), 1100), (FACES, 1350)], ids=["plain", "faces"]
)
def test_a_turn_leaves_room_for_the_rest_of_its_message(game, seats, histories, someone, limit):
    presenter = presenter_of(game)
    with read_by(someone):
        for view in turns(histories):
            lines = [*presenter.situation(view, NAMES), presenter.question(view, NAMES)]
            check("\n".join(lines), limit)


@every_table
def test_menus_and_buttons_are_distinct_and_hold_no_markup(game, seats, histories):
    presenter = presenter_of(game)
    menus = [[presenter.standing_label(key) for key in game.standing_answers]]
    with read_by(FACES):
        for history in histories[:4]:
            for view in (deal.view(seat) for deal in moments(history) for seat in range(seats)):
                menus.append([presenter.label(view, move) for move in view.legal])
                for stage, moves in game.prospects(view):
                    wishes = (presenter.queued_label(view, stage, move) for move in moves)
                    menus.append([presenter.stage_title(view, stage), *wishes])

    assert all(len(set(menu)) == len(menu) for menu in menus)
    for label in {label for menu in menus for label in menu}:
        check(label, 80)
        assert not re.search(r"[<*_`\n]", label), label


def prose(presenter, history):
    """Return all that is said to the players in the course of a deal."""
    end = history.deal.view(None)
    said = [*presenter.reckoning(end, NAMES), presenter.verdict(end)]
    for step in history.steps():
        view, later = step.before.view(step.seat), step.after.view(step.seat)
        said += [*presenter.situation(view, NAMES), presenter.question(view, NAMES)]
        said += [*presenter.summary(view, NAMES), *presenter.recent_tricks(later, NAMES, 2)]
        said += presenter.summary(step.after.view(None), NAMES)
        said += [presenter.ask(view, NAMES), presenter.tip(view, NAMES)]
        said += [presenter.task(view), presenter.why_trick(later, NAMES)]
        said += [presenter.label(view, step.move), presenter.caution(view, step.move)]
        said += [presenter.narrate(e, later, NAMES) for e in step.events if e.is_seen_by(step.seat)]
    return "\n".join(filter(None, said))


@every_table
def test_a_reader_of_words_meets_no_suit_sign(game, seats, histories):
    with read_by(Reader(cards_in_words=True)):
        for history in histories:
            assert not re.search("[♣♦♥♠]", prose(presenter_of(game), history))


class Wordless(NullTranslations):
    """A language in which a message is nothing but its placeholders."""

    def gettext(self, message):
        return " ".join(re.findall(r"{\w+}", message))

    def ngettext(self, singular, plural, n):
        return self.gettext(plural)


@every_table
def test_no_word_escapes_translation(game, seats, histories, monkeypatch):
    monkeypatch.setattr(reader, "_catalogue", lambda language: Wordless())
    for history in histories:
        assert not re.findall("[a-z]+", prose(presenter_of(game), history))
