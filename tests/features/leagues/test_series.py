"""Nights that repeat, Same again, and the table of a series."""

import re
from collections import Counter
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.leagues import privacy, service
from bot.features.leagues import sql as leagues
from bot.features.leagues.standings import ranked
from bot.features.leagues.values import League, Stage
from bot.store import restrictions
from bot.values.clock import HOUR, MINUTE
from tests.features.leagues.test_leagues import (
    UNHURRIED,
    call_time,
    create,
    manage,
    posts,
    shaken,
    stored,
)

WEEKLY = {"starts": "every Thursday 7pm", "rounds": 1, "name": "Club night", **UNHURRIED}
# Each field of a league is in one of these, so that a new one cannot be overlooked.
OPTIONS = {
    *("guild_id", "channel_id", "parent_id", "name", "organiser", "kind", "plan", "length"),
    *("round_seconds", "has_fixed_pairs", "has_byes", "wants_threads", "repeat"),
}
OF_ONE_NIGHT = {
    *("id", "opened_at", "starts_at", "assumed_zone", "stage", "entrants", "rounds"),
    *("is_out_of_place", "is_out_of_tables", "draw"),
    *("is_repeating", "follows", "series_id", "night", "empty_nights"),
}


def options_of(league):
    assert set(League.__struct_fields__) == OPTIONS | OF_ONE_NIGHT
    return {name: getattr(league, name) for name in OPTIONS}


async def every(club):
    found = await leagues.of_server(club.database, club.guild.id, most=50)
    return sorted(found, key=lambda league: league.id)


async def hold(club, people):
    """Play the open night at once, and return its result."""
    for member in people:
        await club.click(member, await club.command(member, "league show"), "Join")
    await manage(club, "Start now")
    await call_time(club)
    return [m for m in club.channel.messages if "Same again" in m.all_text][-1]


async def cancel(club):
    await club.click(club.bob, await manage(club, "Cancel league"), "Yes, cancel it")


async def let_it_lapse(club):
    await club.skip((await stored(club)).starts_at + HOUR - club.clock.now())


def in_berlin(league):
    return f"{datetime.fromtimestamp(league.starts_at, ZoneInfo('Europe/Berlin')):%m-%d %H:%M}"


@pytest.mark.parametrize(
    "starts", ["every Thursday 7pm", "jeden Donnerstag 19 Uhr", "cada jueves a las 19:00"]
)
async def test_a_night_keeps_its_hour_across_daylight_saving(club, starts):
    await club.command(club.bob, "settings", zone="Berlin")
    sheet = await create(club, [], starts=starts)
    assert "Every Thursday, 7:00 PM (Europe/Berlin)" in sheet.content
    for _ in range(4):
        await cancel(club)
    days = ["03-04", "03-11", "03-18", "03-25", "04-01"]
    assert list(map(in_berlin, await every(club))) == [f"{day} 19:00" for day in days]


async def test_the_next_night_opens_once_with_every_option(club):
    chosen = {"kind": "progressive", "partners": "fixed", "leftovers": "byes", "rules": "to 5"}
    await create(club, [], **WEEKLY, **chosen)
    result = await hold(club, club.four)
    await shaken(club)

    first, second = await every(club)
    assert options_of(second) == options_of(first)
    assert (second.stage, second.entrants) == (Stage.SIGN_UP, [])
    assert second.starts_at - first.starts_at == 7 * 24 * HOUR
    (sheet,) = posts(club, "### Club night (2)")
    assert "🔁" in sheet.content
    assert "open already" in (await club.click(club.cat, result, "Same again")).content


async def test_the_organiser_stops_a_series_and_can_take_it_up_again(club):
    sheet = await create(club, [], **WEEKLY)
    assert "Only the league's organiser" in (await club.click(club.cat, sheet, "Manage")).content
    await manage(club, "Stop repeating")
    assert "🔁" not in sheet.content
    assert "from repeating" in (await club.command(club.ann, "moderate log")).content
    result = await hold(club, club.four)
    assert len(await every(club)) == 1

    await club.click(club.bob, await club.click(club.bob, result, "Same again"), "Repeat")
    await cancel(club)
    assert [league.night for league in await every(club)] == [1, 2, 3]


async def test_a_series_ends_after_three_empty_nights_in_a_row(club):
    await create(club, [], **WEEKLY)
    await let_it_lapse(club)
    await let_it_lapse(club)
    await hold(club, club.four)
    for _ in range(3):
        assert not posts(club, "no longer repeats")
        await let_it_lapse(club)
    assert len(posts(club, "too few came 3 times in a row")) == 1
    assert [league.is_open for league in await every(club)] == [False] * 6


async def test_weeks_in_which_the_bot_was_down_bring_one_night(club):
    await create(club, [], **WEEKLY)
    await club.restart(down_for=30 * 24 * HOUR)
    await let_it_lapse(club)
    _, following = await every(club)
    assert 0 < following.starts_at - club.clock.now() <= 7 * 24 * HOUR


@pytest.mark.parametrize("cause", ["barred", "forgotten", "channel"])
async def test_a_series_that_could_not_be_created_now_ends(club, cause):
    await create(club, [], **WEEKLY)
    if cause == "channel":
        other = club.sandbox.add_channel(club.guild, "other")
        await club.command(club.ann, "setup channel", other, purpose="Tables")
    async with club.database.transaction() as tx:
        if cause == "barred":
            await restrictions.set_barred(tx, club.guild.id, club.bob.id, True)
        elif cause == "forgotten":
            await privacy.forget(tx, club.bob.id)
    await let_it_lapse(club)
    assert len(await every(club)) == 1
    assert posts(club, "no longer repeats")


