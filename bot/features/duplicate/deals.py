"""Dealing a set of deals, moving in one, and laying one open."""

from random import Random
from typing import Any

from bot.features.duplicate.values import DEALS, SEAT, Line
from bot.tables.scenes import told
from bot.values.scoring import margin
from engine.cards import Cards
from engine.deal import Deal, Place
from engine.game import Game
from engine.games import GAMES
from engine.history import History
from engine.moves import Move, Seat
from engine.options import Rules

SHORTEST_GAME = min(
    GAMES.values(),
    key=lambda game: game.usual_seats * game.hand_size(game.usual_seats, game.rules()),
)
"""What is played unless another game is chosen."""


def shuffled(game: Game[Any], rules: Rules, seats: int, rng: Random) -> list[History]:
    """Every deal starts from nothing, so that no computer move depends on an earlier deal."""
    dealers = rng.sample(range(seats), min(seats, DEALS))
    places = (Place(number, (0,) * seats, DEALS) for number in range(1, DEALS + 1))
    return [
        History.of(game, game.shuffle(rules, dealers[at % seats], place, rng))
        for at, place in enumerate(places)
    ]


def after_move(history: History, seat: Seat, move: Move) -> History:
    """Make a move, and deal again if it asks for that: the same new cards for everybody."""
    history, _ = history.after(seat, move)
    if not history.deal.is_thrown_in:
        return history
    # The order of the old pack is the same whoever throws it in, and no member has seen it.
    setup = history.deal.setup
    pack = " ".join(str(card) for cards in (*setup.hands, setup.table) for card in cards)
    return history.dealt_again(Random(pack))


def needs_member(history: History) -> bool:
    """Tell whether a deal waits for the member alone. A last card plays itself."""
    deal = history.deal
    return deal.awaited == {SEAT} and (len(deal.held(SEAT)) > 1 or len(deal.legal(SEAT)) > 1)


def margin_of(history: History) -> float | None:
    scores = history.deal.scores
    return None if scores is None else margin(history.game, scores, SEAT)


def line_of(history: History) -> Line:
    game, setup = history.game, history.deal.setup
    start = game.start(setup.earlier(0) if history.redeals else setup)
    return Line(
        game=game,
        hands=_hands(start),
        redealt=_hands(game.start(setup)) if history.redeals else (),
        opening=start.view(None),
        story=told(history, SEAT),
        ending=history.deal.view(SEAT),
    )


def _hands(start: Deal[Any]) -> tuple[Cards, ...]:
    return tuple(start.view(seat).hand or hand for seat, hand in enumerate(start.setup.hands))
