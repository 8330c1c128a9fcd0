"""What a game does to ratings, and what leaving or repeating one does."""

from dataclasses import replace
from itertools import permutations

import pytest

from bot.features.standings.ledger import Ledger
from bot.features.standings.values.contests import Contest
from bot.features.standings.values.results import Entry, Kind, Role
from bot.features.standings.values.standings import PROVISIONAL_GAMES
from bot.tables import agreements, endings, seats
from bot.values.clock import DAY, HOUR
from bot.values.news import Topic
from bot.values.table import Origin, Status, Unrated
from engine.games import GAMES
from tests.features.standings.without_discord.club import (
    ANN,
    BOB,
    CY,
    DI,
    ED,
    FOUR,
    person,
    play_deals,
    won_by,
)

LEAGUE = Origin("league", 1, "League")


async def weight(club, table, user_id=BOB):
    return (await club.changes(table))[user_id].weight


async def test_partners_gain_alike_and_their_opponents_lose(club):
    table = await club.play(*FOUR)

    gains = await club.gains(table)
    assert gains[ANN] == gains[CY] > 0 > gains[BOB] == gains[DI]
    assert await club.ratings() == {id: 1000 + gain for id, gain in gains.items()}


async def test_beating_the_stronger_side_earns_more(club):
    even = await club.play(*FOUR)
    await club.play(*FOUR)
    upset = await club.play(*FOUR, winner=1)
    assert (await club.gains(upset))[BOB] > (await club.gains(even))[ANN]


async def test_a_game_that_ends_level_leaves_equals_equal_and_is_nobodys_win(club):
    table = await club.start(*FOUR)
    for seat in (0, 1, 1, 0):
        await club.tables.do(table, play_deals, 1, until=lambda scores, s=seat: scores[s] == 2)

    assert (await club.result(table)).scores == (4, 4, 4, 4)
    assert len(set((await club.ratings()).values())) == 1
    assert [line.place for line in (await club.page()).lines] == [1, 1, 1, 1]
    assert not any(line.standing.wins for line in (await club.page()).lines)


@pytest.mark.parametrize("score", [0, 17])
@pytest.mark.parametrize("game", GAMES.values(), ids=lambda game: game.key)
async def test_all_level_gives_identical_ratings_in_any_seat_order(club, game, score):
    played = await club.result(await club.play(*FOUR))
    count = game.usual_seats
    side_of = {seat: side[0] for side in game.sides(count) for seat in side}
    beliefs = set()
    for order in list(permutations(range(1, count + 1)))[::7]:
        entries = [Entry(id, s, side_of[s], Role.PLAYED, 1, False) for s, id in enumerate(order)]
        ledger = Ledger()
        ledger.enter(replace(played, game=game.key, scores=(score,) * count, entries=entries))
        beliefs |= {ledger.estimate(game.key, id) for id in order}
    assert [belief.skill for belief in beliefs] == [0]


async def test_a_rating_is_provisional_until_enough_games_are_in(club):
    tables = [await club.play(*FOUR, after=7 * DAY) for _ in range(PROVISIONAL_GAMES)]
    marks = [(await club.changes(table))[ANN].is_provisional for table in tables]
    assert marks == [True] * (PROVISIONAL_GAMES - 1) + [False]


async def test_twenty_wins_over_computers_raise_only_the_practice_record(club):
    rated = await club.play(*FOUR)
    before = await club.page(contest=Contest.RATINGS)
    lobby = await club.start(ANN)
    assert (await club.tables.get(lobby)).table.unrated is Unrated.COMPUTERS

    for _ in range(20):
        table = await club.play(ANN)

    assert await club.page(contest=Contest.RATINGS) == before
    assert await club.changes(table) == {} != await club.changes(rated)
    (line,) = (await club.page(contest=Contest.PRACTICE)).lines
    assert (line.user_ids, line.standing.games, line.standing.wins) == ((ANN,), 20, 20)


async def test_a_casual_game_is_on_record_and_on_no_board(club):
    table = await club.play(*FOUR, casual=True)
    assert (await club.result(table)).kind is Kind.CASUAL
    assert await club.figures() == ([], [], [])


async def game_that_ann_leaves(club, *, leader, deals=2, why=Topic.LEFT):
    table = await club.start(*FOUR, length=8)
    await club.tables.do(table, play_deals, deals, until=won_by(leader))
    await club.tables.do(table, seats.vacate, ANN, why)
    return table


async def test_a_leaver_loses_even_if_the_stand_in_wins(club):
    table = await game_that_ann_leaves(club, leader=0)
    await club.tables.do(table, play_deals, until=won_by(0))

    gains = await club.gains(table)
    assert gains[ANN] < 0 < min(gains[CY], gains[BOB])
    assert not (await club.result(table)).entry(ANN).has_won


