"""The ration of logins, on a clock that skips."""

import pytest

from bot.logins import Logins, OutOfLogins
from bot.store.shards import Shard
from bot.values.clock import DAY, HOUR, Clock


async def start(database, clock, shard=None):
    """Log in as a new process would, and return how long it had to wait."""
    logins, began = Logins(database, clock, shard or Shard()), clock.now()
    while seconds := await logins.draw():
        clock.skip(seconds)
    await logins.spend()
    return clock.now() - began


async def test_restarts_are_free_at_first_and_then_come_720_a_day(database):
    clock, waits = Clock(lambda: DAY), []
    while clock.skipped < HOUR:
        waits.append(await start(database, clock))
    assert waits == [0] * 12 + [DAY / 720] * 30


@pytest.mark.both_databases
async def test_shards_log_in_five_seconds_apart(database):
    clock = Clock(lambda: DAY)
    waits = [await start(database, clock, Shard(shard, 2)) for shard in (0, 1, 1, 0)]
    assert waits == [0, 5.5, 0, 5.5]


async def test_a_running_bot_draws_on_the_same_ration_whatever_the_clock_does(database):
    clock = Clock(lambda: 400 * DAY)
    logins = Logins(database, clock, Shard())
    for _ in range(12):
        await logins.spend()
    with pytest.raises(OutOfLogins):
        await logins.spend()
    clock.skip(-365 * DAY)
    assert await start(database, clock) == 120
