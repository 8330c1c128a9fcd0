"""Turning results into standings, without a database.

A game's last move enters one result into the few standings that it touches, and a recount enters
all results into an empty ledger. It is the same code, which is why the two agree.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from bot.features.standings import ratings, sums
from bot.features.standings.game_stats import luck_of
from bot.features.standings.ratings import KEPT_BETWEEN_SEASONS, Estimate
from bot.features.standings.values.contests import EVERY_GAME, RATED_CONTESTS, Contest
from bot.features.standings.values.results import Entry, Kind, Result, Role
from bot.features.standings.values.seasons import ALL_TIME
from bot.features.standings.values.standings import Board, Standing, StandingKey
from bot.features.standings.weights import (
    SESSION,
    Recent,
    remember,
    weights_of,
)
from bot.values.rating_change import RatingChange
from engine.moves import Seat


class Ledger:
    """The standings of all time hold the ratings as they are now; a season's, as they were."""

    def __init__(self, season: int = 1) -> None:
        self.season = season
        self.standings: dict[StandingKey, Standing] = defaultdict(Standing)
        self._recent: Recent = {}

    def remember(self, result: Result) -> None:
        """Note a result that is entered already, for the weight of its line-up's next games."""
        if result.kind.is_rated and not result.is_void:
            remember(self._recent, result)

    def advance_to(self, season: int) -> None:
        """Decay the ratings once for each season that closes."""
        for _ in range(self.season, season):
            for key, standing in self.standings.items():
                if key.season == ALL_TIME and key.board.startswith(RATED_CONTESTS):
                    standing.points *= KEPT_BETWEEN_SEASONS
                    standing.skill *= KEPT_BETWEEN_SEASONS
                    standing.certainty *= KEPT_BETWEEN_SEASONS
        self.season = season

    def enter(self, result: Result) -> dict[Seat, RatingChange]:
        self.advance_to(result.season)
        if result.is_void or result.kind is Kind.CASUAL:
            return {}
        if result.kind is Kind.PRACTICE:
            for entry in result.counting:
                for key in _keys(result, Contest.PRACTICE, entry):
                    self._count(key, result, entry, 1.0).points += entry.has_won
            return {}
        weights = weights_of(result, self._recent)
        self.remember(result)
        for first, second in _pairs(result):
            weight = weights[first.seat]
            for key in _pair_keys(result, first, second):
                self._count(key, result, first, weight).points += weight * first.balance
        for entry in result.counting:
            self._add_up(result, entry, weights[entry.seat])
        contest = _contest_of(result)
        before = {e.seat: self.estimate(result.game, e.user_id, contest) for e in result.starters}
        after = ratings.rate(result, before, weights, luck_of(result.game))
        return {
            entry.seat: self._update_rating(result, entry, after[entry.seat], weights[entry.seat])
            for entry in result.counting
        }

    def estimate(self, game: str, user_id: int, contest: Contest = Contest.RATINGS) -> Estimate:
        standing = self.standings.get(StandingKey(ALL_TIME, Board(contest, game).key, user_id))
        return Estimate(standing.skill, standing.certainty) if standing else Estimate()

    def _update_rating(
        self, result: Result, entry: Entry, estimate: Estimate, weight: float
    ) -> RatingChange:
        keys = _keys(result, _contest_of(result), entry)
        ever, ever_overall, now, now_overall = (
            self._count(key, result, entry, weight) for key in keys
        )
        before = ever.rating
        for standing, overall in ((ever, ever_overall), (now, now_overall)):
            overall.points += estimate.points - standing.points
            standing.points, (standing.skill, standing.certainty) = estimate.points, estimate
        return RatingChange(before, ever.rating, ever.is_provisional, weight)

    def _add_up(self, result: Result, entry: Entry, weight: float) -> None:
        for board, amount in sums.amounts_of(result, entry).items():
            for key in _in_both_periods(result, board, entry.user_id):
                is_same_sitting = self.standings[key].played_at > result.ended_at - SESSION
                standing = self._count(key, result, entry, weight)
                if not (board.contest is Contest.NIGHTS and is_same_sitting):
                    standing.points += weight * amount

    def _count(self, key: StandingKey, result: Result, entry: Entry, weight: float) -> Standing:
        standing = self.standings[key]
        standing.games += 1
        standing.wins += entry.has_won
        standing.counted += weight
        standing.played_at = result.ended_at
        return standing


def keys_of(result: Result) -> list[StandingKey]:
    """Return every standing that entering a result may read or change."""
    if result.kind is Kind.CASUAL:
        return []
    if result.kind is Kind.PRACTICE:
        return [s for entry in result.counting for s in _keys(result, Contest.PRACTICE, entry)]
    return [
        *(key for entry in result.starters for key in _keys(result, _contest_of(result), entry)),
        *(key for pair in _pairs(result) for key in _pair_keys(result, *pair)),
        *(
            key
            for entry in result.counting
            for board in sums.amounts_of(result, entry)
            for key in _in_both_periods(result, board, entry.user_id)
        ),
    ]


def _contest_of(rated: Result) -> Contest:
    return Contest.CHALLENGES if rated.kind is Kind.CHALLENGE else Contest.RATINGS


def _keys(result: Result, contest: Contest, entry: Entry) -> list[StandingKey]:
    boards = [Board(contest, game).key for game in (result.game, EVERY_GAME)]
    return [
        StandingKey(s, board, entry.user_id) for s in (ALL_TIME, result.season) for board in boards
    ]


def _pair_keys(result: Result, first: Entry, second: Entry) -> list[StandingKey]:
    low, high = sorted((first.user_id, second.user_id))
    return _in_both_periods(result, Board(Contest.PAIRS, result.game), low, high)


def _in_both_periods(result: Result, board: Board, *user_ids: int) -> list[StandingKey]:
    return [StandingKey(season, board.key, *user_ids) for season in (ALL_TIME, result.season)]


def _pairs(result: Result) -> Iterator[tuple[Entry, Entry]]:
    """Yield the partners for whom the game counts as a pair, a leaver first: it is their loss."""
    for first, second in combinations(result.counting, 2):
        if first.side == second.side and Role.STRANDED not in (first.role, second.role):
            yield (second, first) if second.role is Role.LEFT else (first, second)
