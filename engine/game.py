"""What a game declares: its seats, options, pack and ending."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping
from random import Random
from types import MappingProxyType
from typing import Generic, TypeVar, final

from engine.cards import Cards
from engine.deal import Deal, Place, Scores, Setup, View
from engine.early import Prospect
from engine.errors import BadInput, quoted
from engine.moves import Move, Seat
from engine.options import Option, Rules, Value, spelled

Detail = TypeVar("Detail")


class Game(ABC, Generic[Detail]):
    """A game's declaration. It holds no state."""

    key: str
    title: str
    seat_counts: tuple[int, ...]
    usual_seats: int
    options: tuple[Option, ...]
    presets: Mapping[str, Mapping[str, Value]] = MappingProxyType({})
    """Named sets of options. If there are any, the first is the defaults."""
    revision: int = 1
    """Raised when a rule is corrected. Deals keep theirs, and the rules honour every one."""
    standing_answers: Mapping[str, tuple[str, Move]] = MappingProxyType({})
    """Wishes that a player can make once for all deals, each with its stage, by a stored key."""

    @abstractmethod
    def pack(self, seats: int, rules: Rules) -> Cards:
        """Return every card that the game is played with."""

    @abstractmethod
    def hand_size(self, seats: int, rules: Rules) -> int: ...

    @abstractmethod
    def start(self, setup: Setup) -> Deal[Detail]:
        """Return the deal before its first move."""

    @abstractmethod
    def rule_of_thumb(self, view: View[Detail], rng: Random) -> Move:
        """Choose a legal move as a sensible beginner would."""

    @abstractmethod
    def stage(self, view: View[Detail]) -> str:
        """Name what is being decided now, from public facts: `bid`, `trick 3`.

        The names are stored with early decisions, so they never change. They are ASCII, and
        hold no colon.
        """

    @abstractmethod
    def prospects(self, view: View[Detail]) -> tuple[Prospect, ...]:
        """Return the stages ahead for which the seat can decide early, soonest first.

        A stage in which it can act now is not among them. Once listed, a stage stays until it
        comes or can no longer come: a move queued for it lapses as soon as it is missing.
        """

    def ends_match(self, deal: Deal[Detail], totals: Scores) -> bool:
        """Tell whether a finished deal, leaving these totals, ends a match of no fixed length.

        Usually it does when one side alone is highest and has reached the target.
        """
        best = max(totals)
        leaders = [side for side in self.sides(len(totals)) if totals[side[0]] == best]
        return best >= deal.setup.rules.number("target") and len(leaders) == 1

    def misdeal(self, setup: Setup) -> str | None:
        """Say why cards that fell like this have to be dealt again, if they do."""
        return None

    def shortest_table(self, seats: int, rules: Rules) -> int:
        """Return how many of the undealt cards a record has to list: usually all of them."""
        return len(self.pack(seats, rules)) - seats * self.hand_size(seats, rules)

    def check_seats(self, seats: int, rules: Rules) -> None:
        """Refuse a number of players that the game, or these options, cannot take."""
        if seats not in self.seat_counts:
            low, high = self.seat_counts[0], self.seat_counts[-1]
            counts = str(low) if low == high else f"{low} to {high}"
            raise BadInput(f"{self.title} is for {counts} players, not {seats}")

    def sides(self, seats: int) -> tuple[tuple[Seat, ...], ...]:
        """Return the seats that score together for a whole match: usually each by itself."""
        return tuple((seat,) for seat in range(seats))

    @final
    def has_partners(self, seats: int) -> bool:
        """Tell whether any of the `sides` has more than one seat."""
        return any(len(side) > 1 for side in self.sides(seats))

    @final
    def is_variant(self, seats: int) -> bool:
        """Tell whether this number of players makes another game of it, by losing its partners."""
        return self.has_partners(self.usual_seats) and not self.has_partners(seats)

    @final
    def options_for(self, seats: int, *, is_race: bool = True) -> tuple[Option, ...]:
        """Return the options that make a difference to so many players, in a race or otherwise."""
        has_partners = self.has_partners(seats)
        return tuple(
            option
            for option in self.options
            if (has_partners or not option.needs_partners) and (is_race or not option.ends_race)
        )

    def option_named(self, typed: str) -> Option | None:
        """Return the option that has this key, or that players know by this name."""
        return next((option for option in self.options if option.is_called(typed)), None)

    def rules(self, given: Mapping[str, object] = {}, preset: str | None = None) -> Rules:
        """Resolve every option: its default, then the preset, then what was given."""
        declared = {option.key: option for option in self.options}
        values = {key: option.default for key, option in declared.items()}
        if preset is not None:
            if spelled(preset) not in self.presets:
                known = ", ".join(self.presets) or "none"
                raise BadInput(f"{self.title} has no preset {quoted(preset)}; it has {known}")
            values |= self.presets[spelled(preset)]
        for name, value in given.items():
            option = declared.get(name) or self.option_named(name)
            if option is None:
                known = ", ".join(declared)
                raise BadInput(f"{self.title} has no option {quoted(name)}; it has {known}")
            values[option.key] = option.read(value)
        return Rules(values)

    def shuffle(self, rules: Rules, dealer: Seat, place: Place, rng: Random) -> Setup:
        """Deal the cards. For real games `rng` is a `secrets.SystemRandom`."""
        seats = len(place.totals)
        size = self.hand_size(seats, rules)
        pack = list(self.pack(seats, rules))
        while True:
            rng.shuffle(pack)
            hands = tuple(tuple(pack[at : at + size]) for at in range(0, seats * size, size))
            setup = Setup(rules, self.revision, place, dealer, hands, tuple(pack[seats * size :]))
            if self.misdeal(setup) is None:
                return setup

    def check(self, setup: Setup) -> None:
        """Refuse a setup that `shuffle` could not have made."""
        seats, rules = setup.seats, setup.rules
        self.check_seats(seats, rules)
        if not 1 <= setup.revision <= self.revision:
            raise BadInput(f"revision {setup.revision} of {self.title} is unknown to this release")
        if not 0 <= setup.dealer < seats:
            raise BadInput(f"the dealer must be a seat from 0 to {seats - 1}, not {setup.dealer}")
        if len(setup.place.totals) != seats:
            raise BadInput(f"the match has {len(setup.place.totals)} totals for {seats} seats")
        if setup.place.length is not None and setup.place.number > setup.place.length:
            raise BadInput(f"a match of {setup.place.length} has no deal {setup.place.number}")
        size = self.hand_size(seats, rules)
        for seat, hand in enumerate(setup.hands):
            if len(hand) != size:
                raise BadInput(f"seat {seat} holds {len(hand)} cards, not {size}")
        pack = Counter(self.pack(seats, rules))
        listed = Counter(card for cards in (*setup.hands, setup.table) for card in cards)
        for card, count in listed.items():
            if card not in pack:
                raise BadInput(f"{card} is not in this game's pack")
            if count > pack[card]:
                raise BadInput(f"{card} is dealt {'twice' if count == 2 else f'{count} times'}")
        if len(setup.table) < (needed := self.shortest_table(seats, rules)):
            raise BadInput(f"the table holds {len(setup.table)} cards and needs {needed}")
        if fault := self.misdeal(setup):
            raise BadInput(fault)
