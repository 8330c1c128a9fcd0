"""Euchre's declaration: its seats, presets, pack and ending."""

from random import Random
from types import MappingProxyType

from engine.cards import Cards
from engine.deal import Deal, Scores, Setup, View
from engine.early import Prospect
from engine.game import Game
from engine.games.euchre import early
from engine.games.euchre.bidding import SWAPPED, TOGETHER
from engine.games.euchre.bowers import euchre_pack
from engine.games.euchre.contract import SEATS, SIDES, TRICKS
from engine.games.euchre.deal import EuchreDeal
from engine.games.euchre.options import OPTIONS
from engine.games.euchre.player import choose
from engine.games.euchre.view import Detail
from engine.moves import Move, Seat
from engine.options import Rules, Value

_AMERICAN: dict[str, Value] = {
    "stick_the_dealer": True,
    "must_pick_up": True,
    "defend_alone": "never",
    "lone_lead": "eldest",
}


class Euchre(Game[Detail]):
    key = "euchre"
    title = "Euchre"
    seat_counts = (2, 3, SEATS)
    usual_seats = SEATS
    options = OPTIONS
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
        return SIDES if seats == SEATS else super().sides(seats)

    def pack(self, seats: int, rules: Rules) -> Cards:
        return euchre_pack(rules)

    def hand_size(self, seats: int, rules: Rules) -> int:
        return TRICKS

    def shortest_table(self, seats: int, rules: Rules) -> int:
        """A record needs only the upcard, unless buried cards can come into play."""
        return 1 + SWAPPED if rules["going_under"] else 1

    def ends_match(self, deal: Deal[Detail], totals: Scores) -> bool:
        *_, second, best = sorted(totals[side[0]] for side in self.sides(len(totals)))
        is_clear = best - second >= 2 or not deal.setup.rules["win_by_two"]
        return is_clear and super().ends_match(deal, totals)

    def start(self, setup: Setup) -> EuchreDeal:
        return EuchreDeal.start(setup)

    def stage(self, view: View[Detail]) -> str:
        return early.stage(view)

    def prospects(self, view: View[Detail]) -> tuple[Prospect, ...]:
        return early.prospects(view)

    def rule_of_thumb(self, view: View[Detail], rng: Random) -> Move:
        return choose(view, rng)


GAME = Euchre()
