"""A sketch plays by the same rules as its game, and imagines only deals that could be."""

from collections import Counter
from itertools import chain
from random import Random
from statistics import fmean

import numpy as np
import pytest

from engine.games import GAMES
from engine.players.arrays import one
from engine.players.bits import CARDS, NO_CARD, mask_of, numbers_in
from engine.players.layouts import NOBODY
from engine.players.sketched import Sketched, sketch_of
from tests.engine.players.positions import (
    AMERICAN,
    action_of,
    imagined_hands,
    laid_out,
    played,
    reshuffled,
    seated_moments,
)
from tests.engine.random_deals import every_table, random_history, random_start


@every_table
def test_a_sketch_follows_the_engine_move_by_move(game, seats):
    for seed in range(40):
        history = random_history(game, seats, Random(seed))
        sketch = laid_out(game, [history.deal.setup])
        for step in history.steps():
            assert not sketch.is_over
            assert step.before.sealed or sketch.turn == step.seat
            sketch.turn = one(step.seat)
            (options,) = sketch.options(sketch.hand).tolist()
            legal = [action_of(sketch, 0, move) for move in step.before.legal(step.seat)]
            assert options
            assert set(numbers_in(options)) <= set(legal)
            sketch.make(one(action_of(sketch, 0, step.move)))
        assert sketch.is_over
        assert tuple(sketch.scores()[:, 0]) == history.deal.scores


@every_table
def test_deals_that_go_different_ways_in_one_sketch_each_follow_the_engine(game, seats):
    for seed in range(10):
        rng = Random(seed)
        setups = reshuffled(game, random_start(game, seats, rng).deal.setup, rng, 40)
        sketch, deals = laid_out(game, setups), list(map(game.start, setups))
        while not sketch.is_over:
            actions = np.full(len(deals), NO_CARD)
            for at in np.flatnonzero(~sketch.idle):
                seat = int(sketch.turn[at])
                assert seat in deals[at].awaited
                # Else nearly every deal of Euchre would be made by the first to speak.
                legal = deals[at].legal(seat)
                move = legal[0] if rng.random() < 0.6 else rng.choice(legal)
                actions[at] = action_of(sketch, at, move)
                deals[at], _ = deals[at].apply(seat, move)
            sketch.make(actions)
        assert list(map(tuple, sketch.scores().T)) == [deal.scores for deal in deals]


def real_piles(history, piles):
    """Return the cards that really are in each pile; the undealt ones are what is left over."""
    found = []
    for pile in piles:
        if pile.laid:
            laid = [m.card for s, m in history.moves if s == pile.owner and m.verb == "discard"]
            # Any before these were put under, face up.
            found.append(laid[-pile.size :])
        elif pile.owner != NOBODY:
            found.append(history.deal.hands[pile.owner])
    return found


@every_table
def test_the_real_deal_is_always_among_those_that_may_be_imagined(game, seats):
    for seed in range(25):
        rng = Random(seed)
        for knowledge, then in seated_moments(random_history(game, seats, rng), rng, 4):
            sketch = Sketched(knowledge, rng, sketch_of(game)).root
            piles = [pile for pile in sketch.piles(knowledge) if pile.size]
            real = real_piles(then, piles)
            for pile, cards in zip(piles, real, strict=False):
                assert len(cards) == pile.size
                assert not mask_of(cards, pile.allowed) & ~pile.allowed
            for cards, places, most in sketch.limits(knowledge, piles):
                assert sum((mask_of(real[at]) & cards).bit_count() for at in places) <= most


@every_table
def test_an_imagined_deal_agrees_with_the_cards_seen_and_the_voids_shown(game, seats):
    for seed in range(12):
        rng = Random(seed)
        for knowledge, then in seated_moments(random_history(game, seats, rng), rng, 3):
            model = Sketched(knowledge, rng, sketch_of(game))
            steps = list(then.steps())
            settled = steps[: len(steps) - len(knowledge.view.chosen)]
            plays = [step for step in settled if step.move.verb == "play"]
            pack = Counter(game.pack(seats, knowledge.view.rules))
            for masks in model.belief.draw(5).hands.T.tolist():
                hands = [[CARDS[n] for n in numbers_in(hand)] for hand in masks]
                assert list(map(len, hands)) == list(map(len, then.deal.hands))
                assert Counter(hands[knowledge.seat]) >= Counter(knowledge.view.hand)
                assert Counter(chain(*hands, (step.move.card for step in plays))) <= pack
                for step in plays:
                    ranking, led = step.before.ranking, step.before.led
                    if ranking.suit_of(step.move.card) is not led:
                        assert not ranking.following(tuple(hands[step.seat]), led)


HANDS = ("9C TC QS KS 9D", "JH JD AH AS AC", "QH TH TS QC AD", "JS 9S KC KD KH")


def test_the_upcard_is_with_the_dealer_who_had_to_keep_it():
    history = played("euchre", HANDS, "order", "discard 9S", **AMERICAN)
    assert all("9H" in hands[3] for hands in imagined_hands(history, 0))


def test_an_upcard_that_was_turned_down_is_in_no_hand():
    history = played("euchre", HANDS, "pass", "pass", "pass", "pass", **AMERICAN)
    assert not any("9H" in hand for hands in imagined_hands(history, 0) for hand in hands)


def test_the_dealer_imagines_their_own_discard_in_no_hand():
    history = played(
        "euchre", HANDS, "order", "discard 9S", "play 9D", "play AS", "play AD", **AMERICAN
    )
    assert not any("9S" in hand for hands in imagined_hands(history, 3) for hand in hands)


def test_whoever_goes_alone_is_credited_with_the_right_bower():
    history = played(
        "euchre", HANDS, "pass", "pass", "pass", "order alone", "discard 9S", **AMERICAN
    )
    assert fmean("JH" in hands[3] for hands in imagined_hands(history, 0)) > 0.55


def test_without_clues_every_card_is_as_likely_in_one_hand_as_in_another():
    layouts = list(imagined_hands(played("euchre", HANDS, **AMERICAN), 0, 1500))
    for card in ("JH", "9S", "AC"):
        for seat in (1, 2, 3):
            assert fmean(card in hands[seat] for hands in layouts) == pytest.approx(
                5 / 18, abs=0.05
            )


def test_a_card_shown_at_squint_stays_with_a_player_who_never_discards():
    game, checked = GAMES["squint"], 0
    for seed in range(12):
        rng = Random(seed)
        for knowledge, then in seated_moments(random_history(game, 5, rng), rng, 2):
            detail = knowledge.view.detail
            for hands in imagined_hands(then, knowledge.seat, 5) if detail.contract else ():
                for seat in detail.contract.opponents:
                    if detail.shown[seat] in then.deal.hands[seat]:
                        assert str(detail.shown[seat]) in hands[seat]
                        checked += 1
    assert checked > 50
