"""David Parlett's Squint: the declaration of the game."""

from random import Random

from engine.cards import STANDARD_RANKS, Cards, pack_of
from engine.deal import Setup, View
from engine.game import Game
from engine.games.squint import player
from engine.games.squint.contract import HAND_SIZE, SEATS
from engine.games.squint.deal import SquintDeal
from engine.games.squint.view import Detail
from engine.moves import Move
from engine.options import Option, Rules

_PACK = pack_of(STANDARD_RANKS)


class Squint(Game[Detail]):
    key = "squint"
    title = "Squint"
    seat_counts = (SEATS,)
    usual_seats = SEATS
    options = (
        Option("target", "Points that end the game", 250, bounds=(1, 10**6)),
        Option("trio", "Three of a suit with two odd suits play a trio instead of a nolo", False),
        Option("four_nolo", "Four of a suit play a nolo in that suit instead of a solo", False),
    )

    def pack(self, seats: int, rules: Rules) -> Cards:
        return _PACK

    def hand_size(self, seats: int, rules: Rules) -> int:
        return HAND_SIZE

    def start(self, setup: Setup) -> SquintDeal:
        return SquintDeal.start(setup)

    def rule_of_thumb(self, view: View[Detail], rng: Random) -> Move:
        return player.choose(view)


GAME = Squint()
