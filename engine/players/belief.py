"""Where the unseen cards may lie, and how likely each layout is after the calls and the play.

Layouts come from a Metropolis chain. Each step mixes some cards of two piles, and is kept or
undone according to how well the new hands explain what their holders did.
"""

from collections.abc import Sequence
from random import Random

from engine.players.bits import numbers_in
from engine.players.instinct import Instinct
from engine.players.knowledge import Knowledge
from engine.players.sketch import FACE_DOWN, NOBODY, Clue, Pile, Sketch

_CARDS_MIXED = 3
"""From each pile, where there are clues. With more, too few steps would be kept."""
_SETTLING_ROUNDS = 4
_WORK_OF_A_STEP = 14


class Belief:
    def __init__(
        self,
        sketch: Sketch,
        knowledge: Knowledge,
        clues: Sequence[Clue],
        instinct: Instinct,
        rng: Random,
    ) -> None:
        self._sketch, self._instinct, self._rng = sketch, instinct, rng
        self.piles = [pile for pile in sketch.piles(knowledge) if pile.size]
        self._limits = sketch.limits(knowledge, self.piles)
        self.masks = _fit(self.piles, rng)
        self._clues = [
            [clue for clue in clues if clue.sketch.turn == pile.owner] for pile in self.piles
        ]
        self._fellows = [
            [at for at, other in enumerate(self.piles) if other.owner == pile.owner]
            for pile in self.piles
        ]
        self._pairs = [
            (one, other)
            for one in range(len(self.piles))
            for other in range(one)
            if self.piles[one].allowed & self.piles[other].allowed
        ]
        self._known: dict[tuple[int, int, int], float] = {}
        for _ in range(_SETTLING_ROUNDS):
            self._stir()

    def draw(self) -> Sketch | None:
        """Return the deal with the unseen cards laid out anew, unless no layout is found yet."""
        self._stir()
        if not self._is_possible(self.masks):
            return None
        deal = self._sketch.copy()
        for pile, mask in zip(self.piles, self.masks, strict=True):
            if pile.owner == NOBODY:
                deal.undealt = tuple(self._rng.sample(numbers_in(mask), pile.size))
            elif not pile.laid:
                deal.hands[pile.owner] = mask
        return deal

    def _stir(self) -> None:
        self._instinct.work += _WORK_OF_A_STEP * len(self.piles)
        if self._pairs:
            for pair in self._rng.choices(self._pairs, k=len(self.piles)):
                self._step(*pair)

    def _step(self, one: int, other: int) -> None:
        before, rng = self.masks, self._rng
        giving = numbers_in(before[one] & self.piles[other].allowed)
        taking = numbers_in(before[other] & self.piles[one].allowed)
        if not giving or not taking:
            return
        if self._clues[one] or self._clues[other]:
            giving, taking = _some(giving, _CARDS_MIXED, rng), _some(taking, _CARDS_MIXED, rng)
        moved = 0
        for card in giving + _some(giving + taking, len(giving), rng):
            moved ^= 1 << card
        after = before[:]
        after[one] ^= moved
        after[other] ^= moved
        if self._is_possible(before):
            if not self._is_possible(after):
                return
            # A likelihood is at most 1, so the first hand alone may settle a refusal.
            needed = rng.random() * self._likelihood(one, before)
            if other not in self._fellows[one]:
                needed *= self._likelihood(other, before)
                if self._likelihood(other, after) < needed:
                    return
                needed /= self._likelihood(other, after)
            if self._likelihood(one, after) < needed:
                return
        self.masks = after

    def _is_possible(self, masks: Sequence[int]) -> bool:
        return not self._limits or all(
            sum([(masks[at] & cards).bit_count() for at in piles]) <= most
            for cards, piles, most in self._limits
        )

    def _likelihood(self, at: int, masks: Sequence[int]) -> float:
        """Return the chance that a pile's owner would have acted as they did."""
        if not self._clues[at]:
            return 1.0
        held = laid = 0
        for fellow in self._fellows[at]:
            if self.piles[fellow].laid:
                laid = masks[fellow]
            else:
                held = masks[fellow]
        key = (self.piles[at].owner, held, laid)
        if key not in self._known:
            self._known[key] = self._explain(self._clues[at], held, laid)
        return self._known[key]

    def _explain(self, clues: Sequence[Clue], held: int, laid: int) -> float:
        likelihood = 1.0
        for clue in clues:
            hand = (held | clue.played | (laid if clue.before_laying else 0)) & ~clue.gained
            if clue.action != FACE_DOWN:
                likelihood *= self._instinct.chance(clue.sketch, hand, clue.action)
            elif laid:
                card = laid.bit_length() - 1
                likelihood *= self._instinct.chance(clue.sketch, hand, card)
                laid ^= 1 << card
        return likelihood


def _some(cards: list[int], count: int, rng: Random) -> list[int]:
    """Like `rng.sample`, which takes several times as long on so few. It uses up `cards`."""
    random = rng.random
    while len(cards) > count:
        del cards[int(random() * len(cards))]
    return cards


def _fit(piles: Sequence[Pile], rng: Random) -> list[int]:
    """Find a first layout: seat each card where it is allowed, moving others on to make room."""
    masks = [0] * len(piles)

    def place(card: int, tried: set[int]) -> bool:
        allowing = [at for at, pile in enumerate(piles) if pile.allowed >> card & 1]
        room = [piles[at].size - masks[at].bit_count() for at in allowing]
        if any(room):
            masks[rng.choices(allowing, room)[0]] |= 1 << card
            return True
        for at in allowing:
            if at not in tried:
                tried.add(at)
                for other in numbers_in(masks[at]):
                    if place(other, tried):
                        masks[at] ^= 1 << other | 1 << card
                        return True
        return False

    unseen = 0
    for pile in piles:
        unseen |= pile.allowed
    cards = numbers_in(unseen)
    rng.shuffle(cards)
    for card in cards:
        if not place(card, set()):
            raise AssertionError("the real deal is a layout, so there must be one")
    return masks
