"""What holds for every registered game, at every number of seats and under random options."""

import json
import pickle
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.early import as_legal, read_queued
from engine.errors import IllegalMove
from engine.events import EVERYONE, Moved, PickedUp
from engine.games import GAMES
from engine.games.euchre.deal import EuchreDeal
from engine.games.euchre.game import Euchre
from engine.history import History
from engine.match import Match, Terms
from engine.moves import Move, play
from engine.record import read_record, write_record
from tests.engine.random_deals import every_table, moments, random_history, random_rules
from tests.engine.secrecy import lookalikes

DEALS = 30


@cache
def histories(game, seats):
    return [random_history(game, seats, Random(seed)) for seed in range(DEALS)]


def made_final(step):
    """Return the moves that a step puts into effect: a sealed step's all come with the last."""
    sealed = step.before.sealed
    if sealed is None:
        return ((step.seat, step.move),)
    sealed = sealed.choose(step.seat, step.move)
    return sealed.choices if sealed.is_complete else ()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_declaration_is_sound(game):
    assert game.usual_seats in game.seat_counts
    for option in game.options:
        assert option.read(option.default) == option.default
        assert 0 < len(option.description) <= 100
    for preset, values in game.presets.items():
        assert game.rules(preset=preset) == game.rules(values)
    assert game.rules(preset=next(iter(game.presets), None)) == game.rules()


@every_table
def test_the_whole_pack_is_dealt(game, seats):
    for history in histories(game, seats):
        setup = history.deal.setup
        game.check(setup)
        assert Counter(sum(setup.hands, setup.table)) == Counter(game.pack(seats, setup.rules))


@every_table
def test_cards_are_conserved(game, seats):
    for history in histories(game, seats):
        setup = history.deal.setup
        hands = [Counter(game.start(setup).held(seat)) for seat in range(seats)]
        assert all(hand <= Counter(dealt) for hand, dealt in zip(hands, setup.hands, strict=True))
        loose = Counter(sum(setup.hands, setup.table)) - sum(hands, Counter())
        for step in history.steps():
            for seat, move in made_final(step):
                if move.verb in ("play", "discard"):
                    assert hands[seat][move.card] > 0
                    hands[seat][move.card] -= 1
                    loose[move.card] += move.verb == "discard"
            for seat in range(seats):
                held = Counter(step.after.held(seat))
                assert hands[seat] <= held, f"seat {seat} lost a card that it did not give up"
                assert held - hands[seat] <= loose, f"seat {seat} got a card from nowhere"
                loose -= held - hands[seat]
                hands[seat] = held
        # This keeps a game from showing a seat extra cards by calling them part of its hand.
        for seat in range(seats):
            played = sum(mover == seat and move.verb == "play" for mover, move in history.moves)
            assert hands[seat].total() + played == len(setup.hands[seat])


@every_table
def test_somebody_can_move_until_the_deal_is_scored(game, seats):
    for history in histories(game, seats):
        *going, over = moments(history)
        for deal in going:
            assert deal.scores is None
            able = {seat for seat in range(seats) if deal.legal(seat)}
            assert able == (deal.sealed.seats if deal.sealed else deal.awaited)
            assert deal.awaited == deal.sealed.awaited if deal.sealed else len(deal.awaited) == 1
        assert len(over.scores) == seats
        assert over.sealed is None
        assert not any(over.legal(seat) for seat in range(seats))
        assert all(len({over.scores[seat] for seat in side}) == 1 for side in game.sides(seats))


@every_table
def test_a_settled_deal_scores_the_same_however_it_is_played_out(game, seats):
    rng = Random(0)
    for history in histories(game, seats):
        assert history.deal.is_settled
        settled = next(deal for deal in moments(history) if deal.is_settled)
        for _ in range(5):
            deal = settled
            while deal.awaited:
                seat = min(deal.awaited)
                deal, _ = deal.apply(seat, rng.choice(deal.legal(seat)))
                assert deal.is_settled
            assert deal.scores == history.deal.scores


def outlooks(history, seat):
    """Yield a seat's view, the stage and its prospects, at each moment of a deal."""
    for deal in moments(history):
        view = deal.view(seat)
        yield view, history.game.stage(view), history.game.prospects(view)


