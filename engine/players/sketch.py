"""A sketch is a deal cut down for speed: mutable, on bit masks, and without events or checks.

A game may bring one, as `SKETCH` in a `search` package beside its rules. It makes the search
many times quicker than replaying in the engine, and lets it use tuned numbers.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, ClassVar, NamedTuple, Self

from engine.cards import Cards
from engine.deal import Scores, Setup, View
from engine.moves import Move, Seat
from engine.players.bits import CARDS, NO_TRUMPS, mask_of, number_of
from engine.players.knowledge import Knowledge

Action = int
"""A card's number, whatever is done with the card, or `CALL` plus a call's place in `calls`."""
Traits = tuple[Hashable, ...]
"""What is notable about an action. Each trait has a tuned weight, and their sum is its value."""

NOBODY = -1
FACE_DOWN: Action = len(CARDS)
"""A card that was laid away unseen. No hand holds it."""
CALL: Action = FACE_DOWN + 1


class Pile(NamedTuple):
    """Cards that the seat cannot see: how many, which they may be, and whose they are.

    Those that are `laid` away are out of play. The owner of undealt cards is `NOBODY`.
    """

    owner: Seat
    size: int
    allowed: int
    laid: bool = False


class Limit(NamedTuple):
    """The piles at these places in the list hold at `most` so many of these cards between them."""

    cards: int
    piles: tuple[int, ...]
    most: int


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


class Sketch(ABC):
    """`live` holds the cards that the table has not seen go out of play."""

    calls: ClassVar[tuple[Move, ...]] = ()
    toil: ClassVar[int] = 1
    """How many times longer than usual a unit of work takes in this game."""
    is_guessing_game: ClassVar[bool] = False
    """Whether players gain by being hard to foresee, so that instinct's choice is no sure bet."""

    def __init__(self, opening: View[Any], pack: Cards) -> None:
        """Sketch a deal before its first move, from what a spectator sees. Hands are empty."""
        self.seats = opening.seats
        self.dealer = opening.dealer
        self.turn = (opening.dealer + 1) % opening.seats
        self.hands = [0] * opening.seats
        self.live = mask_of(pack)
        self.undealt: tuple[int, ...] = ()
        self.waiting: tuple[Seat, ...] = ()
        self.chosen: tuple[tuple[Seat, Action], ...] = ()

    @abstractmethod
    def options(self, hand: int) -> Sequence[Action]:
        """Return what the seat whose turn it is would consider, if it held this hand."""

    @abstractmethod
    def traits(self, hand: int, actions: Sequence[Action]) -> list[Traits]:
        """Describe each action from this hand and what is public: never from `hands`."""

    @abstractmethod
    def make(self, action: Action) -> None:
        """Act for the seat whose turn it is. After the last action the turn is `NOBODY`'s."""

    @abstractmethod
    def scores(self) -> Scores:
        """Return what each seat gained in the finished deal."""

    @abstractmethod
    def piles(self, knowledge: Knowledge) -> list[Pile]:
        """Say where the cards are that a seat cannot see, once the sketch has caught up."""

    def tricks_of(self, seat: Seat) -> int | None:
        """Count the tricks of a seat's side, in a game that has them."""
        return None

    def limits(self, knowledge: Knowledge, piles: Sequence[Pile]) -> list[Limit]:
        """Add any rule about the unseen cards that single piles cannot express."""
        return []

    def usual(self, action: Action, hand: int) -> Action:
        """Return the option that stands for an action, where `options` leaves out its like."""
        return action

    def sensible(self, knowledge: Knowledge) -> tuple[Move, ...]:
        """Return the legal moves that are among the options."""
        options = self.options(self.hands[knowledge.seat])
        return tuple(move for move in knowledge.view.legal if self.action_of(move) in options)

    def at_this_score(self, hunches: dict[Move, float]) -> dict[Move, float]:
        """Correct the tuned values of the legal moves, which were learnt with points to spare."""
        return hunches

    def likeness(self, move: Move) -> Hashable:
        """Return something that two moves share only if they are as good, like touching cards."""
        return move

    def lay(self, setup: Setup) -> None:
        """Put in the cards as they were really dealt, which only tuning may do."""
        rest = self.live
        for seat, hand in enumerate(setup.hands):
            self.hands[seat] = mask_of(hand, rest)
            rest &= ~self.hands[seat]
        self.undealt = tuple(card for card in map(number_of, setup.table) if rest >> card & 1)

    def catch_up(self, knowledge: Knowledge) -> list[Clue]:
        """Make the moves that a seat knows of, and return the clues that they give."""
        clues: list[Clue] = []
        for seat, move in knowledge.settled_moves():
            self.turn = seat
            action = self.action_of(move) if move else FACE_DOWN
            clues.append(self.clue(action))
            self.make(action)
            if move and move.verb == "play":
                clues = [
                    c._replace(played=c.played | 1 << action) if c.sketch.turn == seat else c
                    for c in clues
                ]
        return clues

    def clue(self, action: Action) -> Clue:
        """Note an action that is about to be made."""
        return Clue(self.copy(), action, 0)

    def action_of(self, move: Move) -> Action:
        return number_of(move.card, self.live) if move.card else CALL + self.calls.index(move)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, value[:] if type(value) is list else value)
        return twin

    def finish(self, action: Action, pick: Callable[["Sketch"], Action]) -> "Sketch":
        """Return the end of the deal after this action, with every later one left to `pick`."""
        deal = self.copy()
        deal.make(action)
        while deal.turn != NOBODY:
            deal.make(pick(deal))
        return deal

    def solve(self, action: Action) -> tuple[Scores, int] | None:
        """Where there is a solver, return the scores of perfect open play, and the work done."""
        return None

    def _open_step(self, seats: Sequence[Seat]) -> None:
        self.waiting, self.chosen, self.turn = tuple(seats), (), seats[0]

    def _seal(self, action: Action) -> bool:
        """Put by a choice in a sealed step, and tell whether it was the last."""
        self.chosen += ((self.turn, action),)
        self.waiting = tuple([seat for seat in self.waiting if seat != self.turn])
        if self.waiting:
            self.turn = self.waiting[0]
        return not self.waiting


