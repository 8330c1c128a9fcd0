"""The model for a game that has no sketch: it redeals the unseen cards and uses the engine.

It needs no code for the game. A layout is kept only if replaying the moves on it shows the seat
exactly what it has seen. The rule of thumb then plays the deal to the end.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from random import Random
from typing import Any

import numpy as np

from engine.cards import Card
from engine.deal import Deal, Scores, Setup
from engine.events import Event
from engine.moves import Move, Seat
from engine.players.knowledge import Knowledge
from engine.players.model import Model, Outcomes, Trials

_WORK_OF_A_MOVE = 60
_ATTEMPTS = 12
_RULE_OF_THUMB_BONUS = 0.05
"""The bonus that the rule of thumb's move starts with, as a share of the spread."""


class Rehearsal(Model):
    def __init__(self, knowledge: Knowledge, rng: Random) -> None:
        super().__init__(knowledge)
        self._rng = rng
        self._moves = knowledge.moves()
        self._spread = 0.0
        self._default_move = knowledge.game.rule_of_thumb(knowledge.view, rng)
        self._cannot_hold: list[set[Card]] = [set() for _ in range(knowledge.view.seats)]

        # A card that was first seen in a seat's move was dealt to it, any other to the table.
        self._placed: list[list[Card]] = [[] for _ in range(knowledge.view.seats + 1)]
        self._unseen = list(knowledge.game.pack(knowledge.view.seats, knowledge.view.rules))
        for card in knowledge.opening.hand:
            self._place(card, knowledge.seat)
        for card in _cards_in(knowledge.opening.detail):
            self._place(card, -1)
        for seat, move in self._moves:
            if move and move.card and seat != knowledge.seat:
                self._place(move.card, seat)
        for card in _cards_in(knowledge.events):
            if not any(card in pile for pile in self._placed):
                self._place(card, -1)

    @property
    def spread(self) -> float:
        return self._spread or 1

    def hunches(self) -> Mapping[Move, float]:
        head_start = _RULE_OF_THUMB_BONUS * self.spread
        return {
            move: head_start * (move == self._default_move) for move in self.knowledge.view.legal
        }

    def price(self, moves: int) -> int:
        view = self.knowledge.view
        return _WORK_OF_A_MOVE * (len(self._moves) + moves * view.seats * (len(view.hand) + 1))

    def trial(self, moves: Sequence[Move], deals: int) -> Trials:
        imagined = [(deal, self._rng.random()) for _ in range(deals) if (deal := self.imagine())]
        if not imagined:
            return {}
        trials = {}
        for move in moves:
            scores = np.array([self._finish(deal, move, Random(luck)) for deal, luck in imagined])
            trials[move] = Outcomes(scores.T, np.zeros(len(imagined)))
        margins = [self.margins(outcomes.scores) for outcomes in trials.values()]
        self._spread = self._spread or float(np.std(margins))
        return trials

    def imagine(self) -> Deal[Any] | None:
        """Return a random deal that fits what the seat knows, or `None` if none is found."""
        for _ in range(_ATTEMPTS):
            setup = self._deal()
            if setup and (deal := self._replay(setup)):
                return deal
        return None

    def _finish(self, deal: Deal[Any], move: Move, rng: Random) -> Scores:
        deal, _ = deal.advance(self.knowledge.seat, move)
        while (scores := deal.scores) is None:
            seat = min(deal.awaited)
            deal, _ = deal.advance(seat, self._rule_of_thumb(deal, seat, rng))
        return scores

    def _place(self, card: Card, pile: int) -> None:
        if card in self._unseen:
            self._unseen.remove(card)
            self._placed[pile].append(card)

    def _deal(self) -> Setup | None:
        game, view = self.knowledge.game, self.knowledge.opening
        size = game.hand_size(view.seats, view.rules)
        rest = self._rng.sample(self._unseen, len(self._unseen))
        hands = [list(pile) for pile in self._placed[:-1]]
        for seat in sorted(range(view.seats), key=lambda seat: -len(self._cannot_hold[seat])):
            allowed = sorted(rest, key=self._cannot_hold[seat].__contains__)
            hands[seat] += allowed[: max(0, size - len(hands[seat]))]
            for card in hands[seat][len(self._placed[seat]) :]:
                rest.remove(card)
        if any(len(hand) != size for hand in hands):
            return None
        table = (*self._placed[-1], *rest)
        cards = tuple(map(tuple, hands))
        setup = Setup(view.rules, game.revision, view.place, view.dealer, cards, table)
        return None if game.misdeal(setup) else setup

    def _replay(self, setup: Setup) -> Deal[Any] | None:
        knowledge = self.knowledge
        deal = knowledge.game.start(setup)
        seen: list[Event] = []
        for seat, known in self._moves:
            legal = deal.legal(seat)
            if not legal or (known and known not in legal):
                if known and known.card in deal.held(seat):
                    # The seat would have had to play one of these, so it was dealt none.
                    self._cannot_hold[seat].update(
                        deal.ranking.following(tuple(self._unseen), deal.led)
                    )
                return None
            deal, events = deal.advance(seat, known or self._rule_of_thumb(deal, seat, self._rng))
            seen += (event for event in events if event.is_seen_by(knowledge.seat))
        view = deal.view(knowledge.seat)
        is_alike = (view.hand, view.detail) == (knowledge.view.hand, knowledge.view.detail)
        return deal if is_alike and tuple(seen) == knowledge.events else None

    def _rule_of_thumb(self, deal: Deal[Any], seat: Seat, rng: Random) -> Move:
        legal = deal.legal(seat)
        if len(legal) == 1:
            return legal[0]
        return self.knowledge.game.rule_of_thumb(deal.view(seat), rng)


def _cards_in(value: object) -> Iterator[Card]:
    if isinstance(value, Card):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _cards_in(part)
    elif is_dataclass(value):
        for field in fields(value):
            yield from _cards_in(getattr(value, field.name))