@every_table
def test_stages_and_wishes_can_be_stored(game, seats):
    wishes, stages = set(), set()
    for number, history in enumerate(histories(game, seats)):
        watched = list(outlooks(history, None))
        assert not any(prospects for _, _, prospects in watched)
        for at, (_, stage, prospects) in enumerate(outlooks(history, number % seats)):
            assert stage == watched[at][1]
            stages.add(stage)
            for _, moves in prospects:
                assert 0 < len(set(moves)) == len(moves) <= 24
                wishes.update(moves)
    assert all(re.fullmatch("[a-z0-9 ]{1,12}", stage) for stage in stages)
    assert wishes
    assert all(read_queued(str(wish)) == wish for wish in wishes)
    if seats == game.usual_seats:
        assert all(stage in stages for stage, _ in game.standing_answers.values())


@every_table
def test_a_prospect_stays_until_it_comes_or_cannot_come(game, seats):
    came = 0
    for number, history in enumerate(histories(game, seats)):
        before, lapsed = {}, set()
        for view, stage, prospects in outlooks(history, number % seats):
            ahead, now = dict(prospects), {stage} if view.legal else set()
            assert now.isdisjoint(ahead)
            lapsed |= before.keys() - ahead.keys() - now
            assert lapsed.isdisjoint({*ahead, *now})
            if view.legal and stage in before:
                came += 1
                # A bid that leaves the turn with the bidder is no answer to a stage.
                assert {move for move in view.legal if str(move) != "bid five"} <= {*before[stage]}
                assert all(as_legal(view, wish) in (None, *view.legal) for wish in before[stage])
            before = ahead
        assert not before
    assert came > DEALS


@every_table
def test_legal_moves_are_distinct_and_survive_their_notation(game, seats):
    moves = set()
    for history in histories(game, seats):
        for step in history.steps():
            legal = step.before.legal(step.seat)
            assert len(set(legal)) == len(legal)
            moves.update(legal)
    for move in moves:
        assert Move.parse(str(move)) == Move.parse(str(move).swapcase()) == move


@every_table
def test_any_other_move_is_refused_with_a_reason(game, seats):
    rng = Random(0)
    known = [move for history in histories(game, seats) for _, move in history.moves]
    for history in histories(game, seats):
        for deal in moments(history):
            seat = rng.choice([*sorted(deal.awaited), rng.randrange(seats)])
            move = rng.choice([rng.choice(known), *map(play, deal.held(seat)[:1])])
            if move not in deal.legal(seat):
                with pytest.raises(IllegalMove):
                    deal.apply(seat, move)