async def test_a_series_cannot_be_put_off_without_end(club):
    await create(club, [], starts="first Friday of the month 7pm")
    for _ in range(3):
        await cancel(club)
    assert posts(club, "too far off")


async def test_same_again_keeps_every_option_and_opens_one_league(club):
    await create(club, [], rounds=1, kind="progressive", players=3, deals=3, **UNHURRIED)
    result = await hold(club, club.members[:3])
    one, two = [await club.click(club.bob, result, "Same again") for _ in range(2)]
    await club.click(club.bob, one, "Start by button")
    assert "open already" in (await club.click(club.bob, two, "Start by button")).content

    first, second = await every(club)
    assert options_of(second) == options_of(first)
    assert (second.series, second.starts_at) == (first.id, None)
    assert "Nobody has signed up" in club.channel.messages[-1].content


async def test_same_again_next_time_is_a_week_on_and_does_not_repeat(club):
    await club.command(club.bob, "settings", zone="Berlin")
    await create(club, [], rounds=1, starts="13:45", **UNHURRIED)
    result = await hold(club, club.four)
    await club.click(club.bob, await club.click(club.bob, result, "Same again"), "Next time")
    await cancel(club)
    assert list(map(in_berlin, await every(club))) == ["03-01 13:45", "03-08 13:45"]


@pytest.mark.parametrize(("own_zone", "starts"), [("Berlin", "13:45"), ("UTC", "13:45 Berlin")])
async def test_same_again_keeps_the_zone_in_which_the_start_was_read(club, own_zone, starts):
    await club.command(club.bob, "settings", zone=own_zone)
    sheet = await create(club, [], rounds=1, starts=starts, **UNHURRIED)
    assert "🔁" not in sheet.content
    result = await hold(club, club.four)
    await club.skip(21 * 24 * HOUR)

    await club.click(club.ann, await club.click(club.ann, result, "Same again"), "Repeat")

    assert list(map(in_berlin, await every(club))) == ["03-01 13:45", "03-29 13:45"]


async def test_anybody_elses_same_again_is_their_own_league_within_the_limits(club, monkeypatch):
    await create(club, [], rounds=1, **UNHURRIED)
    result = await hold(club, club.four)

    async def again(member):
        question = await club.click(member, result, "Same again")
        return (await club.click(member, question, "Start by button")).content

    async with club.database.transaction() as tx:
        await restrictions.set_barred(tx, club.guild.id, club.dan.id, True)
    assert "barred" in await again(club.dan)
    assert "is open" in await again(club.cat)
    copy = await stored(club)
    assert (copy.organiser, copy.series) == (club.cat.id, copy.id)
    monkeypatch.setattr(service, "MOST_OPEN_A_SERVER", 1)
    assert "open leagues already" in await again(club.bob)


async def test_a_series_keeps_one_place_among_its_organisers_leagues(club):
    await create(club, [])
    await create(club, [], **WEEKLY)
    await cancel(club)
    assert [league.is_open for league in await every(club)] == [True, False, True]
    assert (
        "2 open leagues" in (await club.command(club.bob, "league create", game="euchre")).content
    )


async def test_a_cup_repeats_with_a_new_draw_and_adds_up_the_rounds_come_through(club):
    await create(club, [], kind="cup", players=2, starts=WEEKLY["starts"], **UNHURRIED)
    await hold(club, club.members[:2])
    for member in club.members[:3]:
        await club.click(member, await club.command(member, "league show"), "Join")
    await manage(club, "Start now")
    await call_time(club)
    await club.skip(MINUTE)
    await call_time(club)

    assert [cup.length for cup in await every(club)] == [1, 2, 1]
    shown = await club.click(club.gus, await club.command(club.gus, "league show"), "Series")
    assert "Each round of a cup" in shown.content
    assert sum(map(int, re.findall(r"(\d) point", shown.content))) == 1 + 2 + 1


@pytest.mark.parametrize("kind", ["league", "progressive"])
async def test_the_table_adds_the_nights_up_as_they_were_scored(club, kind):
    await create(club, [], kind=kind, **WEEKLY)
    await hold(club, club.four)
    await hold(club, club.members[1:5])
    points = Counter()
    for night in await every(club):
        for line in ranked(night, None):
            points.update(dict.fromkeys(line.names, line.score.points))

    async def table():
        shown = await club.command(club.gus, "league show")
        return (await club.click(club.gus, shown, "Series")).content

    shown = await table()
    assert "2 nights" in shown
    assert ("those scored" in shown) == (kind == "progressive")
    assert len(points) == 5
    assert all(f"**{name}** {total} point" in shown for name, total in points.items())

    async with club.database.transaction() as tx:
        restrictions.set_hidden(tx, club.cat.id, True)
        await privacy.forget(tx, club.dan.id)
    shown = await table()
    assert ["Ann" in shown, "Cat" in shown, "Dan" in shown] == [True, False, False]


async def test_a_hidden_member_finds_their_own_line_in_the_series(club):
    await create(club, [], **WEEKLY)
    await hold(club, club.four)
    async with club.database.transaction() as tx:
        for member in (club.cat, club.dan):
            restrictions.set_hidden(tx, member.id, True)

    shown = await club.click(club.cat, posts(club, "### Club night (2)")[0], "Series")

    assert shown.ephemeral
    assert ["Cat" in shown.content, "Dan" in shown.content] == [True, False]


async def test_a_series_without_a_name_ends_under_that_of_its_last_night(club):
    await create(club, [], starts="every Thursday 7pm", kind="cup")
    await cancel(club)
    async with club.database.transaction() as tx:
        await privacy.forget(tx, club.bob.id)

    await let_it_lapse(club)

    assert posts(club, "**Cup 2** no longer repeats")
