"""A sketch is a game's rules on NumPy arrays of bit masks, which play many deals at once.

A game may supply one, as `SKETCH` in a `search` package beside its rules. It makes the search
hundreds of times quicker than replaying in the engine, and lets it use tuned weights.

Every value that may differ between the deals is an array whose last axis runs over the deals. A
sketch must hold no other arrays, because `picked` indexes them all. All deals take each step
together, and one with nothing to decide at a step is `idle`. Methods that take a `Move` or
`Knowledge` work only on a sketch of a single deal.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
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
"""A move as a number: the card's number for any move with a card, or else the one in `calls`."""
Picker = Callable[["Sketch"], Ints]
"""Chooses an action in each deal."""


class Clue(NamedTuple):
    """Another seat's earlier action, and the sketch as it stood just before.

    The seat's hand at that time is rebuilt from its present one: add the cards `played` since,
    add its discards if the action came `before_laying` them away, and remove the cards that it
    has openly `gained` since.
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
    """A batch of deals of one game. Sets of cards and sets of seats are bit masks.

    - `live`: the cards that have not been seen to leave play.
    - `undealt`: two rows, the `top_size` top undealt cards and the rest.
    - `thrown_in`: whether the deal has ended so that the same dealer deals again.
    - `index`: 0, 1, 2… for the deals, so `hands[turn, index]` is the hand to move in each.
    - `beginners`: the seats that are assumed to play by the rule of thumb.
    """

    calls: ClassVar[Mapping[Move, Action]]
    """Each call's number: below `NO_CARD`, and unlike that of any card legal at the same time."""
    is_guessing_game: ClassVar[bool] = False
    """Whether being predictable costs points. If so, half the play-outs get random noise."""
    fallibility: ClassVar[float] = 0
    """The noise added to the hunches of `good`, in temperatures, to keep it below `expert`."""
    is_tuned_by_seats: ClassVar[bool] = False
    """Whether each number of players makes so different a game that it has its own tuning."""

    def __init__(self, opening: View[Any], pack: Cards) -> None:
        """Sketch one deal before its first move, from what a spectator sees. Hands are empty."""
        self.seats = opening.seats
        self.dealer = opening.dealer
        self.face_down = mask_of(pack)
        self.is_over = False
        self.index = one(0)
        self.turn = one((opening.dealer + 1) % opening.seats)
        self.idle = self.thrown_in = one(False)
        self.beginners = one(0)
        self.live = one(self.face_down)
        self.hands = np.zeros((opening.seats, 1), np.int64)
        self.top_size = 1
        self.undealt = np.zeros((2, 1), np.int64)

    @abstractmethod
    def _options(self, hand: Masks) -> Masks: ...

    @abstractmethod
    def traits(self, hand: Masks, at: Ints, actions: Ints) -> list[Trait]:
        """Describe each `actions[i]` in the deal `at[i]`, from the hand and public facts."""

    @abstractmethod
    def _step(self, actions: Ints) -> None:
        """Act in every deal, with `NO_CARD` in idle ones, and set the next `turn` and `idle`."""

    @abstractmethod
    def scores(self) -> Ints:
        """Return what each seat gained in the finished deals."""

    @abstractmethod
    def piles(self, knowledge: Knowledge) -> list[Pile]:
        """Describe the groups of cards that a seat cannot see. Called after `catch_up`."""

    @property
    def hand(self) -> Masks:
        hand: Masks = self.hands[self.turn, self.index]
        return hand

    def options(self, hand: Masks) -> Masks:
        """Return the actions that the seat to move would consider, if it held this hand."""
        return np.where(self.idle, NO_CARD_BIT, self._options(hand))

    def make(self, actions: Ints) -> None:
        """Take a step, then skip any further steps in which every deal is idle."""
        self._step(actions)
        while self.idle.all() and not self.is_over:
            self._step(np.full_like(actions, NO_CARD))

    def picked(self, at: Ints) -> Self:
        """Return a copy that holds the deals with these indexes, which may repeat."""
        twin = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(twin, name, value.take(at, axis=-1))
        twin.index = np.arange(len(at))
        return twin

    def laid_out(self, piles: Sequence[Pile], layouts: Masks, tops: Masks) -> Self:
        """Return a copy of this single deal for each layout. `tops` are the top undealt cards."""
        deals = self.picked(np.zeros(len(tops), int))
        for pile, masks in zip(piles, layouts, strict=True):
            if pile.owner == NOBODY:
                deals.undealt = np.array((tops, masks ^ tops))
            elif not pile.laid:
                deals.hands[pile.owner] = masks
        return deals

    def finish(self, at: Ints, actions: Ints, pick: Picker) -> "Sketch":
        """Make each `actions[i]` in a copy of the deal `at[i]`, and let `pick` play the rest."""
        deals = self.picked(at)
        deals.make(actions)
        while not deals.is_over:
            deals.make(pick(deals))
        return deals

    def price(self, moves: int) -> float:
        """Return the work that `finish` takes for so many moves, per card left to play."""
        return moves

    def tricks_of(self, seat: Seat) -> Ints:
        """Count the tricks of a seat's side, in a game that has them."""
        return np.zeros_like(self.index)

    def usual(self, action: Action, hand: Masks) -> Ints:
        """Map an action to its equivalent in `options`, which may list only one of a kind."""
        return np.full_like(hand, action)

    def limits(self, knowledge: Knowledge, piles: Sequence[Pile]) -> list[Limit]:
        """Add any rule about the unseen cards that single piles cannot express."""
        return []

    def sensible(self, knowledge: Knowledge) -> tuple[Move, ...]:
        """Return the legal moves that are among the options."""
        (options,) = self.options(self.hand)
        return tuple(move for move in knowledge.view.legal if options >> self.action_of(move) & 1)

    def extravagance(self, move: Move) -> int:
        """Return how wasteful a move looks to people, such as an Ace thrown in a lost deal."""
        return 0

    def is_overkill(self, move: Move, other: Move) -> bool:
        """Tell whether a card takes a trick that the other, a lower one, takes as surely."""
        return False

    def is_pass(self, move: Move) -> bool:
        """Tell whether a move declines to call, which a partner takes for a weak hand."""
        return False

    def wins_outright(self, knowledge: Knowledge, move: Move) -> bool:
        """Tell whether a move ends the match as its winner, whatever that costs in points."""
        return False

    def at_this_score(self, hunches: dict[Move, float]) -> dict[Move, float]:
        """Adjust the hunches to the match score. They were tuned far from the end of a match."""
        return hunches

    def likeness(self, move: Move) -> Hashable:
        """Return a key that only equally good moves share, such as cards adjacent in rank."""
        return move

    def catch_up(self, knowledge: Knowledge) -> list[Clue]:
        """Replay the moves that a seat knows of, and return the other seats' moves as clues."""
        clues: list[list[Clue]] = [[] for _ in range(self.seats)]
        for seat, move in knowledge.settled_moves():
            self.turn = one(seat)
            action = self.action_of(move) if move else NO_CARD
            if seat != knowledge.seat and self.is_telling(action):
                clues[seat].append(self.clue(action))
            self.make(one(action))
            if move and move.verb == "play":
                clues[seat] = [c._replace(played=c.played | 1 << action) for c in clues[seat]]
        return [clue for given in clues for clue in given]

    def is_telling(self, action: Action) -> bool:
        """Tell whether the hand behind an action can be rebuilt later, as a clue needs."""
        return True

    def clue(self, action: Action) -> Clue:
        """Return the clue for an action that is about to be made."""
        return Clue(self.picked(self.index), action, 0)

    def action_of(self, move: Move) -> Action:
        return number_of(move.card, int(self.live[0])) if move.card else self.calls[move]
