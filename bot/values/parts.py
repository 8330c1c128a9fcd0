"""Each member's part in a game that has ended: who left it, who resigned, and who won.

The result, the history and the boards all go by this.
"""

from typing import NamedTuple

from bot.values.scoring import Totals, merits
from bot.values.table import Player, Status, Table
from engine.moves import Seat

MOST_TIMEOUTS = 3
LEAST_PRESENCE = 0.75
# In a game that has hardly begun, a single timeout is a large share of the moves.
_MOVES_OVERLOOKED = 9


class Part(NamedTuple):
    """`place` and `has_won` are as they count, with leavers last. A substitute counts for nothing.

    `was_there` holds for those who had their seat at the end, or until they resigned.
    """

    user_id: int
    seat: Seat
    place: int
    has_won: bool
    has_left: bool
    has_resigned: bool
    is_substitute: bool
    was_there: bool


def parts_of(table: Table, totals: Totals) -> list[Part]:
    """Return the parts by seat."""
    sides = table.game.sides(table.plan.seats)
    side_of = {seat: min(side) for side in sides for seat in side}
    leavers = {p.id for p in table.players if not p.is_substitute and _has_left(table, p)}
    forfeited = {side_of[p.seat] for p in table.players if p.id in leavers}
    resigned = table.resigned
    ranked = merits(totals, resigned)

    def part(player: Player) -> Part:
        side, has_left = side_of[player.seat], player.id in leavers
        has_given_up = side in forfeited or side in resigned
        rivals = {*side_of.values()} - {side} - (set() if has_given_up else forfeited)
        is_ahead = all(ranked[rival] < ranked[side] for rival in rivals)
        has_stayed = not (has_left or player.is_substitute or player.was_removed)
        return Part(
            user_id=player.id,
            seat=player.seat,
            place=len(sides) if has_left else 1 + sum(ranked[r] > ranked[side] for r in rivals),
            has_won=table.status is Status.FINISHED and has_stayed and is_ahead,
            has_left=has_left,
            has_resigned=player.has_resigned,
            is_substitute=player.is_substitute,
            was_there=player.has_resigned or not player.is_away,
        )

    return sorted(map(part, table.players), key=lambda part: part.seat)


def presence(table: Table, player: Player) -> float:
    """Return the share of their seat's moves that a player made themselves."""
    moves = sum(other.moves for other in table.players if other.seat == player.seat)
    return (player.moves - player.moves_by_computer) / moves if moves else 0.0


def _has_left(table: Table, player: Player) -> bool:
    """Coming back for the last trick does not undo having left."""
    was_played_for = (
        player.moves_by_computer > _MOVES_OVERLOOKED and presence(table, player) < LEAST_PRESENCE
    )
    if player.was_removed or (player.has_resigned and player.is_away):
        return player.timeouts > MOST_TIMEOUTS
    was_replaced = any(p.is_substitute and p.seat == player.seat for p in table.players)
    return player.is_away or was_replaced or was_played_for or player.timeouts > MOST_TIMEOUTS
