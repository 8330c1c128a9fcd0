"""David Parlett's Minimisère: the declaration of the game."""

from random import Random

from engine.cards import Cards
from engine.deal import Setup, View
from engine.early import OVER, Prospect, next_card, trick_stage
from engine.game import Game
from engine.games.minimisere import player
from engine.games.minimisere.deal import MinimisereDeal
from engine.games.minimisere.pack import HAND_SIZE, PACKS, wins_when_led
from engine.games.minimisere.view import Detail
from engine.moves import Move
from engine.options import Option, Rules


class Minimisere(Game[Detail]):
    key = "minimisere"
    title = "Minimisère"
    seat_counts = tuple(PACKS)
    usual_seats = 5
    options = (
        Option(
            "target",
            "Points that end the game; 25 and 50 are customary",
            25,
            bounds=(1, 10**6),
            names=("Target", "First to", "To", "Points"),
            customary=(25, 50),
            ends_race=True,
        ),
    )

    def pack(self, seats: int, rules: Rules) -> Cards:
        return PACKS[seats]

    def hand_size(self, seats: int, rules: Rules) -> int:
        return HAND_SIZE

    def misdeal(self, setup: Setup) -> str | None:
        if setup.table and wins_when_led(setup.table[0]):
            return f"the faced card is {setup.table[0]}; it is never an Ace, a Deuce or a Joker"
        return None

    def start(self, setup: Setup) -> MinimisereDeal:
        return MinimisereDeal.start(setup)

    def stage(self, view: View[Detail]) -> str:
        return trick_stage(len(view.detail.tricks) + 1) if view.scores is None else OVER

    def prospects(self, view: View[Detail]) -> tuple[Prospect, ...]:
        return next_card(view, HAND_SIZE)

    def rule_of_thumb(self, view: View[Detail], rng: Random) -> Move:
        return player.choose(view)


GAME = Minimisere()
