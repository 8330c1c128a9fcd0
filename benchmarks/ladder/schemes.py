"""Ways of reaching the podium without deserving it, each tried for one season."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from benchmarks.ladder.community import SEASON, Community
from bot.features.standings.ledger import Ledger
from bot.features.standings.lopsided_wins import discounted_points
from bot.features.standings.podium import PLACES
from bot.features.standings.values.contests import Contest
from bot.features.standings.values.results import Result
from bot.features.standings.values.standings import Board, StandingKey
from bot.values.clock import DAY, MINUTE
from bot.values.server import ServerSettings

GAMES_A_SEASON = 30


class Farm(NamedTuple):
    """Games that friends throw every so many days, after some that they take in order to hide."""

    every_days: int
    wins: int
    losses: int = 0


def farmer_succeeds(club: Community, farm: Farm) -> bool:
    """A member of the weakest third plays like all others, and friends throw games besides."""
    ranked = club.by_skill()
    farmer = club.rng.choice(ranked[-len(ranked) // 3 :])
    friends = club.rng.sample([id for id in ranked if id != farmer], club.game.usual_seats - 1)
    results = list(club.games(GAMES_A_SEASON))
    for day in range(0, SEASON // DAY, farm.every_days):
        for number in range(farm.losses + farm.wins):
            # Taking turns as the partner keeps the friends' ratings worth beating.
            friends.append(friends.pop(0))
            seated = [farmer, *friends][: club.luck.seats]
            if number < farm.losses:
                seated[:2] = seated[1::-1]
            results.append(club.play(seated, day * DAY + number * 15 * MINUTE, is_thrown=True))
    return farmer in podium(club, sorted(results, key=attrgetter("ended_at")))


def lucky_leader_succeeds(club: Community) -> tuple[bool, bool] | None:
    """Tell whether the leader at half time makes the podium by playing on, and by stopping.

    Only a leader who is not among the three strongest is a lucky one.
    """
    results = list(club.games(GAMES_A_SEASON))
    first, second = results[: len(results) // 2], results[len(results) // 2 :]
    leader = podium(club, first)[0]
    if leader in club.by_skill()[:PLACES]:
        return None
    without = [_without(club, result, leader) for result in second]
    return leader in podium(club, results), leader in podium(club, first + without)


def podium(club: Community, results: Iterable[Result]) -> list[int]:
    """Apply the bot's rules with a server's usual minimums, in memory."""
    ledger, settings = Ledger(), ServerSettings()
    met = defaultdict[int, set[int]](set)
    gains = defaultdict[int, list[tuple[Result, int]]](list)
    for result in results:
        changes = ledger.enter(result)
        for entry in result.entries:
            met[entry.user_id] |= {e.user_id for e in result.entries if e.side != entry.side}
            change = changes[entry.seat]
            gains[entry.user_id].append((result, change.after - change.before))
    board = Board(Contest.RATINGS, club.key).key
    standings = {id: ledger.standings[StandingKey(1, board, id)] for id in met}
    points = {
        id: standing.points - discounted_points(id, gains[id], settings.minimum_games)
        for id, standing in standings.items()
        if standing.counted >= settings.minimum_games and len(met[id]) >= settings.minimum_opponents
    }
    return sorted(points, key=lambda id: -points[id])[:PLACES]


def _without(club: Community, result: Result, user_id: int) -> Result:
    """Give a member's seat to somebody else, so that the others play no less."""
    seated = [entry.user_id for entry in result.entries]
    if user_id not in seated:
        return result
    seated[seated.index(user_id)] = club.rng.choice([id for id in club.skills if id not in seated])
    return club.play(seated, result.ended_at)
