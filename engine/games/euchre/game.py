"""Euchre's declaration: its options, presets and pack."""

from random import Random
from types import MappingProxyType

from engine.cards import Cards
from engine.deal import Setup, View
from engine.early import Prospect
from engine.game import Game
from engine.games.euchre import early
from engine.games.euchre.bidding import TOGETHER
from engine.games.euchre.bowers import euchre_pack
from engine.games.euchre.contract import SEATS, SIDES, TRICKS
from engine.games.euchre.deal import EuchreDeal
from engine.games.euchre.player import choose
from engine.games.euchre.view import Detail
from engine.moves import Move, Seat
from engine.options import Option, Rules, Value

_AMERICAN: dict[str, Value] = {
    "stick_the_dealer": True,
    "must_pick_up": True,
    "defend_alone": "never",
    "lone_lead": "eldest",
}


class Euchre(Game[Detail]):
    key = "euchre"
    title = "Euchre"
    seat_counts = (SEATS,)
    usual_seats = SEATS
    options = (
        Option("pack", "Cards in the deck: 24 (Nine to Ace) or 32 (Seven to Ace)", 24, (24, 32)),
        Option("joker", "Add a Joker as the highest trump, the best bower", False),
        Option("target", "Points that win; 5, 7, 10 and 11 are customary", 10, bounds=(1, 1000)),
        Option("stick_the_dealer", "The dealer may not pass in the second round", False),
        Option("partner_goes_alone", "The dealer's partner may order up only to go alone", False),
        Option(
            "defend_alone",
            "When a defender may go alone",
            "always",
            ("always", "against_loner", "never"),
        ),
        Option(
            "lone_lead",
            "Who leads against a loner",
            "left_of_loner",
            ("left_of_loner", "eldest"),
        ),
        Option("must_pick_up", "The dealer has to keep the upcard and discard another", False),
        Option("idle_dealer_discards", "The dealer exchanges even when sitting out", False),
    )
    presets = MappingProxyType(
        {
            "classic": {},
            "american": _AMERICAN,
            "canadian": _AMERICAN | {"partner_goes_alone": True},
            "british": {"joker": True, "target": 11, "partner_goes_alone": True},
        }
    )
    standing_answers = MappingProxyType({"never_defend_alone": (early.DEFENCE, TOGETHER)})

    def sides(self, seats: int) -> tuple[tuple[Seat, ...], ...]:
        return SIDES

    def pack(self, seats: int, rules: Rules) -> Cards:
        return euchre_pack(rules)

    def hand_size(self, seats: int, rules: Rules) -> int:
        return TRICKS

    def shortest_table(self, seats: int, rules: Rules) -> int:
        """A record needs only the upcard, as the buried cards never come into play."""
        return 1

    def start(self, setup: Setup) -> EuchreDeal:
        return EuchreDeal.start(setup)

    def stage(self, view: View[Detail]) -> str:
        return early.stage(view)

    def prospects(self, view: View[Detail]) -> tuple[Prospect, ...]:
        return early.prospects(view)

    def rule_of_thumb(self, view: View[Detail], rng: Random) -> Move:
        return choose(view, rng)


GAME = Euchre()
