"""The model that any game gets for nothing: deal again, replay in the engine, and play on.

It knows no rules. A layout counts only if replaying it shows the seat just what it has seen.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from random import Random
from statistics import pstdev
from typing import Any

from engine.cards import Card
from engine.deal import Deal, Setup
from engine.events import Event
from engine.moves import Move, Seat
from engine.players.knowledge import Knowledge
from engine.players.model import Model, Outcome

_WORK_OF_A_MOVE = 5
_WORK_OF_A_CHOICE = 20
_ATTEMPTS = 12
_TRUST_IN_THUMB = 0.1
"""The head start of the rule of thumb's move, as a share of the spread."""


class Rehearsal(Model):
    def __init__(self, knowledge: Knowledge, rng: Random) -> None:
        super().__init__(knowledge, rng)
        self._script = knowledge.moves()
        self._margins: list[float] = []
        self._thumb = knowledge.game.rule_of_thumb(knowledge.view, rng)
        self._barred: list[set[Card]] = [set() for _ in range(knowledge.view.seats)]
        self._luck = 0.0
        self.deal: Deal[Any] | None = None

        # A card that was first seen in a seat's move was dealt to it, any other to the table.
        self._placed: list[list[Card]] = [[] for _ in range(knowledge.view.seats + 1)]
        self._unseen = list(knowledge.game.pack(knowledge.view.seats, knowledge.view.rules))
        for card in knowledge.opening.hand:
            self._place(card, knowledge.seat)
        for card in _cards_in(knowledge.opening.detail):
            self._place(card, -1)
        for seat, move in self._script:
            if move and move.card and seat != knowledge.seat:
                self._place(move.card, seat)
        for card in _cards_in(knowledge.events):
            if not any(card in pile for pile in self._placed):
                self._place(card, -1)

    @property
    def spread(self) -> float:
        return (pstdev(self._margins[:32]) if self._margins else 0) or 1

    def hunches(self) -> Mapping[Move, float]:
        head_start = _TRUST_IN_THUMB * self.spread
        return {move: head_start * (move == self._thumb) for move in self.knowledge.view.legal}

    def imagine(self) -> bool:
        self._luck = self.rng.random()
        for _ in range(_ATTEMPTS):
            setup = self._deal()
            if setup and (deal := self._replay(setup)):
                self.deal = deal
                return True
        return False

    def outcome(self, move: Move) -> Outcome:
        assert self.deal is not None
        rng = Random(self._luck)
        deal, _ = self.deal.advance(self.knowledge.seat, move)
        while (scores := deal.scores) is None:
            seat = min(deal.awaited)
            deal, _ = deal.advance(seat, self._by_thumb(deal, seat, rng))
        self._margins.append(self.margin(scores))
        return Outcome(scores)

    def _place(self, card: Card, pile: int) -> None:
        if card in self._unseen:
            self._unseen.remove(card)
            self._placed[pile].append(card)

    def _deal(self) -> Setup | None:
        game, view = self.knowledge.game, self.knowledge.opening
        self.work += len(self._unseen) + _WORK_OF_A_CHOICE
        size = game.hand_size(view.seats, view.rules)
        rest = self.rng.sample(self._unseen, len(self._unseen))
        hands = [list(pile) for pile in self._placed[:-1]]
        for seat in sorted(range(view.seats), key=lambda seat: -len(self._barred[seat])):
            allowed = sorted(rest, key=self._barred[seat].__contains__)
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
        for seat, known in self._script:
            self.work += _WORK_OF_A_MOVE
            legal = deal.legal(seat)
            if not legal or (known and known not in legal):
                if known and known.card in deal.held(seat):
                    # The seat would have had to play one of these, so it was dealt none.
                    self._barred[seat].update(deal.ranking.following(tuple(self._unseen), deal.led))
                return None
            deal, events = deal.advance(seat, known or self._by_thumb(deal, seat, self.rng))
            seen += (event for event in events if event.is_seen_by(knowledge.seat))
        view = deal.view(knowledge.seat)
        is_alike = (view.hand, view.detail) == (knowledge.view.hand, knowledge.view.detail)
        return deal if is_alike and tuple(seen) == knowledge.events else None

    def _by_thumb(self, deal: Deal[Any], seat: Seat, rng: Random) -> Move:
        self.work += _WORK_OF_A_MOVE
        legal = deal.legal(seat)
        if len(legal) == 1:
            return legal[0]
        self.work += _WORK_OF_A_CHOICE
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
