"""Turning what an organiser asked for into the terms of a league."""

from math import ceil
from typing import Any

from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.values import Kind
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
_USUAL_ROUNDS = 4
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
    kind: Kind = Kind.LEAGUE,
) -> Plan:
    """Plan a round: to a target if one is typed, else of a number of deals, which live are few.

    A live cup is played to the game's own target, if it has one, unless a number is given.
    """
    typed = typed_rules.read(game, rules, defaults)
    options = typed.fixed
    is_slow = (plans.read_pace(pace) if pace else defaults.turn_seconds or LIVE) >= SLOW_FROM
    is_race = "target" in typed.given
    if is_race and deals:
        raise Refusal(LeagueRefusal.TWO_LENGTHS)
    is_race |= kind is Kind.CUP and "target" in game.rules() and not (is_slow or deals)
    if not is_race:
        # A preset comes with a target, which has no part in a fixed number of deals.
        options.pop("target", None)
    # A round has a length of its own, and a second one would be refused.
    options.pop("deals", None)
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
    return server_rules.named(plan, defaults)


def rounds_for(kind: Kind, rounds: int | None, *, has_chosen_leftovers: bool) -> int:
    """Return the number of rounds. A cup has one until its draw says how many it needs."""
    if kind is not Kind.CUP:
        return rounds or _USUAL_ROUNDS
    if rounds or has_chosen_leftovers:
        raise Refusal(LeagueRefusal.CUP_HAS_OWN_ROUNDS)
    return 1


def has_fixed_pairs(kind: Kind, plan: Plan, wanted: bool | None) -> bool:
    """Settle whether partners stay together, which in a cup they always do."""
    game = plan.terms.game
    has_partners = game.has_partners(plan.seats)
    if wanted and not has_partners:
        raise Refusal(LeagueRefusal.NO_PARTNERS, game=game.title, seats=plan.seats)
    if kind is Kind.CUP and has_partners and wanted is False:
        raise Refusal(LeagueRefusal.CUP_HAS_PAIRS)
    return has_partners if kind is Kind.CUP else bool(wanted)


def round_seconds(plan: Plan) -> int:
    """Return the time for a round, as a round figure."""
    terms = plan.terms
    moves = plan.seats * (terms.game.hand_size(plan.seats, terms.rules) + _CALLS_A_DEAL)
    seconds = moves * expected_deals(plan) / plan.at_once * plan.turn_seconds * _SHARE_OF_A_TURN
    unit = DAY if seconds > DAY else HOUR if seconds > 3 * HOUR else 5 * MINUTE
    return ceil(seconds / unit) * unit
