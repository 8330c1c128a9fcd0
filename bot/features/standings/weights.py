"""How much a game counts: less if it was cut short, or if its line-up keeps repeating."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from bot.features.standings.values.results import Entry, Kind, Result, Role
from bot.values.clock import DAY, HOUR
from bot.values.variants import VARIANTS, Variant
from engine.moves import Seat

MEMORY = 6 * DAY
"""Under a week, so that those who meet weekly begin afresh each time."""

SESSION = 12 * HOUR
_FULL_GAMES_A_SESSION = 4
_LEAD_ALLOWED = 3
_FULL_DEALS = 3

LineUp = tuple[str, frozenset[int]]
Recent = dict[LineUp, list[Result]]
"""The earlier rated games of each line-up."""


def line_ups(result: Result) -> list[LineUp]:
    """Challenges are one game."""
    players = [entry.user_id for entry in result.starters]
    if result.kind is Kind.CHALLENGE:
        return [(result.kind, frozenset(players))]
    return line_ups_at(VARIANTS[result.game], players)


def line_ups_at(variant: Variant, players: Sequence[int]) -> list[LineUp]:
    """The game and its players, whoever partners whom.

    In a game's variants, every two players are a line-up. Otherwise the same four friends would
    make many more line-ups, at tables of two and three.
    """
    groups = combinations(players, 2) if variant.seats else [players]
    return [(variant.game.key, frozenset(group)) for group in groups]


def games_too_many(earlier: Iterable[Result], now: float) -> int:
    """Count by how many games a line-up's session is too long, if one more ends now."""
    games = 1 + len(_repeats(earlier, since=now - SESSION))
    return max(0, games - _FULL_GAMES_A_SESSION)


def remember(recent: Recent, result: Result) -> None:
    """Add a game to those of its line-ups, and drop the games that no longer matter."""
    since = result.ended_at - MEMORY
    for line_up in line_ups(result):
        # Taken out and put back, so that the line-ups stay in the order of their last game.
        earlier = recent.pop(line_up, [])
        recent[line_up] = [*(r for r in earlier if r.ended_at > since), result]
    while recent[oldest := next(iter(recent))][-1].ended_at <= since:
        del recent[oldest]


def weights_of(result: Result, recent: Recent, *, whoever_won: bool = False) -> dict[Seat, float]:
    """Weigh a game for each seat. With `whoever_won`, a runaway winner makes no difference."""
    if result.is_arranged:
        return {entry.seat: 1.0 for entry in result.counting}
    length = _length_weight(result)
    earlier = (recent.get(each, ()) for each in line_ups(result))
    repeats = min(_repeat_weight(result, games, whoever_won) for games in earlier)

    def weight(entry: Entry) -> float:
        if entry.role is Role.LEFT:
            return 1.0
        # Or else resigning early would be a cheap way out of a bad start.
        return repeats if entry.has_resigned else length * repeats

    return {entry.seat: weight(entry) for entry in result.counting}


def _length_weight(result: Result) -> float:
    """Count the deals that were played before anybody gave up."""
    gone = (entry for entry in result.starters if entry.role is Role.LEFT or entry.has_resigned)
    presence = min((entry.presence for entry in gone), default=1.0)
    return min(1.0, result.deals * presence / _FULL_DEALS)


def _repeat_weight(result: Result, earlier: Iterable[Result], whoever_won: bool) -> float:
    """Halve for each game too many in one session, or for each win too far ahead."""
    recent = _repeats(earlier, since=result.ended_at - MEMORY)
    winners = [entry.user_id for entry in result.entries if entry.has_won and not whoever_won]
    lead = 1 + max((lead_of(user_id, recent) for user_id in winners), default=0)
    return 0.5 ** max(games_too_many(recent, result.ended_at), lead - _LEAD_ALLOWED)


def _repeats(earlier: Iterable[Result], *, since: float) -> list[Result]:
    return [r for r in earlier if r.is_finished and not r.is_arranged and r.ended_at > since]


def lead_of(user_id: int, results: Iterable[Result]) -> int:
    """Return a member's wins less their other games."""
    entries = (entry for result in results for entry in result.entries if entry.user_id == user_id)
    return sum(1 if entry.has_won else -1 for entry in entries)
