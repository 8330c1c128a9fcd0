"""What the computer players and the coach do at Euchre for two and three, and by house rules."""

from random import Random

import pytest

from engine.cards import Card
from engine.moves import Move
from engine.players import choose
from engine.players.arena import Table
from engine.players.coach import advise, judge
from engine.players.levels import model_of
from engine.players.motives import Explanation, Motive
from engine.players.sketched import tuning_name
from engine.players.tuning import tuning_of
from tests.engine.euchre_table import BURIED, POOR_HANDS
from tests.engine.players.positions import played, to_move

ACES = ("AS AC AD AH KH", "JH QH TC QS 9D", "KS TH TS QC KD", "JS 9S KC JD TD")

every_seat_count = pytest.mark.parametrize("seats", [2, 3, 4])
searching = pytest.mark.parametrize("level", ["good", "expert"])


def position(hands, seats, *moves, table="9H", **rules):
    return to_move(played("euchre", hands[:seats], *moves, dealer=seats - 1, table=table, **rules))


def poor(seats, *moves, **rules):
    return position(POOR_HANDS, seats, *moves, table=BURIED, **rules)


def four_aces(seats):
    return position(ACES, seats, *["pass"] * seats, no_trump=True)


def choices(knowledge, level):
    return {str(choose(knowledge, level, seed)) for seed in range(3)}


def reason(knowledge, move, rival=None):
    model = model_of(knowledge, Random(0))
    trials = model.trial(knowledge.view.legal, 300)
    return model.why(Move.parse(move), trials, rival and Move.parse(rival))


@every_seat_count
@searching
class TestHouseRules:
    def test_a_farmers_hand_without_a_trump_is_thrown_in(self, seats, level):
        assert choices(poor(seats, farmers_hand=True), level) == {"redeal"}

    def test_three_nines_without_a_trump_go_under(self, seats, level):
        assert choices(poor(seats, going_under=True), level) == {"under"}

    def test_four_aces_and_the_lead_call_no_trump(self, seats, level):
        assert choices(four_aces(seats), level) <= {"notrump", "notrump alone"}

    def test_a_long_suit_is_named_rather_than_no_trump(self, seats, level):
        hands = ("JS JC AS QS 9S", "JH QH TC KD 9D", "KS TH TS QC AD", "AH AC KC JD TD")
        knowledge = position(hands, seats, *["pass"] * seats, no_trump=True)
        assert choices(knowledge, level) <= {"name S", "name S alone"}

    def test_an_ace_and_no_face_is_kept_when_it_is_all_trumps(self, seats, level):
        hands = ("KS QS JS KC QC", "KD QD AD AC JC", "AS TS 9S TD 9D")[: seats - 1]
        rules = {"pack": 32, "ace_no_face": True, "table": "JH"}
        knowledge = position((*hands, "AH TH 9H 8H 7H"), seats, *["pass"] * (seats - 1), **rules)
        assert "redeal" in map(str, knowledge.view.legal)
        assert choices(knowledge, level) <= {"order", "order alone"}


@searching
def test_a_side_that_must_win_by_two_goes_alone_only_while_two_points_would_not_win(level):
    hands = ("JH JD AH KH AS", "9C TC QS KS 9D", "QH TH TS QC AD", "JS 9S KC KD AC")
    for totals, move in (((8, 9) * 2, "order alone"), ((9, 9) * 2, "order")):
        knowledge = position(hands, 4, totals=totals, number=12, win_by_two=True)
        assert choices(knowledge, level) == {move}


@every_seat_count
def test_a_redeal_is_worth_what_a_deal_is_usually_worth_from_that_seat(seats):
    knowledge, redeal = poor(seats, farmers_hand=True), Move("redeal")
    scores = model_of(knowledge, Random(0)).trial([redeal], 500)[redeal].scores
    results = tuning_of(tuning_name(knowledge.game, seats)).results
    dealers, eldests = (sum(points[side] * share for points, share in results) for side in (0, 1))
    assert scores[-1].mean() == pytest.approx(dealers, abs=0.02)
    assert scores[0].mean() == pytest.approx(eldests, abs=0.02)


