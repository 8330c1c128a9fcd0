"""Euchre's house rules, one by one and in every mix. The last seat deals, so seat 0 is eldest."""

from itertools import product
from random import Random

import pytest

from engine.errors import Reason
from engine.events import PickedUp
from engine.games import GAMES
from engine.games.euchre.bidding import PASS, REDEAL, EuchreReason
from engine.games.euchre.view import ThrewIn, WentUnder
from engine.history import History
from engine.match import Match, Terms
from engine.moves import Move
from engine.record import read_record, write_record
from tests.engine.euchre_table import ALL_PASS, HANDS, POOR_HANDS, euchre, poor
from tests.engine.random_deals import random_history
from tests.engine.secrecy import lookalikes
from tests.engine.tabletop import after, cards, legal, played_out, playing, refusal

EUCHRE = GAMES["euchre"]
HOUSE_RULES = (
    "no_trump",
    "natural_trump",
    "farmers_hand",
    "ace_no_face",
    "going_under",
    "win_by_two",
)
NINES_UNDER = "under", "discard 9C", "discard 9D", "discard 9S"
RIVAL = "JH AH KH QH JD"


def no_trump(*hands, **rules):
    deal = euchre(*hands, no_trump=True, defend_alone="never", **rules)
    return after(deal, *["pass"] * deal.setup.seats, "notrump")


def against_one(hand, upcard="QD JC KC QC", **rules):
    return euchre(hand, RIVAL, upcard=upcard, **rules)


def test_no_trump_is_called_in_round_two_only():
    deal = euchre(no_trump=True)

    assert "notrump" not in legal(deal, 0) | legal(after(euchre(), *ALL_PASS), 0)
    assert {"notrump", "notrump alone"} <= legal(after(deal, *ALL_PASS), 0)


def test_no_trump_has_no_bowers():
    deal = playing(no_trump(), "JH")

    assert legal(deal, 1) == {f"play {card}" for card in HANDS[1].split()}
    assert playing(deal, "JD QH JS").awaited == {2}


def test_at_no_trump_the_joker_is_a_suit_by_itself_that_takes_any_trick():
    deal = no_trump("AS AC KC QC JC", "X KS 9D TD QD", joker=True)

    assert refusal(playing(deal, "AS"), 1, "play X") is Reason.MUST_FOLLOW_SUIT
    assert playing(deal, "AC X").awaited == {1}


def test_any_card_may_follow_a_joker_led_at_no_trump():
    deal = playing(no_trump("X AC KC QC JC", "AS KS 9C TD QD", joker=True), "X")

    assert len(legal(deal, 1)) == 5
    assert playing(deal, "AS").awaited == {0}


def test_no_trump_scores_as_usual():
    assert played_out(no_trump("AC KC QC JC TC", RIVAL)).scores == (2, 0)


@pytest.mark.parametrize("hand", ["JD AS KS QS AC", "X AS KS QS AC"])
def test_left_bower_and_joker_are_not_natural_trumps(hand):
    deal = euchre(hand, "JH AH KH QH TH", natural_trump=True, joker=True)

    assert legal(deal, 0) == {"pass"}
    assert refusal(deal, 0, "order") is EuchreReason.NEEDS_NATURAL_TRUMP


def test_upcard_is_not_the_dealers_natural_trump():
    deal = after(euchre(natural_trump=True), "pass", "pass", "pass")

    assert legal(deal, 3) == {"pass"}


def test_only_a_suit_that_is_held_can_be_named():
    deal = after(euchre(natural_trump=True), *ALL_PASS)

    assert legal(deal, 0) == {"pass", "name C", "name S", "name C alone", "name S alone"}
    assert refusal(deal, 0, "name D") is EuchreReason.NEEDS_NATURAL_TRUMP


def test_stuck_dealer_without_another_suit_names_any():
    deal = euchre(POOR_HANDS[0], "JH AH KH QH TH", natural_trump=True, stick_the_dealer=True)

    assert legal(after(deal, "pass", "pass", "pass"), 1) == {"name C", "name D", "name S"}


def test_blind_call_needs_no_natural_trump():
    assert len(legal(euchre(upcard="X", joker=True, natural_trump=True), 3)) == 4


def test_a_player_who_cannot_call_is_asked_like_any_other():
    barred = euchre(*POOR_HANDS[:2], natural_trump=True)
    free = euchre("TH 9D 9S TC TD", POOR_HANDS[1], natural_trump=True)

    assert legal(barred, 0) != legal(free, 0)
    for seat in (1, None):
        assert barred.view(seat) == free.view(seat)
        assert after(barred, "pass").view(seat) == after(free, "pass").view(seat)
    assert refusal(barred, 1, "order") is refusal(free, 1, "order") is Reason.OUT_OF_TURN


@pytest.mark.parametrize(
    ("hand", "rules"),
    [
        ("9C 9D 9S TC TD", {"farmers_hand"}),
        ("7C 8D 9S TC TD", {"farmers_hand"}),
        ("AC 9D 9S TC TD", {"ace_no_face"}),
        ("AC AD 9S TC TD", set()),
        ("JS 9D 9S TC TD", set()),
        ("X 9D 9S TC TD", set()),
    ],
)
def test_which_hands_may_ask_for_a_redeal(hand, rules):
    for rule in ("farmers_hand", "ace_no_face"):
        deal = against_one(hand, pack=32, joker=True, **{rule: True})
        assert ("redeal" in legal(deal, 0)) is (rule in rules)


