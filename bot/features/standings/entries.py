"""Working out each member's part in a game that has ended: who left, and who came where."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from bot.features.standings.game_stats import stats_of
from bot.features.standings.values.results import RESIGNED, Entry, Role
from bot.values.scoring import merits
from bot.values.table import Player, Status, Table
from engine.deal import Scores
from engine.history import History

MOST_TIMEOUTS = 3
LEAST_PRESENCE = 0.75
# In a game that has hardly begun, a single timeout is a large share of the moves.
_MOVES_OVERLOOKED = 9


class Attempt(NamedTuple):
    """One member's part in a challenge, with the margin of each deal that they finished."""

    user_id: int
    margins: list[float]
    has_finished: bool

    @property
    def total(self) -> float:
        # Thirds and quarters that add up alike must be equal.
        return round(sum(self.margins), 2) + 0.0


def challenge_entries(attempts: Sequence[Attempt], deals: int) -> tuple[Entry, ...]:
    """Whoever did not finish is a leaver, and loses even to another leaver."""
    best = [attempt.total if attempt.has_finished else -inf for attempt in attempts]
    return tuple(
        Entry(
            user_id=attempt.user_id,
            seat=seat,
            side=seat,
            role=Role.PLAYED if attempt.has_finished else Role.LEFT,
            place=1 if attempt.has_finished and best[seat] == max(best) else 2,
            has_won=best[seat] > best[1 - seat],
            presence=len(attempt.margins) / deals,
        )
        for seat, attempt in enumerate(attempts)
    )


def entries_of(table: Table, totals: Scores, deals: Sequence[History]) -> tuple[Entry, ...]:
    sides = table.game.sides(table.plan.seats)
    side_of = {seat: min(side) for side in sides for seat in side}
    roles = {player.id: _role(table, player) for player in table.players}
    forfeited = {side_of[p.seat] for p in table.players if roles[p.id] is Role.LEFT}
    resigned = table.resigned
    ranked = merits(totals, resigned)

    def entry(player: Player) -> Entry:
        side, role = side_of[player.seat], roles[player.id]
        has_given_up = side in forfeited or side in resigned
        rivals = {*side_of.values()} - {side} - (set() if has_given_up else forfeited)
        place = 1 + sum(ranked[rival] > ranked[side] for rival in rivals)
        is_ahead = all(ranked[rival] < ranked[side] for rival in rivals)
        has_stayed = role in (Role.PLAYED, Role.STRANDED)
        return Entry(
            user_id=player.id,
            seat=player.seat,
            side=side,
            role=role,
            place=len(sides) if role is Role.LEFT else place,
            has_won=table.status is Status.FINISHED and has_stayed and is_ahead,
            presence=_presence(table, player),
            stats=(_stats(table, player, deals) if has_stayed else {})
            | ({RESIGNED: 1} if side in resigned else {}),
        )

    return tuple(sorted(map(entry, table.players), key=lambda entry: (entry.seat, entry.role)))


def _role(table: Table, player: Player) -> Role:
    if player.is_substitute:
        return Role.SUBSTITUTE
    if _has_left(table, player):
        return Role.LEFT
    if player.was_removed:
        return Role.REMOVED
    side = table.side_of(player.seat)
    partners = (p for p in table.players if p.seat in side and not p.is_substitute)
    is_stranded = any(p.is_away and not (p.was_behind or p.has_resigned) for p in partners)
    return Role.STRANDED if is_stranded else Role.PLAYED


def _has_left(table: Table, player: Player) -> bool:
    """Coming back for the last trick does not undo having left."""
    was_played_for = (
        player.moves_by_computer > _MOVES_OVERLOOKED and _presence(table, player) < LEAST_PRESENCE
    )
    if player.was_removed or (player.has_resigned and player.is_away):
        return player.timeouts > MOST_TIMEOUTS
    was_replaced = any(p.is_substitute and p.seat == player.seat for p in table.players)
    return player.is_away or was_replaced or was_played_for or player.timeouts > MOST_TIMEOUTS


def _presence(table: Table, player: Player) -> float:
    moves = sum(other.moves for other in table.players if other.seat == player.seat)
    return (player.moves - player.moves_by_computer) / moves if moves else 0.0


def _stats(table: Table, player: Player, deals: Sequence[History]) -> dict[str, int]:
    counts = Counter({"deals": len(deals)})
    for history in deals:
        counts.update(stats_of(table.plan.game).tally(history.deal, player.seat))
    return {key: count for key, count in counts.items() if count}
