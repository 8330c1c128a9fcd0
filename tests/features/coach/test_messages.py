"""The coach's words, for every motive and in every game."""

import re
from inspect import getsource
from random import Random

import pytest

from bot.features.coach.messages import hint_text, mistake_post, review_post
from bot.features.coach.reasons import reason
from bot.features.coach.values import Review
from bot.present.post import MOST_CHARACTERS, length
from bot.present.reader import Reader, read_by
from bot.present.words import card_label
from bot.values.table import Plan, Table
from engine.cards import Card, Suit
from engine.deal import Place
from engine.games import GAMES
from engine.history import History
from engine.players import Knowledge
from engine.players.coach import Advice, Estimate, Mistake, advise
from engine.players.motives import Explanation, Motive

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"]
FACTS = {
    "card": Card.parse("QS"),
    "suit": Suit.HEARTS,
    "seat": 0,
    "count": 0,
    "tricks": 2.75,
    "points": 0.0,
}
PLAIN = Explanation(Motive.BEST_ON_AVERAGE)


def table_of(game):
    plan = Plan(game=game.key, rules=dict(game.rules()), seats=game.usual_seats)
    return Table(id=1, guild_id=1, channel_id=1, plan=plan, opener=1, opened_at=0)


def positions(game, seed=0):
    """Yield what the mover knows at each choice of one deal, and the deal."""
    rng, place = Random(seed), Place(1, (0,) * game.usual_seats)
    history = History.of(game, game.shuffle(game.rules(), 0, place, rng))
    while history.deal.awaited:
        knowledge = Knowledge.of(history, min(history.deal.awaited))
        if len(knowledge.view.legal) > 1:
            yield knowledge, history.deal
        history, _ = history.after(knowledge.seat, game.rule_of_thumb(knowledge.view, rng))


def mistake_in(knowledge, cost=0.5, error=0.1):
    made, best = knowledge.view.legal[:2]
    return Mistake(0, knowledge, made, best, PLAIN, cost, error)


@pytest.mark.parametrize("motive", Motive)
def test_every_motive_has_words_that_need_only_the_facts_that_it_promises(motive):
    promise = re.search(rf'{motive.name} = auto\(\)\s+"""(.*?)"""', getsource(Motive), re.S)[1]
    facts = {name: fact for name, fact in FACTS.items() if f"`{name}`" in promise}

    assert re.fullmatch(r"[A-Z][^{}]+\.", reason(Explanation(motive, **facts), NAMES))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_real_advice_can_be_put_into_words(game):
    known = [knowledge for knowledge, _ in positions(game)]
    for knowledge in (known[0], known[len(known) // 2], known[-1]):
        advice = advise(knowledge, 0)

        text = hint_text(table_of(game), knowledge, advice)

        assert len(text.split()) <= 32
        assert len(text.splitlines()) <= 2


@pytest.mark.parametrize(
    ("value", "error", "words"),
    [
        (-0.32, 0.1, "About 0.4 points better than"),
        (0.07, 0.001, "About 0.03 points better than"),
        (0.0, 0.1, "Too close to call"),
        (0.099, 0.0001, "Too close to call"),
        (0.5, 0.1, "Too close to call"),
        (0.1, 0.0, "About 1.6 points better than"),
    ],
)
def test_a_hint_compares_its_move_with_the_next_best(value, error, words):
    game = GAMES["euchre"]
    knowledge, _ = next(positions(game))
    values = zip(knowledge.view.legal, (0.1, value, -1.5), (0, error, 0.1), strict=True)
    advice = Advice(knowledge.view.legal[0], PLAIN, tuple(Estimate(*value) for value in values))

    assert words in hint_text(table_of(game), knowledge, advice)


def test_a_review_says_when_a_difference_is_within_the_noise():
    knowledge, _ = next(positions(GAMES["euchre"]))
    sure, unsure = mistake_in(knowledge), mistake_in(knowledge, error=0.4)

    assert mistake_post(sure, NAMES).text.endswith("**\nAbout 0.5 points lost.")
    assert "Too close to call" in mistake_post(unsure, NAMES).text
    assert "lost the most" in review_post("", Review(9, 9, (sure, unsure))).text
    assert "no clear mistake" in review_post("", Review(9, 9, (unsure,))).text
    assert "Well done" in review_post("", Review(9, 9, ())).text


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_reviewed_position_shows_the_hand_as_it_was_and_fits_a_message(game):
    for knowledge, deal in positions(game):
        text = mistake_post(mistake_in(knowledge), NAMES).text
        assert all(card_label(card) in text for card in deal.held(knowledge.seat))
        with read_by(Reader(cards_in_words=True)):
            longest = mistake_post(mistake_in(knowledge), ["W" * 20] * 7).text
        assert length(longest) <= MOST_CHARACTERS


@pytest.mark.parametrize("motive", Motive)
def test_a_hint_is_about_thirty_words_at_most(motive):
    game = GAMES["euchre"]
    knowledge, _ = next(positions(game))
    table = table_of(game)
    estimates = tuple(Estimate(move, 0, 1) for move in reversed(knowledge.view.legal))
    advice = Advice(estimates[0].move, Explanation(motive, **FACTS), estimates)

    assert len(hint_text(table, knowledge, advice).split()) <= 32