def test_the_last_to_play_trumps_with_the_lowest_that_wins():
    hands = "KD TC TH QS 9S", "9H AC KC JC 9C"
    knowledge = position(hands, 2, "pass", "order", "discard 9C", "play KD", table="AH")

    advice = advise(knowledge, 1)

    assert choices(knowledge, "good") == choices(knowledge, "expert") == {"play 9H"}
    assert str(advice.best) == "play 9H"
    assert advice.estimates[0].value == max(estimate.value for estimate in advice.estimates)


def test_in_the_arena_a_deal_that_is_thrown_in_is_dealt_again_alike_for_every_level():
    first = played("euchre", POOR_HANDS[:3], dealer=2, table=BURIED, farmers_hand=True)
    table = Table(first.game, first.deal.setup, 0)
    one, other = table.play(["basic"] * 3), table.play(["good"] * 3)
    assert one.redeals == 1
    assert one.deal.setup == other.deal.setup
    assert one.deal.scores is not None
    assert not one.deal.is_thrown_in


@every_seat_count
class TestTheCoach:
    @pytest.mark.parametrize(
        ("rule", "move", "motive"),
        [("farmers_hand", "redeal", Motive.NEW_DEAL), ("going_under", "under", Motive.NEW_CARDS)],
    )
    def test_new_cards_are_advised_for_the_chance_of_scoring(self, seats, rule, move, motive):
        advice = advise(poor(seats, **{rule: True}), 0)
        assert (str(advice.best), advice.why.motive) == (move, motive)
        assert 1 <= advice.why.count <= 6

    def test_a_review_faults_a_pass_that_could_have_been_a_redeal(self, seats):
        mistake = judge(0, poor(seats, farmers_hand=True), Move("pass"), 0)
        assert (str(mistake.best), mistake.why.motive) == ("redeal", Motive.NEW_DEAL)

    def test_new_cards_get_no_reason_that_is_false(self, seats):
        knowledge = poor(seats, farmers_hand=True)
        assert reason(knowledge, "pass", "redeal") is None

    def test_the_order_in_which_three_nines_go_under_is_all_one(self, seats):
        assert advise(poor(seats, "under", going_under=True), 0).why.motive is Motive.ALL_ALIKE

    def test_no_trump_is_explained_by_its_aces_and_names_no_suit(self, seats):
        why = reason(four_aces(seats), "notrump", "pass")
        assert (why.motive, why.suit, why.count) == (Motive.STRONG_AT_NO_TRUMP, None, 4)
        assert reason(four_aces(seats), "notrump", "name S").motive is Motive.BETTER_AT_NO_TRUMP

    def test_a_hand_without_an_ace_is_too_weak_for_no_trump(self, seats):
        why = reason(poor(seats, *["pass"] * seats, no_trump=True), "pass", "notrump")
        assert (why.motive, why.suit) == (Motive.TOO_WEAK_AT_NO_TRUMP, None)

    def test_a_pass_with_no_call_to_make_blames_no_suit(self, seats):
        assert reason(poor(seats, farmers_hand=True, natural_trump=True), "pass") is None


def test_a_lone_defence_at_no_trump_names_no_suit():
    hands = (ACES[1], ACES[0], *ACES[2:])
    knowledge = position(hands, 4, *["pass"] * 4, "notrump", no_trump=True)
    assert reason(knowledge, "alone", "together").motive is Motive.STRONG_ALONE_AT_NO_TRUMP


class TestWhoseTrickItIs:
    HANDS = ("AS 9C TC 9D TD", "9S QH QS KS KD", "JH QD KC QC AD")

    def test_a_defender_of_three_leaves_it_to_the_other_who_is_no_partner(self):
        calls = ("pass", "order", "discard 9H")
        knowledge = position(self.HANDS, 3, *calls, "play AS", "play 9S")
        left = Explanation(Motive.DEFENDER_HAS_TRICK, card=Card.parse("AS"), seat=0)
        assert reason(knowledge, "play QD", "play JH") == left

    def test_a_defender_of_three_does_not_leave_it_to_the_maker_two_seats_on(self):
        knowledge = position(self.HANDS, 3, "order", "discard 9H", "play AS", "play 9S")
        assert reason(knowledge, "play QD", "play JH").motive is Motive.HOLDS_BACK

    def test_one_of_two_has_nobody_to_leave_it_to(self):
        knowledge = position(self.HANDS, 2, "pass", "order", "discard 9H")
        why = reason(knowledge, "play 9C")
        assert why is None or why.motive is not Motive.LEADS_LOW
