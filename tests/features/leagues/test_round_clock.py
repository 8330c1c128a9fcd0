"""A slow round waits for sleep, holidays and pauses, warns before it closes, and never sticks."""

from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.table import Status
from tests.features.leagues.test_leagues import create, manage, posts, stored, tables

SILENT = 4096
WARNING = "whatever time your turn shows"


async def started(club, pace="daily"):
    await create(club, club.four, rounds=1, pace=pace)
    await manage(club, "Start now")
    (table,) = await tables(club)
    return table


async def ends_at(club):
    return (await stored(club)).rounds[-1].ends_at


async def test_sleep_stops_the_rounds_clock(club):
    for member in club.four:
        await club.command(member, "settings", zone="Berlin")
    await create(club, club.four, rounds=1, pace="1h", starts="23:00")
    await club.skip(10 * HOUR)
    began = club.clock.now()

    for _ in range(8):
        await club.skip(HOUR)

    (table,) = await tables(club)
    assert (table.status, table.finished_deals) == (Status.PLAYING, [])
    assert await ends_at(club) == began + 9 * HOUR + (await stored(club)).round_seconds
    assert not posts(club, WARNING)


async def test_the_round_waits_for_a_holiday(club):
    await started(club)
    promised = await ends_at(club)
    for member in club.four:
        await club.command(member, "holiday", days=10)

    await club.skip(10 * DAY)

    (table,) = await tables(club)
    assert await ends_at(club) == promised + 10 * DAY
    assert (
        max(player.turn.deadline for player in table.players if player.turn) < promised + 10 * DAY
    )
    assert not posts(club, WARNING)


async def test_the_round_waits_for_a_pause_that_has_ended_and_for_one_that_has_not(club):
    table = await started(club)
    promised = await ends_at(club)
    await club.command(club.ann, "moderate pause", table=table.id)
    await club.skip(3 * DAY)
    await club.command(club.ann, "moderate resume", table=table.id)
    await club.skip(HOUR)
    await club.command(club.ann, "moderate pause", table=table.id)

    await club.skip(13 * DAY)

    assert (await tables(club))[0].status is Status.PLAYING
    assert await ends_at(club) == promised + 17 * DAY


async def test_the_wait_has_the_stated_bound_and_players_are_warned_a_turn_before_it(club):
    """Between them, these four are always asleep."""
    for member, zone in zip(club.four, ("UTC", "UTC+6", "UTC+12", "UTC-6"), strict=True):
        await club.command(member, "settings", zone=zone)
    table = await started(club)
    rules = await club.click(club.eve, posts(club, "round 1 of 1")[0], "How it works")
    assert "A round has 7 days" in rules.content
    assert "for 28 days at most" in rules.content
    for days in (12, 12, 10):
        await club.command(club.ann, "moderate pause", table=table.id)
        await club.skip(days * DAY)
        await club.command(club.ann, "moderate resume", table=table.id)
    await club.command(club.ann, "moderate pause", table=table.id)

    warnings = posts(club, WARNING)
    assert sorted(bool(warning.flags & SILENT) for warning in warnings) == [False, True]
    assert all(f"<@{m.id}>" in "".join(w.content for w in warnings) for m in club.four)
    await club.restart()
    await club.skip(DAY - MINUTE)
    assert (await stored(club)).under_way
    await club.skip(2 * MINUTE)
    assert (await tables(club))[0].status is Status.ENDED
    assert posts(club, WARNING) == warnings