class TrickSketch(Sketch):
    """A sketch of tricks that are played in turn, following suit.

    `lacks` holds the cards that each seat has shown it has not. In the trick under way, `head`
    is the best card, `header` its player, and `to_play` counts those who have yet to play.
    """

    def __init__(self, opening: View[Any], pack: Cards) -> None:
        super().__init__(opening, pack)
        self.order = NO_TRUMPS
        self.playing = opening.seats
        self.next = tuple((seat + 1) % opening.seats for seat in range(opening.seats))
        self.won = [0] * opening.seats
        self.lacks = [0] * opening.seats
        self.tricks = 0
        self.trick = 0
        self.led = 0
        self.head = FACE_DOWN
        self.header = NOBODY
        self.beaters = 0
        self.to_play = opening.seats

    @abstractmethod
    def _take_trick(self, winner: Seat) -> bool:
        """Note a finished trick, already counted in `won`, and tell whether it ends the deal."""

    def likeness(self, move: Move) -> Hashable:
        if move.verb != "play":
            return move
        card, others = self.action_of(move), self.live & ~self.hands[self.turn] | self.trick
        return self.order.suit[card], others & self.order.above[card]

    def _play(self, card: int) -> None:
        seat, bit = self.turn, 1 << card
        self.hands[seat] &= ~bit
        self.live &= ~bit
        if not self.trick:
            self._lead(card)
        else:
            if not bit & self.led:
                self.lacks[seat] |= self.led
            if bit & self.beaters:
                self.head, self.header, self.beaters = card, seat, self.order.beaters[card]
        self.trick |= bit
        self.to_play -= 1
        if self.to_play:
            self.turn = self.next[seat]
            return
        winner = self.header
        self.won[winner] += 1
        self.tricks += 1
        self.turn = NOBODY if self._take_trick(winner) else winner
        self.trick, self.led, self.to_play = 0, 0, self.playing

    def _lead(self, card: int) -> None:
        self.led = self.order.suit[card]
        self.head, self.header, self.beaters = card, self.turn, self.order.beaters[card]

    def _cards_left(self, seat: Seat, dealt: int) -> int:
        """Count the cards of a seat that takes part in the play."""
        waiting = self.turn
        for _ in range(self.to_play):
            if waiting == seat:
                return dealt - self.tricks
            waiting = self.next[waiting]
        return dealt - self.tricks - 1
