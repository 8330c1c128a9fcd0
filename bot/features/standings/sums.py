"""The boards that add something up: points scored, a game's side boards, and nights attended."""

from bot.features.standings.game_stats import side_boards_of
from bot.features.standings.values.contests import Contest
from bot.features.standings.values.results import Entry, Kind, Result, Role
from bot.features.standings.values.standings import Board


def amounts_of(result: Result, entry: Entry) -> dict[Board, float]:
    """Return what a member's game adds to each of these boards, if it counts in full."""
    if result.kind is not Kind.RATED:
        return {}
    amounts = {Board(Contest.POINTS, result.game): points_of(result, entry)}
    if entry.role is Role.LEFT:
        return amounts
    for name, key in side_boards_of(result.game).items():
        if count := entry.stats.get(key):
            amounts[Board(Contest(name), result.game)] = count
    if result.is_club_night:
        amounts[Board(Contest.NIGHTS)] = 1
    return amounts


def points_of(result: Result, entry: Entry) -> float:
    """A leaver scores nothing, but cannot shed a score below zero."""
    score = result.scores[entry.seat]
    return min(0, score) if entry.role is Role.LEFT else score
