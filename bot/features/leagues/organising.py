"""What a league's organiser or a moderator can do. The league's job carries it out."""

from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.service import announce
from bot.features.leagues.values import FEWEST_PLAYERS, League, Round, Stage
from bot.store.database import Transaction
from bot.values.club import Milestone
from bot.values.refusals import Refusal


def start(league: League) -> None:
    """Start without waiting. Where no check-in was held, all who have signed up play."""
    if league.stage is Stage.PLAYING:
        raise Refusal(LeagueRefusal.HAS_STARTED)
    if league.stage is Stage.SIGN_UP:
        for entrant in league.entrants:
            entrant.is_ready = True
    if len(league.ready) < FEWEST_PLAYERS:
        raise Refusal(LeagueRefusal.TOO_FEW, least=FEWEST_PLAYERS)
    league.stage = Stage.PLAYING


def extend_round(league: League, number: int) -> None:
    _running(league, number).ends_at += league.extension_seconds


def close_round(league: League, number: int, now: float) -> None:
    round = _running(league, number)
    round.ends_at, round.is_time_up = now, True


async def call_off(tx: Transaction, league: League, why: Milestone = Milestone.CALLED_OFF) -> None:
    """Tables under way play on as ordinary games, and nobody is crowned."""
    league.stage = Stage.CALLED_OFF
    await announce(tx, league, why)


def _running(league: League, number: int) -> Round:
    round = league.under_way
    if round is None or round.is_time_up or number != len(league.rounds):
        raise Refusal(LeagueRefusal.ROUND_IS_OVER)
    return round