def test_redeal_shows_the_hand_and_ends_the_deal_with_no_score():
    deal, events = poor(farmers_hand=True).apply(0, REDEAL)

    assert (deal.scores, deal.is_thrown_in) == ((0, 0, 0, 0), True)
    assert events[-1] == ThrewIn(0, cards(POOR_HANDS[0]), audience=None)


def test_redeal_and_going_under_are_for_ones_own_turn_in_round_one():
    rules = {"farmers_hand": True, "going_under": True}
    second = euchre(POOR_HANDS[1], POOR_HANDS[0], upcard="9H QD JC TH", **rules)
    joker = euchre(POOR_HANDS[1], POOR_HANDS[0], upcard="X QD JC TH", joker=True, **rules)

    assert {"redeal", "under"} <= legal(after(second, "pass"), 1)
    for deal in (second, after(second, "order"), after(second, "pass", "pass", "pass"), joker):
        assert not {"redeal", "under"} & legal(deal, 1)


@pytest.mark.parametrize("length", [None, 4])
def test_the_same_dealer_deals_again_under_the_same_number(length):
    start = History.of(EUCHRE, poor(farmers_hand=True, length=length).setup)
    match = Match(Terms(EUCHRE, start.deal.setup.rules, 4, length), 3, {1: start}, {})

    match = match.apply(1, 0, REDEAL, Random(0)).match

    again = match.live[1]
    assert (list(match.live), match.finished, again.deal.setup.dealer) == ([1], {}, 3)
    assert again.deal.setup.hands != start.deal.setup.hands
    assert again.deal.view(None).detail.redeal == (0, cards(POOR_HANDS[0]))
    later, _ = again.after(0, PASS)
    assert [step.move for step in later.all_steps()] == [REDEAL, PASS]
    assert (later.moves, later.all_moves) == (((0, PASS),), ((0, REDEAL), (0, PASS)))


@pytest.mark.parametrize(
    ("hand", "may"),
    [("TC TD TS AC AS", True), ("9C 9D TS TC AS", False), ("8C 8D 8S AC AS", False)],
)
def test_going_under_takes_three_nines_or_three_tens(hand, may):
    assert ("under" in legal(against_one(hand, going_under=True, pack=32), 0)) is may


def test_only_the_set_is_laid_down_and_a_fourth_of_it_is_kept():
    deal = after(against_one("9C 9D 9S 9H TC", going_under=True), "under")

    assert refusal(deal, 0, "discard TC") is EuchreReason.MUST_DISCARD_THE_SET
    assert legal(after(deal, "discard 9H", "discard 9C"), 0) == {"discard 9D", "discard 9S"}


def test_going_under_shows_the_discards_and_not_the_cards_taken():
    before = after(poor(going_under=True), *NINES_UNDER[:-1])
    deal, events = before.apply(0, Move.parse(NINES_UNDER[-1]))

    assert set(deal.held(0)) == set(cards("TC TD QD JC TH"))
    assert WentUnder(0, cards("9C 9D 9S"), audience=None) in events
    (taken,) = (event for event in events if isinstance(event, PickedUp))
    assert [taken.is_seen_by(seat) for seat in (0, 1, 2, None)] == [True, False, False, False]


def test_after_going_under_a_player_calls_with_the_new_cards():
    deal = poor(going_under=True, natural_trump=True, farmers_hand=True)

    assert legal(deal, 0) == {"pass", "redeal", "under"}
    assert legal(after(deal, *NINES_UNDER), 0) == {"pass", "order", "order alone"}


def test_only_one_player_goes_under_in_a_deal():
    deal = euchre("9C 9D 9S AC AD", "TC TD TS KC KD", upcard="9H QD JC TH", going_under=True)

    assert "under" in legal(after(deal, "pass"), 1)
    assert "under" not in legal(after(deal, *NINES_UNDER, "pass"), 1)


@pytest.mark.parametrize(
    ("totals", "ends"),
    [
        ((10, 9), False),
        ((11, 9), True),
        ((9, 0), False),
        ((11, 3, 10), False),
        ((3, 12, 10), True),
        ((10, 9, 10, 9), False),
        ((10, 12, 10, 12), True),
    ],
)
def test_win_by_two_takes_the_target_and_a_lead_over_everybody(totals, ends):
    assert EUCHRE.ends_match(euchre(*HANDS[: len(totals)], win_by_two=True), totals) is ends


@pytest.mark.parametrize("seats", EUCHRE.seat_counts)
def test_every_mix_of_house_rules_keeps_its_secrets_and_its_record(seats):
    for seed, mix in enumerate(product((False, True), repeat=len(HOUSE_RULES))):
        rng = Random(seed)
        history = random_history(EUCHRE, seats, rng, **dict(zip(HOUSE_RULES, mix, strict=True)))
        assert History.of(*read_record(write_record(history))) == history
        for length in (2, 5, 8, len(history.moves)):
            part = History.of(EUCHRE, history.deal.setup, history.moves[:length])
            for seat in (None, rng.randrange(seats)):
                real, others = lookalikes(part, seat, rng)
                assert all(other == real for other in others), (seed, length, seat)
