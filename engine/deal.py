"""What every deal answers, what it starts from, and what one seat sees of it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, Self, TypeVar

from engine.cards import Cards, Suit
from engine.errors import IllegalMove, Reason
from engine.events import Events
from engine.moves import Move, Seat
from engine.options import Rules
from engine.sealed import Sealed
from engine.tricks import Ranking

Scores = tuple[int, ...]
Detail_co = TypeVar("Detail_co", covariant=True)


@dataclass(frozen=True, slots=True)
class Place:
    """Where a deal stands in its match.

    `length` is set in a match of a fixed number of deals, in which no target counts and
    nobody can end the match early.
    """

    number: int
    totals: Scores
    length: int | None = None


class ThrownIn(NamedTuple):
    """Cards that were dealt, and the moves up to the one that had them dealt again."""

    hands: tuple[Cards, ...]
    table: Cards
    moves: tuple[tuple[Seat, Move], ...]


@dataclass(frozen=True, slots=True)
class Setup:
    """The cards as dealt, and all else that is fixed before the first move."""

    rules: Rules
    revision: int
    place: Place
    dealer: Seat
    hands: tuple[Cards, ...]
    table: Cards
    thrown_in: tuple[ThrownIn, ...] = ()
    """The deals whose place this one has taken, in order."""

    def earlier(self, index: int) -> "Setup":
        """Return the setup of one of the deals that were thrown in."""
        hands, table, _ = self.thrown_in[index]
        return replace(self, hands=hands, table=table, thrown_in=self.thrown_in[:index])

    @property
    def seats(self) -> int:
        return len(self.hands)

    @property
    def eldest(self) -> Seat:
        return (self.dealer + 1) % len(self.hands)


@dataclass(frozen=True, slots=True)
class View(Generic[Detail_co]):
    """All that one seat knows of a deal; for a spectator, `seat` is `None`.

    `hand` is sorted for showing. `chosen` holds the seats that have chosen in the open sealed
    step, and `choice` is this seat's own. `detail` is what is particular to the game.
    """

    seat: Seat | None
    seats: int
    dealer: Seat
    rules: Rules
    place: Place
    hand: Cards
    ranking: Ranking
    led: Suit | None
    legal: tuple[Move, ...]
    awaited: frozenset[Seat]
    chosen: frozenset[Seat]
    choice: Move | None
    scores: Scores | None
    detail: Detail_co


class Deal(ABC, Generic[Detail_co]):
    """A deal at one moment. It never changes: a move yields a new one."""

    __slots__ = ()

    setup: Setup
    sealed: Sealed | None
    """The sealed step that is open, if there is one."""

    @property
    @abstractmethod
    def awaited(self) -> frozenset[Seat]:
        """The seats that must move before the deal can go on; none once it is over."""

    @property
    @abstractmethod
    def scores(self) -> Scores | None:
        """What each seat gained, or `None` while the deal goes on."""

    @property
    @abstractmethod
    def ranking(self) -> Ranking:
        """How the cards rank at this moment, which is public."""

    @property
    def led(self) -> Suit | None:
        """The suit that must be followed in the trick under way."""
        return None

    @property
    def is_thrown_in(self) -> bool:
        """Whether it has ended so that the same dealer deals again, in its place."""
        return False

    @property
    def is_settled(self) -> bool:
        """Whether everybody can see that no choice still to be made changes the scores.

        It rests on public facts alone, or playing the deal out would tell of hidden cards. It
        holds in the last trick, where nobody has a choice, and once the deal is over.
        """
        return self.scores is not None

    @abstractmethod
    def legal(self, seat: Seat) -> tuple[Move, ...]:
        """Return the moves open to a seat, without repeats and in an order fixed by its view.

        A seat that has chosen in a sealed step is not awaited, yet may still choose otherwise.
        """

    @abstractmethod
    def held(self, seat: Seat) -> Cards:
        """Return the cards that a seat holds and may look at."""

    @abstractmethod
    def detail(self, seat: Seat | None) -> Detail_co:
        """Build the game's own part of a view, from what the seat may see."""

    @abstractmethod
    def advance(self, seat: Seat, move: Move) -> tuple[Self, Events]:
        """Make a move that is known to be legal."""

    def refusal(self, seat: Seat, move: Move) -> IllegalMove:
        """Say why a move is not legal, from what the seat knows. Games add their own reasons."""
        legal = self.legal(seat)
        if self.scores is not None:
            return IllegalMove(Reason.DEAL_OVER)
        if not legal:
            return IllegalMove(Reason.OUT_OF_TURN)
        if move.card and any(other.verb == move.verb for other in legal):
            return self.ranking.refusal(self.held(seat), move.card, self.led)
        return IllegalMove(Reason.NOT_NOW)

    def apply(self, seat: Seat, move: Move) -> tuple[Self, Events]:
        """Return the deal after a move and the events that it caused, or raise `IllegalMove`."""
        if move not in self.legal(seat):
            raise self.refusal(seat, move)
        return self.advance(seat, move)

    def view(self, seat: Seat | None) -> View[Detail_co]:
        setup, sealed, ranking = self.setup, self.sealed, self.ranking
        return View(
            seat=seat,
            seats=setup.seats,
            dealer=setup.dealer,
            rules=setup.rules,
            place=setup.place,
            hand=() if seat is None else ranking.sorted(self.held(seat)),
            ranking=ranking,
            led=self.led,
            legal=() if seat is None else self.legal(seat),
            awaited=self.awaited,
            chosen=sealed.chosen if sealed else frozenset(),
            choice=sealed.choice_of(seat) if sealed else None,
            scores=self.scores,
            detail=self.detail(seat),
        )
