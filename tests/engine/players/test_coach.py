"""The coach's advice is complete, its reasons are true, and its reviews find real blunders."""

import pickle
from math import isfinite
from random import Random

import pytest

from engine.cards import Card, Suit
from engine.deal import Place
from engine.games import GAMES
from engine.games.anarchy.scoring import QUIT
from engine.history import History
from engine.moves import Move
from engine.players import Knowledge, choose
from engine.players.coach import advise, judge
from engine.players.levels import model_of
from engine.players.motives import Explanation, Motive
from tests.engine.players.positions import AMERICAN, played, seated_moments, to_move
from tests.engine.random_deals import every_table, random_history

STRONG = ("JH JD AH KH QH", "9C TC QS KS 9D", "AS TH TS QC AD", "JS 9S KC KD AC")
MIXED = ("JH JD TH AS 9C", "QH TC QS KS 9D", "AD TD TS QC AC", "JS 9S KC KD AH")
OPENING = ("order", "discard KD")


def advice_after(hands, *moves, **setting):
    return advise(to_move(played("euchre", hands, *moves, **AMERICAN, **setting)), 0)


@every_table
def test_every_legal_move_is_valued_with_the_best_first(game, seats):
    rng = Random(seats)
    for knowledge, _ in seated_moments(random_history(game, seats, rng), rng, 1):
        advice = pickle.loads(pickle.dumps(advise(knowledge, 0)))
        best, *others = advice.estimates
        assert (best.move, best.error) == (advice.best, 0)
        assert sorted(str(e.move) for e in advice.estimates) == sorted(
            map(str, knowledge.view.legal)
        )
        assert [e.value for e in others] == sorted((e.value for e in others), reverse=True)
        figures = [figure for e in advice.estimates for figure in (e.value, e.error)]
        assert all(type(figure) is float and isfinite(figure) for figure in figures)


def test_a_move_is_said_to_have_done_best_only_if_no_figure_is_higher():
    beaten = []
    for seed in range(4):
        rng = Random(seed)
        for knowledge, _ in seated_moments(random_history(GAMES["anarchy"], 4, rng), rng, 5):
            advice = advise(knowledge, 0)
            values = [round(estimate.value, 2) for estimate in advice.estimates]
            if max(values) > values[0]:
                beaten.append(advice.why.motive)
    assert beaten
    assert Motive.BEST_ON_AVERAGE not in beaten
    assert Motive.MATCH_SCORE not in beaten


def anarchy_at(number, *totals):
    game = GAMES["anarchy"]
    setup = game.shuffle(game.rules(), 0, Place(number, totals), Random(0))
    return Knowledge.of(History.of(game, setup), 0)


def test_a_certain_result_is_given_exactly():
    advice = advise(anarchy_at(3, 0, 40, 30, 20), 0)
    assert advice.estimates[-1].move == QUIT
    assert advice.estimates[-1].value == pytest.approx(-25)


def test_quitting_is_a_mistake_only_if_it_does_not_win():
    assert judge(0, anarchy_at(3, 66, 40, 30, 20), QUIT, 0) is None
    assert judge(0, anarchy_at(3, 60, 40, 30, 20), QUIT, 0).cost > 20


def test_quitting_is_advised_with_the_lead_that_is_left():
    assert advise(anarchy_at(6, 70, 40, 30, 20), 0).why == Explanation(Motive.QUITS_AHEAD, count=5)


def test_a_bid_is_advised_with_the_points_that_it_should_bring():
    why = advise(anarchy_at(1, 0, 0, 0, 0), 0).why
    assert why.motive is Motive.BEST_BID
    assert 10 < why.points < 50


def test_five_sure_tricks_are_worth_four_points_alone_and_two_together():
    advice = advice_after(STRONG)
    assert advice.why == Explanation(
        Motive.STRONG_ENOUGH_ALONE, suit=Suit.HEARTS, count=5, tricks=5
    )
    values = {str(estimate.move): estimate.value for estimate in advice.estimates}
    assert values["order alone"] == 4
    assert values["order"] == pytest.approx(2, abs=0.15)
    assert not advice.is_close(advice.estimates[1])


def test_fewer_points_that_win_the_game_are_put_down_to_the_score():
    advice = advice_after(STRONG, totals=(8, 0, 8, 0), number=7)
    assert (str(advice.best), advice.why.motive) == ("order", Motive.MATCH_SCORE)


def test_a_weak_hand_passes():
    advice = advice_after(STRONG, "pass")
    assert (str(advice.best), advice.why.motive) == ("pass", Motive.TOO_WEAK)
    assert advice.why.tricks < 3


def test_cards_that_cannot_differ_are_called_alike():
    advice = advice_after(STRONG, *OPENING)
    assert advice.why.motive is Motive.ALL_ALIKE
    assert {estimate.value for estimate in advice.estimates} == {2}


def test_the_maker_with_both_bowers_draws_trumps():
    assert advice_after(MIXED, *OPENING).why == Explanation(
        Motive.DRAWS_TRUMPS, suit=Suit.HEARTS, count=4
    )


def test_no_trumps_are_drawn_from_rivals_who_have_shown_out():
    hands = ("JH JD AH 9S AS", "9C TC QS KS 9D", "QH TH TS QC AD", "JS TD KC KD AC")
    tricks = [f"play {card}" for card in ("JH", "9C", "TH", "9H", "JD", "TC", "QH", "KD")]
    knowledge = to_move(played("euchre", hands, "order", "discard TD", *tricks, **AMERICAN))
    model, ace = model_of(knowledge, Random(0)), Move.parse("play AH")
    assert model.why(ace, model.trial([ace], 1)) == Explanation(Motive.SURE_WINNER)


