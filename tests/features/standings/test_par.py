"""Par and the skill board, through the real bot. Its worker's work is done in this process."""

import asyncio
import re

import pytest

from bot.features.standings import play_outs
from bot.features.standings.sql import pars
from bot.tables.search_pool import SearchPool
from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.par import Fortune
from engine.games import GAMES
from engine.players import par
from tests.e2e.past import played, run, traces_of


@pytest.fixture
async def workers(club, monkeypatch):
    async def run_here(_pool, function, *args, within):
        return function(*args)

    monkeypatch.setattr(SearchPool, "run", run_here)
    monkeypatch.setattr(par, "_PLAY_OUTS", 16)
    await club.restart(workers=1)


async def fortunes(club, table):
    deals, seats = await pars.of_table(club.database, table.id), await table.seated()
    return {each.name: Fortune.of(GAMES["euchre"], deals, at) for at, each in enumerate(seats)}


async def board(club, **options):
    text = (await club.command(club.eve, "leaderboard", board="skill", **options)).content
    lines = re.findall(r"\*\*(\w+)\*\* ([+−]?\d\.\d\d)", text)
    return {name: float(figure.replace("−", "-")) for name, figure in lines}


def signed(number, digits):
    return f"{number:+.{digits}f}".replace("-", "−")


async def test_a_real_worker_finds_par_and_the_result_history_and_profile_tell_it(club):
    await club.restart(workers=1)
    table = await played(club, length=4)
    found = await fortunes(club, table)
    lucky = max(found, key=lambda name: found[name].luck)
    best = max(found, key=lambda name: found[name].above_par)
    (line,) = (line for line in table.result.content.splitlines() if "🍀" in line)
    favoured, _, did_best = line.partition("Best with theirs")
    did_best = did_best or favoured
    assert lucky in favoured
    assert best in did_best
    assert signed(found[best].above_par, 1).removesuffix(".0") in did_best
    assert line in (await club.command(club.eve, "history", table=table.id)).content
    luck, above_par, deals = found["Ann"]
    said = f"{signed(luck / deals, 2)} by luck, {signed(above_par / deals, 2)} above par"
    assert said in (await club.command(club.ann, "profile")).content


@pytest.mark.both_databases
async def test_the_board_ranks_by_points_above_par_and_follows_a_void(club, workers, monkeypatch):
    monkeypatch.setattr(play_outs, "par_of", lambda history, seed: (0, 3, 0, 3))
    tables = [await played(club, length=8) for _ in range(3)]
    found = [await fortunes(club, table) for table in tables]
    sums = {name: sum(each[name].above_par for each in found) for name in found[0]}
    both = await board(club)
    assert list(both.values()) == sorted(both.values(), reverse=True)
    assert both[max(sums, key=sums.get)] > 0 > both[min(sums, key=sums.get)]
    assert await board(club, season="All time") == both
    await club.command(club.ann, "moderate void", table=tables[0].id)
    assert await board(club) == await board(club, season="All time") != both
    await club.command(club.ann, "moderate restore", table=tables[0].id)
    assert await board(club) == both


async def test_boards_do_not_move_when_the_computer_players_change(club, workers, monkeypatch):
    await played(club, length=8)
    before = await board(club)
    monkeypatch.setattr(play_outs, "par_of", lambda history, seed: (4, 0, 4, 0))
    other = await played(club, length=4)
    await club.command(club.ann, "moderate void", table=other.id)
    assert await board(club) == before


async def test_without_workers_all_goes_on_and_the_games_get_their_par_later(club):
    table = await played(club, length=4)
    assert "🍀" not in table.result.content
    assert not await board(club)
    assert "by luck" not in (await club.command(club.ann, "profile")).content
    assert "turned off" in (await club.command(club.ann, "setup seasons", title="skill")).content
    await club.restart(workers=1, down_for=HOUR)
    await club.skip(MINUTE)
    assert len(await board(club)) == 4
    assert "🍀" in (await club.command(club.eve, "history", table=table.id)).content


async def test_practice_has_a_par_but_is_on_no_board(club, workers):
    table = await played(club, people=[club.ann], length=4)
    assert "🍀" in table.result.content
    assert not await board(club)


async def test_skill_can_decide_the_title_and_is_then_frozen(club, workers):
    await club.command(club.ann, "setup seasons", title="skill", games=1, opponents=1)
    first = await played(club, winner=club.bob, length=8)
    await played(club, winner=club.cat, length=8)
    await played(club, winner=club.dan, length=8)
    await played(club, winner=club.ann, length=8)
    standing = await board(club)
    leader = next(iter(standing))
    await club.skip(40 * DAY)
    podium = next(m for m in club.channel.messages if "🥇" in m.content and "Season 1" in m.content)
    assert f"🥇 {leader} · {signed(standing[leader], 2)} above par a deal" in podium.content
    later = await played(club, length=4)
    await club.command(club.ann, "moderate void", table=later.id)
    assert await board(club, season="#1") == standing
    await club.command(club.ann, "moderate void", table=first.id, closed_seasons=True)
    assert await board(club, season="#1") != standing


@pytest.mark.parametrize("has_euchre", [True, False])
async def test_a_game_without_a_skill_board_keeps_its_podium_by_rating(club, workers, has_euchre):
    await club.command(club.ann, "setup seasons", title="skill", games=1, opponents=1)
    if has_euchre:
        await played(club, length=4)
    await played(club, club.dan, game="minimisere", players=4, length=4)
    said = await club.command(club.ann, "leaderboard", board="skill", game="minimisere")
    assert "Minimisère" in said.content
    assert not said.selects
    await club.click(club.ann, await club.command(club.ann, "season end"), "End the season")
    podium = next(m for m in club.channel.messages if "Season 1 is over" in m.content)
    assert re.search(r"Minimisère\*\*\n🥇 \w+ · \d{4}\n", podium.content)
    assert ("Skill" in podium.content) == has_euchre
    final = await club.command(club.ann, "leaderboard", game="minimisere", season="#1")
    assert "🥇" in final.content


async def test_a_title_waits_a_day_for_par_and_then_goes_by_the_rating(club, workers):
    await club.command(club.ann, "setup seasons", title="skill", games=1, opponents=1)
    await club.restart(workers=0)
    await played(club, winner=club.bob, length=4)
    await club.click(club.ann, await club.command(club.ann, "season end"), "End the season")
    await club.skip(DAY - HOUR)
    assert "🥇" not in (await club.command(club.bob, "profile")).content
    await club.skip(HOUR)
    assert "🥇" in (await club.command(club.bob, "profile")).content


async def test_hidden_and_forgotten_members_are_on_no_skill_board(club, workers):
    await played(club, length=8)
    before = await board(club)
    await club.click(club.bob, await club.command(club.bob, "privacy"), "Hide me from boards")
    privacy = await run(club, club.cat, "privacy")
    await club.click(club.cat, await club.click(club.cat, privacy, "Forget me"), "Yes, forget me")
    assert await board(club) == {name: before[name] for name in ("Ann", "Dan")}
    assert not await traces_of(club.database, club.cat.id)


async def test_par_waits_until_no_move_and_no_member_needs_a_worker():
    pool = SearchPool(1)
    done = []

    async def note(work):
        done.append(await work)

    try:
        await asyncio.gather(
            note(pool.run(str, "move", within=30)),
            note(pool.run_last(str, "par")),
            note(pool.run_for(1, str, "hint")),
            note(pool.run_for(2, str, "hint")),
        )
    finally:
        pool.close()
    assert done == ["move", "hint", "hint", "par"]
