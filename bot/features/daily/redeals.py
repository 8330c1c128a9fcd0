"""Moves in the daily deal, where a redeal has to bring everybody the same new cards."""

from random import Random

from engine.history import History
from engine.moves import Move, Seat


def after_move(history: History, seat: Seat, move: Move) -> History:
    """Make a move, and deal again if it asks for that."""
    history, _ = history.after(seat, move)
    if not history.deal.is_thrown_in:
        return history
    # The order of the old pack is the same whoever throws it in, and no member has seen it.
    setup = history.deal.setup
    pack = " ".join(str(card) for cards in (*setup.hands, setup.table) for card in cards)
    return history.dealt_again(Random(pack))
