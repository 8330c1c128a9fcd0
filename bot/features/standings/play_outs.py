"""What a worker does to find a deal's par. A worker imports this, so it imports little."""

from random import Random

from bot.values.par import DealPar
from engine.errors import BadInput, IllegalMove
from engine.history import History
from engine.players.par import par_of, played_out
from engine.record import read_record

_DECIMALS = 3


def deal_par(record: str) -> DealPar | None:
    """Return nothing for a record that is damaged, or a deal that ended before its first move."""
    try:
        history = History.of(*read_record(record))
    except (BadInput, IllegalMove):
        return None
    is_finished, rng = history.deal.scores is not None, Random(record)
    if not is_finished and not history.all_moves:
        return None
    par = tuple(round(each, _DECIMALS) for each in par_of(history, rng.getrandbits(32)))
    return DealPar(played_out(history, rng), par, is_finished)
