"""The deals on which the computer players are tuned, in batches under mixed options."""

from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from engine.deal import Place, Setup
from engine.errors import BadInput
from engine.game import Game
from engine.options import Rules
from engine.players.bits import CARDS, number_of, numbers_in
from engine.players.layouts import NOBODY, Pile, deal_out, top_undealt
from engine.players.sketch import Sketch
from engine.players.sketched import sketch_of, tuning_name

BATCH = 500
"""The deals played at once. They share their options and any card that lies face up."""


class Dealer:
    """Deals for every number of players that shares its tuning with `seats`. Seat 0 deals."""

    def __init__(self, game: Game[Any], seats: int, rng: Random) -> None:
        self.game, self.seats, self.rng = game, seats, rng
        name = tuning_name(game, seats)
        self._seat_counts = [n for n in game.seat_counts if tuning_name(game, n) == name]
        self.generator = np.random.default_rng(rng.getrandbits(64))

    def batch(self, seats: int, rules: Rules) -> tuple[Setup, Sketch]:
        """Return a sketch of many deals, after the setup of one more that is like them."""
        game, kind = self.game, sketch_of(self.game)
        assert kind is not None
        setup = game.shuffle(rules, 0, Place(2, (0,) * seats), self.rng)
        sketch = kind(game.start(setup).view(None), game.pack(seats, rules))
        size, cards = game.hand_size(seats, rules), sketch.face_down
        piles = [Pile(seat, size, cards) for seat in range(seats)]
        if undealt := cards.bit_count() - seats * size:
            piles.append(Pile(NOBODY, undealt, cards))
        layouts, _ = deal_out(piles, BATCH, self.generator)
        tops = top_undealt(layouts, piles, self.generator, sketch.top_size)
        return setup, sketch.laid_out(piles, layouts, tops)

    def table(self) -> tuple[int, Rules]:
        """Draw a number of players and options, the usual ones more often than the rest."""
        game, rng = self.game, self.rng
        while True:
            seats = rng.choice((self.seats, rng.choice(self._seat_counts)))
            preset = rng.choice([*game.presets] or [None])
            changed = {
                option.key: rng.choice(option.choices or (False, True))
                for option in game.options
                # A house rule comes up in few deals, so it is on at half the tables.
                if option.is_house_rule
                or (not option.bounds and rng.random() < (0.15 if preset else 0.6))
            }
            try:
                game.check_seats(seats, rules := game.rules(changed, preset))
            except BadInput:
                continue
            return seats, rules


def setups_of(like: Setup, deals: Sketch) -> list[Setup]:
    """Turn a batch into what the engine starts from."""
    face_up = tuple(card for card in like.table if not deals.face_down >> number_of(card) & 1)
    setups = []
    for masks in np.vstack((deals.hands, deals.undealt)).T.tolist():
        *hands, top, rest = (tuple(CARDS[card] for card in numbers_in(mask)) for mask in masks)
        setups.append(replace(like, hands=tuple(hands), table=face_up + top + rest))
    return setups
