"""Turning what a member asked for into the plan of a table."""

import re
from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any

from msgspec.structs import replace

from bot.values import rule_sets
from bot.values.clock import DAY
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import ServerSettings
from bot.values.table import DAILY, LIVE, RELAXED, SLOW_FROM, Plan, usual_length
from bot.values.typed_times import read_duration
from engine.errors import BadInput
from engine.game import Game
from engine.options import Rules

PACES = {"live": LIVE, "relaxed": RELAXED, "daily": DAILY}
SHORTEST_TURN = 20
LONGEST_TURN = 7 * DAY
MOST_DEALS = 24


class Format(StrEnum):
    CLASSIC = auto()
    SIDE_BY_SIDE = auto()
    FIXED = auto()
    """A fixed number of deals, one at a time."""


def read_pace(typed: str) -> int:
    """Return the seconds for a move that `relaxed`, `90s`, `1 day`, `1,5h` or `1h30` mean."""
    text = typed.strip().lower()
    if (name := text.partition(":")[0]) in PACES:
        return PACES[name]
    # A client sends a suggestion's whole label if it was edited: `Live: 1 minute a move`.
    seconds = read_duration(re.sub(r"^\D+: |(?<=\w) (a|per|pro|por) [a-z]+$", "", text))
    if seconds is None:
        raise Refusal(TableRefusal.BAD_PACE, typed=typed)
    if not SHORTEST_TURN <= seconds <= LONGEST_TURN:
        raise Refusal(TableRefusal.PACE_OUT_OF_BOUNDS)
    return round(seconds)


def plan_for(
    game: Game[Any],
    defaults: ServerSettings,
    *,
    preset: str | None = None,
    options: Mapping[str, object] = {},
    players: int | None = None,
    pace: str | None = None,
    format: Format | None = None,
    length: int | None = None,
    play_out: bool | None = None,
    level: str = "good",
    casual: bool = False,
) -> Plan:
    """Settle whatever was left out, and refuse what does not go together."""
    try:
        usual = game.rules(preset=preset) if preset else rule_sets.default(game, defaults)
        rules = game.rules({**usual, **options})
    except BadInput:
        raise Refusal(TableRefusal.BAD_RULES, game=game.title) from None
    seats = players or seats_for(game, rules, game.usual_seats)
    require_suited(game, rules, seats)
    turn_seconds = read_pace(pace) if pace else defaults.turn_seconds or LIVE
    is_slow = turn_seconds >= SLOW_FROM
    if "target" in options or options.get("deals"):
        if length or format not in (None, Format.CLASSIC):
            raise Refusal(
                TableRefusal.FIXED_HAS_NO_TARGET
                if "target" in options
                else TableRefusal.TWO_LENGTHS
            )
        format = Format.CLASSIC
    if format is None:
        format = Format.SIDE_BY_SIDE if is_slow else Format.FIXED if length else Format.CLASSIC
    if format is Format.CLASSIC and length:
        raise Refusal(TableRefusal.RACE_HAS_NO_LENGTH)
    if format is not Format.CLASSIC:
        length = length or usual_length(seats)
        if length % seats or not seats <= length <= MOST_DEALS:
            raise Refusal(TableRefusal.BAD_LENGTH, seats=seats, most=MOST_DEALS // seats * seats)
    return Plan(
        game=game.key,
        rules=dict(rules),
        seats=seats,
        length=length,
        at_once=length if length and format is Format.SIDE_BY_SIDE else 1,
        turn_seconds=turn_seconds,
        plays_out=is_slow if play_out is None else play_out,
        level=level,
        is_casual=casual,
    )


def resized(plan: Plan, seats: int) -> Plan:
    """Return the plan for another number of players, each dealing as often as before."""
    terms = plan.terms
    require_suited(terms.game, terms.rules, seats)
    length = plan.length and min(plan.length // plan.seats, MOST_DEALS // seats) * seats
    at_once = length if length and plan.at_once > 1 else 1
    return replace(plan, seats=seats, length=length, at_once=at_once)


def slowed(plan: Plan, defaults: ServerSettings) -> Plan:
    """Return a live plan at a slow pace, with its deals side by side unless it has its own goal."""
    game, rules = plan.terms.game, plan.terms.rules
    preset = rule_sets.presets(game)[rule_sets.nearest_preset(game, rules)]
    has_own_goal = any(o.ends_race for o in rule_sets.differences(rules, preset, plan.options))
    length = None if has_own_goal else plan.length or usual_length(plan.seats)
    usual = defaults.turn_seconds or LIVE
    seconds = usual if usual >= SLOW_FROM else DAILY
    return replace(plan, turn_seconds=seconds, length=length, at_once=length or 1, plays_out=True)


def seat_counts(game: Game[Any], rules: Rules) -> list[int]:
    """Return the numbers of players that these rules allow."""

    def is_allowed(seats: int) -> bool:
        try:
            game.check_seats(seats, rules)
        except BadInput:
            return False
        return True

    return list(filter(is_allowed, game.seat_counts))


def seats_for(game: Game[Any], rules: Rules, wanted: int) -> int:
    """Return the number of players that is wanted, or else the lowest that the rules allow."""
    counts = seat_counts(game, rules)
    return wanted if wanted in counts else counts[0]


def require_suited(game: Game[Any], rules: Rules, seats: int) -> None:
    if seats not in (counts := seat_counts(game, rules)):
        raise Refusal(TableRefusal.BAD_SEATS, seats=seats, counts=", ".join(map(str, counts)))
