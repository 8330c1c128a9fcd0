"""How long a game is likely to take, from what the pace benchmark measured."""

from functools import cache
from importlib.resources import files

import msgspec

from bot.present.reader import _, ngettext
from bot.values.clock import MINUTE
from bot.values.table import Plan, usual_length
from bot.values.variants import Variant

SECONDS_A_LIVE_MOVE = 6
"""An assumption: nobody has timed real tables."""


class Measured(msgspec.Struct):
    """A game or variant with its usual options, played slowly with every help."""

    seats: int
    target: int | None
    deals: float
    moves_a_deal: float
    days_a_deal: float
    days_side_by_side: float


def expected_length(plan: Plan) -> str | None:
    """Return the expected length in words, or `None` for a game that was not measured."""
    measured = _measured(plan)
    if measured is None:
        return None
    if not plan.is_slow:
        seconds = _deals(plan, measured) * _moves_a_deal(plan, measured) * SECONDS_A_LIVE_MOVE
        return ngettext("about {n} minute", "about {n} minutes", _roughly(seconds / MINUTE))
    return ngettext("about {n} day", "about {n} days", _roughly(_days(plan, measured)))


def expected_deals(plan: Plan) -> float:
    """Return how many deals a game is likely to have. One not measured has the usual number."""
    measured = _measured(plan)
    return _deals(plan, measured) if measured else plan.length or usual_length(plan.seats)


def length_caveat(plan: Plan) -> str | None:
    if not plan.is_slow or _measured(plan) is None:
        return None
    return _("The length assumes that all look in six times a day, from different time zones.")


def _measured(plan: Plan) -> Measured | None:
    return _measurements().get(Variant.of(plan.terms.game, plan.seats).key)


def _deals(plan: Plan, measured: Measured) -> float:
    if fixed := plan.length or int(plan.rules.get("deals", 0)):
        return fixed
    if measured.target is None:
        return measured.deals
    return max(1, measured.deals * int(plan.rules["target"]) / measured.target)


def _moves_a_deal(plan: Plan, measured: Measured) -> float:
    game, rules = plan.terms.game, plan.terms.rules
    usual = measured.seats * game.hand_size(measured.seats, game.rules())
    return measured.moves_a_deal * plan.seats * game.hand_size(plan.seats, rules) / usual


def _days(plan: Plan, measured: Measured) -> float:
    size = _moves_a_deal(plan, measured) / measured.moves_a_deal
    if plan.at_once == 1:
        return size * measured.days_a_deal * _deals(plan, measured)
    # More deals side by side add little: each visit serves them all.
    return size * measured.days_side_by_side


def _roughly(amount: float) -> int:
    step = 1 if amount < 15 else 5 if amount < 100 else 10 ** (len(str(int(amount))) - 2)
    return max(1, round(amount / step) * step)


@cache
def _measurements() -> dict[str, Measured]:
    return msgspec.json.decode((files("data") / "pace.json").read_bytes(), type=dict[str, Measured])
