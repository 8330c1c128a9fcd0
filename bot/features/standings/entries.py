"""Working out what is stored of each member's part in a game or challenge that has ended."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from bot.features.standings.game_stats import stats_of
from bot.features.standings.values.results import RESIGNED, THERE, Entry, Role
from bot.values.parts import Part, parts_of, presence
from bot.values.table import Player, Table
from engine.deal import Scores
from engine.history import History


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
    players = {player.id: player for player in table.players}

    def entry(part: Part) -> Entry:
        player = players[part.user_id]
        role = _role(table, player, part)
        has_stayed = role in (Role.PLAYED, Role.STRANDED)
        stats = _stats(table, player, deals) if has_stayed else {THERE: int(part.was_there)}
        return Entry(
            user_id=player.id,
            seat=player.seat,
            side=min(table.side_of(player.seat)),
            role=role,
            place=part.place,
            has_won=part.has_won,
            presence=presence(table, player),
            stats=stats | ({RESIGNED: 1} if player.seat in table.resigned else {}),
        )

    entries = map(entry, parts_of(table, totals))
    return tuple(sorted(entries, key=lambda entry: (entry.seat, entry.role)))


def _role(table: Table, player: Player, part: Part) -> Role:
    if player.is_substitute:
        return Role.SUBSTITUTE
    if part.has_left:
        return Role.LEFT
    if player.was_removed:
        return Role.REMOVED
    side = table.side_of(player.seat)
    partners = (p for p in table.players if p.seat in side and not p.is_substitute)
    is_stranded = any(p.is_away and not (p.was_behind or p.has_resigned) for p in partners)
    return Role.STRANDED if is_stranded else Role.PLAYED


def _stats(table: Table, player: Player, deals: Sequence[History]) -> dict[str, int]:
    counts = Counter({"deals": len(deals)})
    for history in deals:
        counts.update(stats_of(table.plan.game).tally(history.deal, player.seat))
    return {key: count for key, count in counts.items() if count}
