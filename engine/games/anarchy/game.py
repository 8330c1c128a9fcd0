"""The declaration of Anarchy, by David Parlett."""

from random import Random

from engine.cards import JOKER, Cards
from engine.deal import Deal, Scores, Setup, View
from engine.early import OVER, Prospect, plays_of, trick_stage
from engine.errors import BadInput
from engine.game import Game
from engine.games.anarchy import player
from engine.games.anarchy.deal import AnarchyDeal
from engine.games.anarchy.scoring import cards_each, suited_cards
from engine.games.anarchy.view import Detail
from engine.moves import Move
from engine.options import Option, Rules


class Anarchy(Game[Detail]):
    key = "anarchy"
    title = "Anarchy"
    seat_counts = (4, 5)
    usual_seats = 4
    options = (
        Option("bomb", "Add a Joker, which turns the ranks upside down for one trick", False),
        Option("gambling", "Five more bids: uppers, downers, fivers, voids and doubles", False),
        Option(
            "long_pack",
            "Five players only: add 11s and 12s, for twelve cards each",
            False,
            names=("Long deck",),
        ),
        Option(
            "deals",
            "Stop after this many deals; 0 plays until somebody is fed up",
            0,
            bounds=(0, 1000),
            ends_race=True,
        ),
    )

    def pack(self, seats: int, rules: Rules) -> Cards:
        return (*suited_cards(rules), JOKER) if rules["bomb"] else suited_cards(rules)

    def hand_size(self, seats: int, rules: Rules) -> int:
        return cards_each(seats, rules)

    def check_seats(self, seats: int, rules: Rules) -> None:
        super().check_seats(seats, rules)
        if rules["long_pack"] and seats != 5:
            raise BadInput(f"option long_pack is for 5 players, not {seats}")

    def misdeal(self, setup: Setup) -> str | None:
        if not setup.rules["bomb"] or setup.table[0] is not JOKER:
            return None
        if setup.place.length is not None:
            return "a faced Joker is a misdeal in a match of fixed length"
        return "a faced Joker is a misdeal on the first deal" if setup.place.number == 1 else None

    def start(self, setup: Setup) -> AnarchyDeal:
        return AnarchyDeal.start(setup)

    def ends_match(self, deal: Deal[Detail], totals: Scores) -> bool:
        table, setup = deal.detail(None), deal.setup
        is_last = 0 < setup.rules.number("deals") <= setup.place.number
        return bool(table.quitters) or table.is_joker_faced or is_last

    def stage(self, view: View[Detail]) -> str:
        if view.scores is not None:
            return OVER
        return trick_stage(len(view.detail.tricks) + 1) if view.detail.bids else "bid"

    def prospects(self, view: View[Detail]) -> tuple[Prospect, ...]:
        table = view.detail
        to_play_now = 1 if table.bids else 0
        if view.scores is not None or len(view.hand) <= to_play_now:
            return ()
        moves = tuple(move for move in plays_of(view.hand) if move != view.choice)
        return (Prospect(trick_stage(len(table.tricks) + to_play_now + 1), moves),)

    def rule_of_thumb(self, view: View[Detail], rng: Random) -> Move:
        return player.choose(view, rng)


GAME = Anarchy()
