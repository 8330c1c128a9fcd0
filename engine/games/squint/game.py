"""David Parlett's Squint: the declaration of the game."""

from random import Random

from engine.cards import Cards
from engine.deal import Setup, View
from engine.early import OVER, Prospect, next_card, trick_stage
from engine.game import Game
from engine.games.squint import player
from engine.games.squint.contract import HAND_SIZE, PACK, SEATS
from engine.games.squint.deal import SquintDeal
from engine.games.squint.view import Detail, Phase
from engine.moves import Move
from engine.options import Option, Rules

_STAGES = {
    Phase.SHOW: "bid",
    Phase.CHOOSE: "squint",
    Phase.DISCARD: "discard",
    Phase.ANNOUNCE: "announce",
    Phase.OVER: OVER,
}


class Squint(Game[Detail]):
    key = "squint"
    title = "Squint"
    seat_counts = (SEATS,)
    usual_seats = SEATS
    options = (
        Option(
            "target",
            "Points that end the game",
            250,
            bounds=(1, 10**6),
            names=("Target", "First to", "To", "Points"),
            customary=(100, 250),
            ends_race=True,
        ),
        Option("trio", "Three of a suit with two odd suits play a trio instead of a nolo", False),
        Option("four_nolo", "Four of a suit play a nolo in that suit instead of a solo", False),
    )

    def pack(self, seats: int, rules: Rules) -> Cards:
        return PACK

    def hand_size(self, seats: int, rules: Rules) -> int:
        return HAND_SIZE

    def start(self, setup: Setup) -> SquintDeal:
        return SquintDeal.start(setup)

    def stage(self, view: View[Detail]) -> str:
        return _STAGES.get(view.detail.phase) or trick_stage(len(view.detail.tricks) + 1)

    def prospects(self, view: View[Detail]) -> tuple[Prospect, ...]:
        detail = view.detail
        if detail.contract is None:
            return ()
        is_hand_final = (
            detail.phase in (Phase.ANNOUNCE, Phase.PLAY)
            or view.seat not in detail.contract.takers
            or (bool(detail.discarded) and len(view.hand) == HAND_SIZE)
        )
        return next_card(view, HAND_SIZE) if is_hand_final else ()

    def rule_of_thumb(self, view: View[Detail], rng: Random) -> Move:
        return player.choose(view)


GAME = Squint()