def test_a_call_counts_the_left_bower_and_the_dealers_upcard_as_trumps():
    hands = ("JS TD QH 9S 9C", "AH TC QS KS 9D", "AD KH TS QC AC", "JD TH AS KC KD")
    knowledge = to_move(played("euchre", hands, "pass", "pass", "pass", **AMERICAN))
    model, order = model_of(knowledge, Random(0)), Move.parse("order")
    why = model.why(order, model.trial(knowledge.view.legal, 100), Move.parse("pass"))
    assert why.motive is Motive.STRONG_ENOUGH
    assert (why.suit, why.count) == (Suit.HEARTS, 3)
    assert 3 <= why.tricks < 5


@pytest.mark.parametrize("must_pick_up", [False, True])
def test_a_discard_saves_a_trump_only_if_the_trump_could_have_gone(must_pick_up):
    rules = AMERICAN | {"must_pick_up": must_pick_up}
    model = model_of(to_move(played("euchre", STRONG, "order", **rules)), Random(0))
    jack = Move.parse("discard JS")
    why = model.why(jack, model.trial([jack], 1))
    assert (why == Explanation(Motive.KEEPS_TRUMP)) != must_pick_up


def test_a_forced_card_is_the_only_move():
    assert advice_after(MIXED, *OPENING, "play JH").why.motive is Motive.ONLY_MOVE


def test_the_partners_trick_is_left_alone():
    hands = ("AS 9C TC 9D TD", "9S QH QS KS KD", "JH QD KC QC AD", "JS TS JD AH AC")
    knowledge = to_move(
        played("euchre", hands, "order", "discard AC", "play AS", "play 9S", **AMERICAN)
    )
    model = model_of(knowledge, Random(0))
    trials = model.trial(knowledge.view.legal, 1)
    trump, queen, club = map(Move.parse, ("play JH", "play QD", "play KC"))

    left = Explanation(Motive.PARTNER_HAS_TRICK, card=Card.parse("AS"), seat=0)
    assert model.why(queen, trials, trump) == left
    assert model.why(club, trials, queen) != left


def test_a_review_gives_no_reason_that_fits_the_move_made_as_well():
    hands = ("AS 9C TC 9D TD", "9S QH QS KS KD", "JH QD KC 9H AD", "JS TS JD AH AC")
    opening = ("order", "discard AC", "play AS", "play 9S")
    history = played("euchre", hands, *opening, **AMERICAN | {"table": "TH"})
    mistake = judge(4, to_move(history), Move.parse("play AD"), 0)
    assert mistake.best.card.suit is not Suit.HEARTS
    assert mistake.why.motive is not Motive.PARTNER_HAS_TRICK


def review(history, seat, seed):
    """Judge each of a seat's decisions, and return those that cost points, the dearest first."""
    mistakes = []
    for index, step in enumerate(history.steps()):
        if step.seat == seat and len(step.before.legal(seat)) > 1:
            then = History(history.game, history.moves[:index], step.before)
            mistakes.append(judge(index, Knowledge.of(then, seat), step.move, seed))
    return tuple(sorted(filter(None, mistakes), key=lambda mistake: -mistake.cost))


def test_a_review_finds_the_blunder_and_judges_it_on_what_was_known():
    hands = ("9C TC QS 9S 9D", "JH JD AH KH QH", "AS TH TS QC AD", "JS KS KC KD AC")
    history = played("euchre", hands, "order alone", **AMERICAN)
    while history.deal.awaited:
        seat = min(history.deal.awaited)
        history, _ = history.after(seat, history.deal.legal(seat)[0])
    worst = review(history, 0, 0)[0]
    assert (worst.index, str(worst.made), str(worst.best)) == (0, "order alone", "pass")
    assert worst.cost > 0.5
    assert not worst.within_noise
    assert worst.knowledge == Knowledge.of(played("euchre", hands, **AMERICAN), 0)


def test_a_review_of_faultless_play_is_empty():
    history = played("euchre", STRONG, "order alone", **AMERICAN)
    while history.deal.awaited:
        seat = min(history.deal.awaited)
        history, _ = history.after(seat, history.deal.legal(seat)[0])
    assert review(history, 0, 0) == ()


def test_a_review_covers_sealed_steps():
    history = random_history(GAMES["anarchy"], 5, Random(0))
    short = History.of(history.game, history.deal.setup, history.moves[:10])
    mistakes = [mistake for seat in (0, 1) for mistake in review(short, seat, 0)]
    assert mistakes
    for mistake in mistakes:
        assert short.moves[mistake.index] == (mistake.knowledge.seat, mistake.made)
        assert mistake.cost > 0


def test_a_review_does_not_fault_a_move_that_a_hint_gave():
    disputed = 0
    for seed in range(6):
        rng = Random(seed)
        for knowledge, _ in seated_moments(random_history(GAMES["anarchy"], 4, rng), rng, 2):
            hinted = advise(knowledge, 0).best
            disputed += hinted != choose(knowledge, "expert", 0)
            assert judge(0, knowledge, hinted, 0) is None
    assert disputed