@pytest.mark.parametrize(("leader", "loses"), [(0, False), (1, True)])
async def test_a_leavers_partner_loses_only_if_their_side_was_behind(club, leader, loses):
    table = await game_that_ann_leaves(club, leader=leader, deals=1)
    await club.tables.do(table, play_deals, until=won_by(1))

    gain = (await club.gains(table))[CY]
    assert gain < 0 if loses else gain == 0


async def test_a_substitute_risks_nothing(club):
    table = await game_that_ann_leaves(club, leader=1)
    await club.tables.do(table, seats.take_seat, person(ED))
    await club.tables.do(table, play_deals, until=won_by(1))

    assert set(await club.ratings()) == set(await club.changes(table)) == set(FOUR)


@pytest.mark.parametrize("ending", ["abandoned", "ended", "deserted"])
async def test_a_leaver_does_not_escape_when_the_game_is_given_up(club, ending):
    table = await game_that_ann_leaves(club, leader=1)
    if ending == "ended":
        await club.tables.do(table, endings.close, Status.ENDED)
    for other in (BOB, CY, DI):
        if ending == "abandoned":
            await club.tables.do(table, agreements.vote_to_abandon, other, agrees=True)
        elif ending == "deserted":
            await club.tables.do(table, seats.vacate, other)

    gains = await club.gains(table)
    assert set(gains) == (set(FOUR) if ending == "deserted" else {ANN})
    assert max(gains.values()) < 0


async def test_a_game_that_all_agree_to_abandon_counts_for_nobody(club):
    table = await club.start(*FOUR)
    await club.tables.do(table, play_deals, 2)
    for player in FOUR:
        await club.tables.do(table, agreements.vote_to_abandon, player, agrees=True)

    assert not (await club.result(table)).is_finished
    assert await club.figures() == ([], [], [])


@pytest.mark.parametrize(("deals_away", "role"), [(1, Role.PLAYED), (5, Role.LEFT)])
async def test_coming_back_undoes_only_a_short_absence(club, deals_away, role):
    table = await game_that_ann_leaves(club, leader=0)
    await club.tables.do(table, play_deals, deals_away, until=won_by(0))
    await club.tables.do(table, seats.take_seat, person(ANN))
    await club.tables.do(table, play_deals, until=won_by(0))

    assert (await club.result(table)).entry(ANN).role is role
    assert ((await club.gains(table))[ANN] > 0) == (role is Role.PLAYED)


async def test_one_who_keeps_timing_out_is_last_and_the_others_move_up(club):
    def time_out(change):
        change.table.player(ANN).timeouts = 4

    table = await club.start(*FOUR, game="anarchy")
    await club.tables.do(table, time_out)
    await club.tables.do(table, play_deals, until=won_by(0))

    result, gains = await club.result(table), await club.gains(table)
    assert result.entry(ANN).place == 4
    assert min(entry.place for entry in result.entries) == 1
    assert gains[ANN] == min(gains.values()) < 0


async def test_one_whom_a_moderator_replaces_is_not_rated(club):
    table = await game_that_ann_leaves(club, leader=0, why=Topic.REMOVED)
    await club.tables.do(table, play_deals, until=won_by(1))
    assert (await club.gains(table)).keys() == {BOB, CY, DI}


async def test_the_quicker_a_concession_the_less_it_earns_and_it_always_costs_in_full(club):
    weights = []
    for deals in (0, 1, 2, 5):
        club.clock.skip(7 * DAY)
        table = await game_that_ann_leaves(club, leader=1, deals=deals)
        await club.tables.do(table, play_deals)
        weights.append(await weight(club, table))
        assert await weight(club, table, ANN) == 1
    assert 0 == weights[0] < weights[1] < weights[2] < weights[3] == 1


async def test_a_long_sitting_counts_for_less_and_less_whoever_partners_whom(club):
    orders = [FOUR, (BOB, ANN, CY, DI)] * 4
    tables = [await club.play(*order, winner=n // 2 % 2) for n, order in enumerate(orders[:7])]
    assert [await weight(club, table) for table in tables] == [1, 1, 1, 1, 0.5, 0.25, 0.125]


async def test_a_win_a_day_over_the_same_friends_counts_for_less_and_less(club):
    tables = [await club.play(*FOUR, after=23 * HOUR) for _ in range(6)]
    assert [await weight(club, table) for table in tables] == [1, 1, 1, 0.5, 0.25, 0.125]


async def test_a_weekly_foursome_loses_nothing(club):
    for _week in range(3):
        club.clock.skip(6.5 * DAY)
        for _game in range(3):
            assert await weight(club, await club.play(*FOUR)) == 1


async def test_games_seated_by_the_bot_lose_nothing_and_cost_later_games_nothing(club):
    for _ in range(6):
        assert await weight(club, await club.play(*FOUR, origin=LEAGUE)) == 1
    assert await weight(club, await club.play(*FOUR)) == 1
