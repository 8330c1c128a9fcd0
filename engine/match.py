"""A match: a series of deals, of which several may be live at once."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from engine.deal import Place, Scores, View
from engine.errors import IllegalMove, Reason
from engine.events import Events
from engine.game import Game
from engine.history import History
from engine.moves import Move, Seat
from engine.options import Rules


@dataclass(frozen=True, slots=True)
class Terms:
    """What the players agreed to play.

    Without a `length` the match runs to the game's own ending, a deal at a time. With one it
    is that many deals, `at_once` of them live together, and the totals decide.
    """

    game: Game[Any]
    rules: Rules
    seats: int
    length: int | None = None
    at_once: int = 1


class Outcome(NamedTuple):
    """A match after a move: the events, and each deal that changed or was dealt."""

    match: "Match"
    events: Events
    changed: tuple[History, ...]


@dataclass(frozen=True, slots=True)
class Match:
    """The live deals and the scores of the finished ones, each by its number, counted from 1."""

    terms: Terms
    first_dealer: Seat
    live: Mapping[int, History]
    finished: Mapping[int, Scores]

    @staticmethod
    def begin(terms: Terms, rng: Random) -> Outcome:
        """Draw for the first dealer and deal."""
        terms.game.check_seats(terms.seats, terms.rules)
        return Match(terms, rng.randrange(terms.seats), {}, {})._deal_on(rng, (), ())

    @property
    def is_over(self) -> bool:
        return not self.live

    @property
    def totals(self) -> Scores:
        return tuple(map(sum, zip((0,) * self.terms.seats, *self.finished.values(), strict=True)))

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, counted from 1. Partners share one, and so do equal totals."""
        totals = self.totals
        sides = self.terms.game.sides(self.terms.seats)
        return tuple(1 + sum(totals[side[0]] > total for side in sides) for total in totals)

    @property
    def awaited(self) -> frozenset[Seat]:
        return frozenset(seat for live in self.live.values() for seat in live.deal.awaited)

    def waiting_for(self, seat: Seat) -> tuple[int, ...]:
        """Return the numbers of the deals that await a seat."""
        return tuple(sorted(n for n, live in self.live.items() if seat in live.deal.awaited))

    def view(self, number: int, seat: Seat | None) -> View[Any]:
        """Return a view of a live deal, with the totals as they stand now."""
        view, totals = self.live[number].deal.view(seat), self.totals
        if view.place.totals == totals:
            return view
        return replace(view, place=replace(view.place, totals=totals))

    def apply(self, number: int, seat: Seat, move: Move, rng: Random) -> Outcome:
        """Make a move in one deal. If that ends the deal and not the match, deal the next.

        A deal that is thrown in is dealt again at once, under the same number.
        """
        if number not in self.live:
            raise IllegalMove(Reason.DEAL_OVER)
        history, events = self.live[number].after(seat, move)
        if history.deal.is_thrown_in:
            history = history.dealt_again(rng)
        match = self._with(history)
        if history.deal.scores is None or match._is_ended_by(history):
            return Outcome(match, events, (history,))
        return match._deal_on(rng, events, (history,))

    def _with(self, history: History) -> "Match":
        scores = history.deal.scores
        if scores is None:
            return replace(self, live={**self.live, history.number: history})
        live = {number: other for number, other in self.live.items() if number != history.number}
        return replace(self, live=live, finished={**self.finished, history.number: scores})

    def _is_ended_by(self, finished: History) -> bool:
        return self.terms.length is None and finished.game.ends_match(finished.deal, self.totals)

    def _deal_on(self, rng: Random, events: Events, changed: tuple[History, ...]) -> Outcome:
        match, terms = self, self.terms
        while len(match.live) < (terms.at_once if terms.length else 1):
            number = len(match.live) + len(match.finished) + 1
            if terms.length is not None and number > terms.length:
                break
            dealer = (self.first_dealer + number - 1) % terms.seats
            place = Place(number, match.totals, terms.length)
            history = History.of(terms.game, terms.game.shuffle(terms.rules, dealer, place, rng))
            match, changed = match._with(history), (*changed, history)
            # The cards alone can end a deal, and the match, before anybody has moved.
            if history.deal.scores is not None and match._is_ended_by(history):
                break
        return Outcome(match, events, changed)