@every_table
def test_records_round_trip(game, seats):
    for history in histories(game, seats):
        for length in (len(history.moves) // 2, len(history.moves)):
            part = History.of(game, history.deal.setup, history.moves[:length])
            line = write_record(part)
            assert History.of(*read_record(line)) == part
            assert json.loads(line)["scores"] == (part.deal.scores and list(part.deal.scores))


@every_table
def test_deals_and_views_are_values(game, seats):
    for deal in moments(histories(game, seats)[0]):
        for value in (deal, deal.view(0)):
            copy = pickle.loads(pickle.dumps(value))
            assert (copy, hash(copy)) == (value, hash(value))


@every_table
def test_a_sealed_step_ends_alike_in_any_order_and_after_revisions(game, seats):
    rng = Random(0)
    for history in histories(game, seats):
        for step in history.steps():
            if step.before.sealed and not step.before.sealed.choices:
                opened = step.before
            if not step.before.sealed or not (choices := made_final(step)):
                continue
            *early, last = rng.sample(choices, len(choices))
            first_thoughts = [(seat, rng.choice(opened.legal(seat))) for seat, _ in early]
            deal = opened
            for seat, move in (*first_thoughts, *reversed(early)):
                deal, _ = deal.apply(seat, move)
                assert all(deal.legal(s) == opened.legal(s) for s in range(seats))
            deal, events = deal.apply(*last)
            assert deal == step.after
            # The first two events are the last chooser's own, whoever that is.
            assert events[2:] == step.events[2:]


@every_table
def test_the_rule_of_thumb_is_always_legal(game, seats):
    rng = Random(0)
    for history in histories(game, seats):
        for step in history.steps():
            view = step.before.view(step.seat)
            assert game.rule_of_thumb(view, rng) in view.legal


@every_table
@pytest.mark.parametrize(("length", "at_once"), [(None, 1), (1, 1), (5, 3)])
def test_every_match_ends(game, seats, length, at_once):
    for seed in range(3):
        rng = Random(seed)
        terms = Terms(game, random_rules(game, seats, rng), seats, length, at_once)
        match = Match.begin(terms, rng).match
        while not match.is_over:
            assert len(match.finished) < 200
            number = rng.choice(sorted(match.live))
            deal = match.live[number].deal
            seat = rng.choice(sorted(deal.awaited))
            match = match.apply(number, seat, rng.choice(deal.legal(seat)), rng).match
        assert sorted(match.finished) == list(range(1, (length or len(match.finished)) + 1))
        assert 1 in match.places


@pytest.mark.parametrize("seats", GAMES["euchre"].seat_counts)
def test_the_deals_of_euchre_that_are_tested_here_use_the_house_rules(seats):
    played = histories(GAMES["euchre"], seats)

    assert {"notrump", "under", "redeal"} <= {m.verb for h in played for _, m in h.all_moves}
    assert any(history.deal.is_thrown_in for history in played)
    assert any(history.redeals for history in played)


def leaks(game, seats):
    """Yield, for each pair of deals compared, a description of the leak or `None`."""
    rng = Random(0)
    for seed, history in enumerate(histories(game, seats)):
        total = len(history.moves)
        # Most secrets are made before the play, so the opening gets as many looks as the rest.
        lengths = [rng.randint(0, min(total, limit)) for limit in (3, 7, 12, total, total)]
        for length in (*lengths, total):
            part = History.of(game, history.deal.setup, history.moves[:length])
            for seat in (None, *rng.sample(range(seats), 2)):
                real, others = lookalikes(part, seat, rng)
                for other in others:
                    where = f"of seat {seat}, after {length} moves of seed {seed}"
                    if other.view != real.view:
                        yield f"view {where}:\n{real.view}\n{other.view}"
                    elif other.outlook != real.outlook:
                        yield f"outlook {where}"
                    else:
                        yield f"events {where}" if other.events != real.events else None


@every_table
def test_nobody_can_tell_deals_apart_by_what_is_hidden_from_them(game, seats):
    compared = 0
    for leak in leaks(game, seats):
        assert leak is None
        compared += 1
    assert compared > 8 * DEALS


class ShowsPartnersHand(EuchreDeal):
    def detail(self, seat):
        return super().detail(seat), seat is not None and self.hands[seat - 2]


class ShowsABuriedCard(EuchreDeal):
    def detail(self, seat):
        return super().detail(seat), self.setup.table[-1]


class CountsEverybodysTrumps(EuchreDeal):
    def detail(self, seat):
        counts = [len(self.ranking.following(hand, self.ranking.trumps)) for hand in self.hands]
        return super().detail(seat), counts


class ShowsWhetherTheUpcardWasKept(EuchreDeal):
    def detail(self, seat):
        return super().detail(seat), self.discarded is self.upcard


class ShowsSealedChoices(EuchreDeal):
    def detail(self, seat):
        return super().detail(seat), self.sealed


class ShowsWhoCouldCall(EuchreDeal):
    def detail(self, seat):
        return super().detail(seat), [len(self.legal(other)) == 1 for other in range(4)]


class TellsTheBuriedCardsTaken(EuchreDeal):
    def advance(self, seat, move):
        deal, events = super().advance(seat, move)
        return deal, [replace(e, audience=EVERYONE) if type(e) is PickedUp else e for e in events]


class IsSettledByAHiddenCard(EuchreDeal):
    @property
    def is_settled(self):
        return self.setup.table[-1].suit == "H"


class TellsSecretMoves(EuchreDeal):
    def advance(self, seat, move):
        deal, events = super().advance(seat, move)
        return deal, [replace(e, audience=EVERYONE) if type(e) is Moved else e for e in events]


class TellsTheDealersHand(EuchreDeal):
    def advance(self, seat, move):
        deal, events = super().advance(seat, move)
        hand = deal.hands[deal.setup.dealer]
        return deal, [replace(e, cards=hand) if type(e) is PickedUp else e for e in events]


@pytest.mark.parametrize(
    ("leaky_deal", "through"),
    [
        (ShowsPartnersHand, "view"),
        (ShowsABuriedCard, "view"),
        (CountsEverybodysTrumps, "view"),
        (ShowsWhetherTheUpcardWasKept, "view"),
        (ShowsSealedChoices, "view"),
        (ShowsWhoCouldCall, "view"),
        (TellsTheBuriedCardsTaken, "events"),
        (IsSettledByAHiddenCard, "outlook"),
        (TellsSecretMoves, "events"),
        (TellsTheDealersHand, "events"),
    ],
)
def test_a_leaky_game_is_found_out(leaky_deal, through):
    class Leaky(Euchre):
        def start(self, setup):
            return leaky_deal.start(setup)

        def rule_of_thumb(self, view, rng):
            return rng.choice(view.legal)

        # Euchre's own cannot read a detail that has a leak added to it.
        def stage(self, view):
            return ""

        def prospects(self, view):
            return ()

    assert next(filter(None, leaks(Leaky(), 4)), "no leak").startswith(through)
