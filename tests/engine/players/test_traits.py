"""Traits fit their tables, and tell nothing of what the seat to move cannot see."""

from random import Random

import numpy as np

from engine.games.euchre.view import Phase
from engine.players.arrays import members
from engine.players.instinct import Instinct
from engine.players.layouts import NOBODY
from engine.players.sketched import tuning_name
from engine.players.traits import Scale, cells_of
from engine.players.tuning import tuning_of
from tests.engine.players.positions import laid_out, reshuffled
from tests.engine.random_deals import every_table, random_start


def decisions(game, seats):
    """Yield every step of deals played at random under several sets of options."""
    instinct = Instinct(tuning_of(tuning_name(game, seats)))
    for seed in range(6):
        rng, generator = Random(seed), np.random.default_rng(seed)
        setups = reshuffled(game, random_start(game, seats, rng).deal.setup, rng, 60)
        deals = laid_out(game, setups)
        while not deals.is_over:
            yield instinct, deals, *members(deals.options(deals.hand) * ~deals.idle)
            deals.make(instinct.pick(deals, generator, np.full(len(setups), 100)))


@every_table
def test_each_option_has_its_own_cell_in_a_tuned_table(game, seats):
    weights = tuning_of(tuning_name(game, seats)).weights
    for _, deals, at, actions in decisions(game, seats):
        for trait in deals.traits(deals.hand, at, actions):
            scales = [f if isinstance(f, Scale) else Scale(1, f) for f in trait[1:]]
            features = [np.minimum(most, values) for most, values in scales]
            # This refuses a negative feature, which would read another option's weight.
            expected = np.ravel_multi_index(features, [most + 1 for most, _ in scales])
            name, size, start, places = cells_of(trait)
            assert 2 * size == len(weights[name]) < 2**15
            assert (start + places == expected).all()


SECRETS = {
    "anarchy": ("chosen",),
    "euchre": (),
    "minimisere": ("chosen",),
    "squint": ("shown", "laid"),
}


@every_table
def test_instinct_is_blind_to_other_hands_and_to_sealed_choices(game, seats):
    for instinct, deals, at, actions in decisions(game, seats):
        blind = deals.picked(deals.index)
        for secret in ("hands", "undealt", *SECRETS[game.key]):
            getattr(blind, secret).fill(0)
        if game.key == "euchre" and deals.phase is Phase.DEFENCE:
            blind.lone_defender.fill(NOBODY)
        values = [instinct.values(sketch, deals.hand, at, actions) for sketch in (deals, blind)]
        assert (values[0] == values[1]).all()
