"""Changing the rules, length, pace or size of a table while it is a lobby."""

from msgspec.structs import replace

from bot.store import members
from bot.tables import last_rules, lobby, plans, rest, server_rules
from bot.tables.change import Change
from bot.values.clock import MINUTE
from bot.values.news import Replanned
from bot.values.refusals import PublicLabel, Refusal, TableRefusal
from bot.values.rules_form import GOAL, PACE, PLAYERS, ROUNDS, USUAL, Answers, Offer, one
from bot.values.table import Plan, usual_length
from engine.options import Rules

_PINGS_AGAIN_AFTER = 10 * MINUTE


async def answer_form(change: Change, user_id: int, answers: Answers) -> None:
    lobby.require_opener(change, user_id)
    if change.table.rematch_of:
        raise Refusal(TableRefusal.REMATCH_KEEPS_RULES)
    old, game = change.table.plan, change.table.game
    last = await members.last_rules(change.tx, user_id, game)
    offer = Offer(game, old.terms.rules, change.state.server.settings, last)
    rules, seats = offer.rules_after(answers, old), int(one(answers, PLAYERS) or old.seats)
    plans.require_suited(game, rules, seats)
    plan = replace(old, rules=dict(rules), seats=seats, turn_seconds=int(one(answers, PACE)))
    _set_length(plan, old, one(answers, GOAL))
    if plan.is_slow != old.is_slow:
        plan.plays_out = plan.is_slow
    await adopt(change, user_id, plan)
    if rules != old.terms.rules:
        last_rules.note(change)


async def use_last_rules(change: Change, user_id: int) -> None:
    lobby.require_opener(change, user_id)
    rules = await members.last_rules(change.tx, user_id, change.table.game)
    if rules is None:
        raise Refusal(TableRefusal.RULES_ARE_GONE)
    await adopt(change, user_id, _with_rules(change.table.plan, rules))


async def resize(change: Change, user_id: int, seats: int) -> None:
    lobby.require_opener(change, user_id)
    await adopt(change, user_id, plans.resized(change.table.plan, seats))


def _with_rules(plan: Plan, rules: Rules) -> Plan:
    seats = plans.seats_for(plan.terms.game, rules, plan.seats)
    return plans.resized(replace(plan, rules=dict(rules)), seats)


def _set_length(plan: Plan, old: Plan, goal: str) -> None:
    """Deals run side by side at a slow pace. A table that chose otherwise keeps to that."""
    kind, _, number = goal.partition(" ")
    is_side_by_side = plan.is_slow
    if kind == ROUNDS:
        plan.length = min(int(number), plans.MOST_DEALS // plan.seats) * plan.seats
        if old.length and old.is_slow == plan.is_slow:
            is_side_by_side = old.at_once > 1
    else:
        plan.length = usual_length(plan.seats) if kind == USUAL and plan.is_slow else None
    plan.at_once = plan.length if plan.length and is_side_by_side else 1


async def adopt(change: Change, user_id: int, plan: Plan) -> None:
    """A change never deals the cards by itself: those who sat down must be able to get up."""
    table, old = change.table, change.table.plan
    if plan.seats < len(table.players):
        raise Refusal(TableRefusal.TOO_FEW_SEATS, people=len(table.players))
    if old.is_slow and not plan.is_slow and len(table.players) > 1:
        raise Refusal(TableRefusal.OTHERS_EXPECT_SLOW, leave=PublicLabel("Leave"))
    table.plan = server_rules.named(plan, change.state.server.settings)
    if _what_counts(plan) == _what_counts(old):
        return
    if plan.seats != old.seats:
        _close_ranks(change)
    if plan.is_slow != old.is_slow:
        # A lobby lasts according to its pace, so one that turns live would close at once.
        table.opened_at, table.lobby_outage = change.now, 0
        await lobby.tell_guests(change, list(table.to_be_invited))
    table.starts_when_full = plan.is_slow and bool(table.free_seats) and not table.rematch_of
    await _tell_those_seated(change, user_id)


def _what_counts(plan: Plan) -> tuple[object, ...]:
    rules = {option.key: plan.terms.rules[option.key] for option in plan.options}
    return rules, plan.seats, plan.length, plan.at_once, plan.turn_seconds


def _close_ranks(change: Change) -> None:
    table, seats = change.table, change.table.plan.seats
    computers = min(len(table.computers), seats - len(table.players))
    for number, player in enumerate(table.players):
        player.seat = number
    table.computers, table.draws_seats = set(range(seats - computers, seats)), True
    table.pair = []


async def _tell_those_seated(change: Change, changer: int) -> None:
    """Ping nobody who has just been pinged for this or, at a slow table, is asleep or away."""
    table, now = change.table, change.now
    others, pinged = [player for player in table.players if player.id != changer], []
    for player in others:
        preferences = change.state.members[player.id].preferences
        is_resting = table.plan.is_slow and rest.awake_at(preferences, now) > now
        if not is_resting and now >= player.told_of_rules_at + _PINGS_AGAIN_AFTER:
            player.told_of_rules_at = now
            pinged.append(player.id)
    if others:
        change.announce(Replanned(tuple(pinged)))
