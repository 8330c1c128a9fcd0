"""Turning what an organiser asked for into the terms of a league."""

from math import ceil
from typing import Any

from bot.features.leagues.refusals import LeagueRefusal
from bot.present.length import expected_deals
from bot.tables import plans, server_rules, typed_rules
from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.refusals import Refusal
from bot.values.server import ServerSettings
from bot.values.table import LIVE, SLOW_FROM, Plan
from engine.game import Game

MOST_ROUNDS = 15

_SHARE_OF_A_TURN = 1 / 4
"""How much of the time for a move an ordinary move is allowed, on average."""
_FEWEST_DEALS = 4
_CALLS_A_DEAL = 2


def plan_for(
    game: Game[Any],
    defaults: ServerSettings,
    *,
    rules: str = "",
    pace: str | None = None,
    players: int | None = None,
    deals: int | None = None,
    has_fixed_pairs: bool = False,
) -> Plan:
    """Plan a round: to a target if one is typed, else of a number of deals, which live are few."""
    typed = typed_rules.read(game, rules, defaults)
    options = typed.fixed
    is_race = "target" in typed.given
    if is_race and deals:
        raise Refusal(LeagueRefusal.TWO_LENGTHS)
    if not is_race:
        # A preset comes with a target, which has no part in a fixed number of deals.
        options.pop("target", None)
    # A round has a length of its own, and a second one would be refused.
    options.pop("deals", None)
    is_slow = (plans.read_pace(pace) if pace else defaults.turn_seconds or LIVE) >= SLOW_FROM
    fixed = plans.Format.SIDE_BY_SIDE if is_slow else plans.Format.FIXED
    plan = plans.plan_for(
        game,
        defaults,
        options=options,
        players=players,
        pace=pace,
        format=plans.Format.CLASSIC if is_race else fixed,
        length=deals,
    )
    if not (is_race or is_slow or deals):
        plan.length = ceil(_FEWEST_DEALS / plan.seats) * plan.seats
    plan = server_rules.rated(plan, defaults, options, seats=players)
    if has_fixed_pairs and not game.has_partners(plan.seats):
        raise Refusal(LeagueRefusal.NO_PARTNERS, game=game.title, seats=plan.seats)
    return server_rules.named(plan, defaults)


def round_seconds(plan: Plan) -> int:
    """Return the time for a round, as a round figure."""
    terms = plan.terms
    moves = plan.seats * (terms.game.hand_size(plan.seats, terms.rules) + _CALLS_A_DEAL)
    seconds = moves * expected_deals(plan) / plan.at_once * plan.turn_seconds * _SHARE_OF_A_TURN
    unit = DAY if seconds > DAY else HOUR if seconds > 3 * HOUR else 5 * MINUTE
    return ceil(seconds / unit) * unit
