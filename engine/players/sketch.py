"""A sketch is a deal cut down for speed, and played in many versions at once.

A game may bring one, as `SKETCH` in a `search` package beside its rules. It makes the search
hundreds of times quicker than replaying in the engine, and lets it use tuned numbers.

Whatever may differ between the deals is an array whose last axis runs over them, and a sketch
holds no other arrays. All its deals take each step together; one with nothing to decide at a
step is `idle`. The methods that deal in moves or knowledge are for a sketch of one deal.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from engine.cards import Cards
from engine.deal import View
from engine.moves import Move, Seat
from engine.players.arrays import NO_CARD_BIT, Ints, Masks, one
from engine.players.bits import NO_CARD, mask_of, number_of
from engine.players.knowledge import Knowledge
from engine.players.layouts import NOBODY, Limit, Pile
from engine.players.traits import Trait

Action = int
"""A card's number, whatever is done with the card, or a call's number in `calls`."""
Picker = Callable[["Sketch"], Ints]
"""Chooses an action in each deal."""


class Clue(NamedTuple):
    """A choice that says something of the chooser's hand, with the deal as it then stood.

    The hand was today's and the cards `played` since, and if the choice came `before_laying`
    the cards laid away, but not those `gained` in the open.
    """

    sketch: "Sketch"
    action: Action
    played: int
    before_laying: bool = False
    gained: int = 0

    @property
    def seat(self) -> Seat:
        return int(self.sketch.turn[0])


class Sketch(ABC):
    """`live` holds the cards that the table has not seen go out of play.

    `undealt` holds the top card of those not dealt, and then all the others. `index` numbers
    the deals, so that `hands[turn, index]` is each one's hand to move. `beginners` has a bit
    for each seat that is imagined to play by the rule of thumb.
    """

    calls: ClassVar[Mapping[Move, Action]]
    """A call takes a number below `NO_CARD` that no card offered beside it has."""
    is_guessing_game: ClassVar[bool] = False
    """Whether players gain by being hard to foresee, so that instinct's choice is no sure bet."""
    fallibility: ClassVar[float] = 0
    """How far `good` misjudges moves, in people's sloppiness, lest instinct make it an expert."""

    def __init__(self, opening: View[Any], pack: Cards) -> None:
        """Sketch one deal before its first move, from what a spectator sees. Hands are empty."""
        self.seats = opening.seats
        self.dealer = opening.dealer
        self.face_down = mask_of(pack)
        self.is_over = False
        self.index = one(0)
        self.turn = one((opening.dealer + 1) % opening.seats)
        self.idle = one(False)
        self.beginners = one(0)
        self.live = one(self.face_down)
        self.hands = np.zeros((opening.seats, 1), np.int64)
        self.undealt = np.zeros((2, 1), np.int64)

    @abstractmethod
    def _options(self, hand: Masks) -> Masks: ...

    @abstractmethod
    def traits(self, hand: Masks, at: Ints, actions: Ints) -> list[Trait]:
        """Describe actions, each in the deal `at` some place, from the hand and what is public."""

    @abstractmethod
    def _step(self, actions: Ints) -> None:
        """Act in every deal, with `NO_CARD` in idle ones, and set the next `turn` and `idle`."""

    @abstractmethod
    def scores(self) -> Ints:
        """Return what each seat gained in the finished deals."""

    @abstractmethod
    def piles(self, knowledge: Knowledge) -> list[Pile]:
        """Say where the cards are that a seat cannot see, once the sketch has caught up."""

    @property
    def hand(self) -> Masks:
        hand: Masks = self.hands[self.turn, self.index]
        return hand

    def options(self, hand: Masks) -> Masks:
        """Return the actions that the seat to move would consider, if it held this hand."""
        return np.where(self.idle, NO_CARD_BIT, self._options(hand))

    def make(self, actions: Ints) -> None:
        """Take a step, and pass over any after it in which no deal has a move."""
        self._step(actions)
        while self.idle.all() and not self.is_over:
            self._step(np.full_like(actions, NO_CARD))

    def picked(self, at: Ints) -> Self:
        """Return a copy of the deals at these places, which may repeat."""
        twin = object.__new__(type(self))
        vars(twin).update(
            (name, value.take(at, axis=-1) if type(value) is np.ndarray else value)
            for name, value in vars(self).items()
        )
        twin.index = np.arange(len(at))
        return twin

    def laid_out(self, piles: Sequence[Pile], layouts: Masks, tops: Masks) -> Self:
        """Return the one deal over again for each layout. `tops` are the first cards undealt."""
        deals = self.picked(np.zeros(len(tops), int))
        for pile, masks in zip(piles, layouts, strict=True):
            if pile.owner == NOBODY:
                deals.undealt = np.array((tops, masks ^ tops))
            elif not pile.laid:
                deals.hands[pile.owner] = masks
        return deals

    def finish(self, at: Ints, actions: Ints, pick: Picker) -> "Sketch":
        """Play out each action in the deal `at` its place, with all later ones left to `pick`."""
        deals = self.picked(at)
        deals.make(actions)
        while not deals.is_over:
            deals.make(pick(deals))
        return deals

    def price(self, moves: int) -> float:
        """Say what work it is to `finish` so many moves, for each card that is left to play."""
        return moves

    def tricks_of(self, seat: Seat) -> Ints:
        """Count the tricks of a seat's side, in a game that has them."""
        return np.zeros_like(self.index)

    def usual(self, action: Action, hand: Masks) -> Ints:
        """Return the option that stands for an action, where `options` leaves out its like."""
        return np.full_like(hand, action)

    def limits(self, knowledge: Knowledge, piles: Sequence[Pile]) -> list[Limit]:
        """Add any rule about the unseen cards that single piles cannot express."""
        return []

    def sensible(self, knowledge: Knowledge) -> tuple[Move, ...]:
        """Return the legal moves that are among the options."""
        (options,) = self.options(self.hand)
        return tuple(move for move in knowledge.view.legal if options >> self.action_of(move) & 1)

    def extravagance(self, move: Move) -> int:
        """Say how wasteful a move looks to people, like an ace thrown away in a lost deal."""
        return 0

    def wins_outright(self, knowledge: Knowledge, move: Move) -> bool:
        """Tell whether a move ends the match as its winner, whatever that costs in points."""
        return False

    def at_this_score(self, hunches: dict[Move, float]) -> dict[Move, float]:
        """Correct the tuned values of the legal moves, which were learnt with points to spare."""
        return hunches

    def likeness(self, move: Move) -> Hashable:
        """Return something that two moves share only if they are as good, like touching cards."""
        return move

    def catch_up(self, knowledge: Knowledge) -> list[Clue]:
        """Make the moves that a seat knows of, and return the clues that the others' give."""
        clues: list[list[Clue]] = [[] for _ in range(self.seats)]
        for seat, move in knowledge.settled_moves():
            self.turn = one(seat)
            action = self.action_of(move) if move else NO_CARD
            if seat != knowledge.seat:
                clues[seat].append(self.clue(action))
            self.make(one(action))
            if move and move.verb == "play":
                clues[seat] = [c._replace(played=c.played | 1 << action) for c in clues[seat]]
        return [clue for given in clues for clue in given]

    def clue(self, action: Action) -> Clue:
        """Note an action that is about to be made."""
        return Clue(self.picked(self.index), action, 0)

    def action_of(self, move: Move) -> Action:
        return number_of(move.card, int(self.live[0])) if move.card else self.calls[move]
