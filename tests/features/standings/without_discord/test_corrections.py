"""Results are the truth: recounts, voiding, and being forgotten."""

import asyncio
from random import Random

import pytest

from bot.features.standings import corrections, exports, podium, privacy, recount
from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.sql import standings
from bot.features.standings.values.contests import Contest
from bot.features.standings.values.seasons import ALL_TIME
from bot.tables import seats
from bot.values.clock import DAY, HOUR
from bot.values.refusals import Refusal
from engine.games import GAMES
from tests.features.standings.without_discord.club import (
    ANN,
    BOB,
    CY,
    DI,
    ED,
    FAY,
    FOUR,
    play_deals,
)


async def live_in(club, games=30):
    """All four games over three seasons, with repeats, leavers, practice and casual tables."""
    rng = Random(2)
    await club.set(minimum_games=2, minimum_opponents=2)
    for number in range(games):
        game = GAMES["euchre"] if number % 2 else rng.choice(list(GAMES.values()))
        people = rng.sample(range(ANN, ANN + 5), game.usual_seats - (number % 7 == 6))
        club.clock.skip(rng.choice([HOUR, HOUR, DAY]))
        table = await club.start(*people, game=game.key, casual=number == 4)
        if number % 5 == 3:
            await club.tables.do(table, play_deals, 1)
            await club.tables.do(table, seats.vacate, people[0])
        await club.tables.do(table, play_deals)
        if number in (games // 3, 2 * games // 3):
            await club.end_season()


@pytest.mark.both_databases
async def test_a_recount_equals_the_running_figures(club, monkeypatch):
    monkeypatch.setattr(recount, "_RESULTS_A_STEP", 7)
    monkeypatch.setattr(recount, "_ROWS_A_STEP", 25)
    await live_in(club)
    running = await club.figures()
    assert all(running)
    async with club.database.transaction() as tx:
        tx.write("UPDATE standings SET points = 7, games = 7")
        tx.write("DELETE FROM rating_steps")
        tx.write("DELETE FROM titles")
        await podium.reopen(tx, club.id, 1)

    await club.recount()

    assert await club.figures() == running


async def test_a_voided_game_is_as_if_it_had_never_been_played(club):
    other = club.next_door()
    first = await club.play(*FOUR)
    for winner in (0, 0, 0, 1):
        await club.play(*FOUR, winner=winner)
        await other.play(*FOUR, winner=winner, after=0)
    with_it = await club.figures()

    await club.void(first)
    assert await club.figures(with_sums=False) == await other.figures(with_sums=False)
    assert await club.figures() != with_it
    assert await club.changes(first) == {}

    await club.void(first, is_void=False)
    assert await club.figures() == with_it


async def test_a_closed_season_changes_only_if_the_moderator_says_so(club):
    await club.set(minimum_games=1, minimum_opponents=1)
    old = await club.play(*FOUR)
    await club.end_season()
    await club.play(*FOUR)
    frozen = await club.page(season=1)

    with pytest.raises(Refusal) as refusal:
        await club.void(old)
    assert refusal.value.reason is StandingsRefusal.SEASON_IS_CLOSED
    assert await club.do(corrections.correct_member, ANN, is_void=True) == (1, 1, False)
    assert await club.page(season=1) == frozen
    assert await club.ratings(season=2) == {}

    await club.do(corrections.correct_member, ANN, is_void=True, in_closed_seasons=True)
    assert await club.figures() == ([], [], [])


async def test_no_server_can_void_anothers_result(club):
    other = club.next_door()
    table = await club.play(*FOUR)
    await other.play(*FOUR)
    before = await club.figures()

    with pytest.raises(Refusal) as refusal:
        await other.void(table)
    await other.do(corrections.correct_member, ANN, is_void=True)

    assert refusal.value.reason is StandingsRefusal.NO_SUCH_RESULT
    assert not (await club.result(table)).is_void
    assert await club.figures() == before


@pytest.mark.parametrize("meanwhile", ["game", "void", "season", "erasure"])
async def test_what_happens_during_a_recount_is_not_lost(club, monkeypatch, meanwhile):
    first = await club.play(*FOUR)
    await club.play(ANN, CY, BOB, ED)
    reached, go_on, publish = asyncio.Event(), asyncio.Event(), asyncio.to_thread

    async def pause_at_the_last_sum(work, *args):
        answer = await publish(work, *args)
        if answer == []:
            reached.set()
            await go_on.wait()
        return answer

    monkeypatch.setattr(asyncio, "to_thread", pause_at_the_last_sum)
    await club.ask_for_recount()
    await reached.wait()
    assert (await club.page()).is_being_recounted
    assert len(await club.ratings()) == 5
    await club.play(ANN, FAY, BOB, DI)
    server, now = await club.server(), club.clock.now()
    async with club.database.transaction() as tx:
        if meanwhile == "void":
            await corrections.correct_result(tx, server, first, now, is_void=True)
        elif meanwhile == "season":
            await corrections.seasons.end(tx, server, now)
        elif meanwhile == "erasure":
            await privacy.erase(tx, BOB, now)
    go_on.set()
    await club.worker.settle()

    figures = await club.figures()
    await club.recount()
    assert figures == await club.figures()
    assert FAY in await club.ratings(season=ALL_TIME)


@pytest.mark.both_databases
async def test_a_forgotten_member_leaves_no_id_or_name_and_others_keep_everything(club):
    await club.set(minimum_games=1, minimum_opponents=1)
    tables = [await club.play(*FOUR), await club.play(*FOUR), await club.play(CY, BOB, ED, DI)]
    await club.end_season()
    ratings = await club.ratings(season=ALL_TIME)
    changes = await standings.rating_changes(club.database, tables)

    async with club.database.transaction() as tx:
        await privacy.erase(tx, CY, club.clock.now())
    erased = await club.figures()
    await club.recount()

    assert (await club.figures())[:2] == erased[:2]
    del ratings[CY]
    assert await club.ratings(season=ALL_TIME) == ratings
    assert (await club.changes(tables[2]))[ED] == changes[tables[2]][ED]
    for table in ("entries", "standings", "titles", "names"):
        for row in await club.database.fetch(f"SELECT * FROM {table}"):
            assert not {CY, "Cy"} & set(row)
    rows = [row async for row in exports.result_rows(club.database, await club.server())]
    assert [row.name for row in rows[:4]] == ["Ann", "Bob", "", "Di"]


async def test_a_member_who_hides_is_on_no_board_and_in_no_export_but_their_own(club):
    await club.play(*FOUR)
    await club.play(*FOUR)
    server = await club.server()
    await privacy.set_hidden(club.database, CY, club.clock.now(), is_hidden=True)

    assert list(await club.ratings()) == [ANN, BOB, DI]
    assert (await club.page(asker=CY)).is_asker_hidden
    assert [line.user_ids for line in (await club.page(contest=Contest.PAIRS)).lines] == [(BOB, DI)]
    server, (season, *_) = await club.server(), await club.seasons()
    rows = [row async for row in exports.standing_rows(club.database, server, season)]
    assert [(row.game, row.place, row.name, row.wins) for row in rows[:3]] == [
        ("all", 1, "Ann", 2),
        ("all", 2, "Bob", 0),
        ("all", 2, "Di", 0),
    ]
    assert CY not in [row.user_id async for row in exports.result_rows(club.database, server)]
    own = await exports.rows_of_member(club.database, server, CY)
    assert [(row.name, row.won) for row in own] == [("Cy", True)] * 2
    assert own[0].rating_after == own[1].rating_before > 1000
