"""Finding a lobby like the one that a member asks for, so that two do not wait side by side."""

from collections.abc import Callable, Collection

from bot.store.database import Source
from bot.tables import lobby, overview
from bot.values import rule_sets
from bot.values.refusals import Refusal
from bot.values.table import Plan, Status, Table
from bot.values.variants import Variant


async def best(
    source: Source,
    guild_id: int,
    user_id: int,
    plan: Plan,
    asked: Collection[str],
    is_in_sight: Callable[[Table], bool],
) -> Table | None:
    """Return a lobby that a member could join, and that has all that they asked for.

    `asked` names the options of `/play` from which the plan was made. The rest are free, but the
    plan's own pace comes first, and then the lobby that is nearest to full.
    """
    if "invite" in asked:
        return None
    found = [
        table
        for table in await overview.open_to(source, guild_id, user_id)
        if table.status is Status.LOBBY and _is_like(table.plan, plan, asked) and is_in_sight(table)
    ]
    found.sort(key=lambda t: (t.plan.is_slow != plan.is_slow, len(t.free_seats), t.id))
    for table in found:
        try:
            await lobby.admit(source, table, user_id)
        except Refusal:
            continue
        return table
    return None


async def own(source: Source, user_id: int, channel_id: int, plan: Plan) -> Table | None:
    """Return the lobby of this very plan that a member runs in a channel, if there is one."""
    for table, _ in await overview.tables_of(source, user_id):
        is_same = (table.opener, table.channel_id, table.plan) == (user_id, channel_id, plan)
        if is_same and table.status is Status.LOBBY and not table.invited:
            return table
    return None


def _is_like(other: Plan, plan: Plan, asked: Collection[str]) -> bool:
    game = plan.terms.game
    if Variant.of(other.terms.game, other.seats) != Variant.of(game, plan.seats):
        return False
    theirs, ours = _by_option(other), _by_option(plan)
    return all(theirs[name] == ours[name] for name in asked)


def _by_option(plan: Plan) -> dict[str, object]:
    """Return what a plan has for each option of `/play`. A rule that does not count is `None`."""
    game, rules = plan.terms.game, plan.terms.rules
    return {
        **{
            option.key: rules[option.key] if option in plan.options else None
            for option in game.options
        },
        "pace": plan.turn_seconds,
        "preset": rule_sets.nearest_preset(game, rules),
        "players": plan.seats,
        "computers": plan.level,
        "casual": plan.is_casual,
        "format": (plan.length is None, plan.at_once > 1),
        "length": plan.length,
        "play_out": plan.plays_out,
    }
