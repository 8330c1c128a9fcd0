"""Timeouts, leavers and substitutes, and what the result says of them."""

import pytest

from bot.features.standings.sql import results
from bot.features.standings.values.results import Role
from bot.tables import agreements, lobby, opening, pauses, rooms, seats
from bot.values.clock import DAY, MINUTE
from bot.values.news import Topic
from bot.values.refusals import TableRefusal
from bot.values.table import PauseCause, Status
from engine.games import GAMES
from tests.tables.parlour import (
    ANN,
    BOB,
    CAT,
    CHANNEL,
    DAN,
    EVE,
    FAY,
    FOUR,
    SERVER,
    all_at,
    refused,
)


async def time_out(table, person):
    """Let the others play until somebody is awaited, and let that one's time run out."""
    while others := [other for other in await table.awaited() if other != person]:
        await table.move(person=others[0])
    await table.parlour.skip_to(await table.deadline(person))


async def test_a_computer_makes_only_the_move_that_was_late(parlour):
    table = await parlour.table()
    eldest = await table.first()

    await time_out(table, eldest)

    assert len(await table.moves()) == 1
    assert (await table.topics())[-1] is Topic.TIMED_OUT
    assert not (await table.player(eldest)).is_away


async def test_the_second_timeout_in_a_row_costs_the_seat(parlour):
    table = await parlour.table()
    await time_out(table, ANN)
    await time_out(table, ANN)

    assert (await table.topics())[-1] is Topic.STOOD_IN
    assert (await table.hand(ANN)).view is None


async def test_a_move_in_between_forgives_a_timeout(parlour):
    table = await parlour.table()
    await time_out(table, ANN)
    while await table.move() != ANN:
        pass
    await time_out(table, ANN)

    ann = await table.player(ANN)
    assert (ann.timeouts, ann.is_away) == (2, False)


async def test_a_timeout_in_a_sealed_step_chooses_for_the_late_alone(parlour):
    table = await parlour.table("anarchy", players=4)
    await time_out(table, ANN)

    assert len(await table.moves()) == 4
    assert [(await table.player(person)).timeouts for person in FOUR] == [1, 0, 0, 0]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("pace", ["live", "daily"])
async def test_a_table_at_which_nobody_ever_moves_ends(parlour, game, pace):
    table = await parlour.table(game, all_at(game), pace=pace)
    for _ in range(12):
        await parlour.skip(DAY)
    assert (await table.table()).status is Status.DESERTED


async def test_a_substitute_must_have_seen_no_hand(parlour):
    table = await parlour.table()
    await table.do(seats.vacate, ANN.id)
    await table.do(seats.take_seat, EVE)
    with refused(TableRefusal.SEAT_WAS_TAKEN):
        await table.do(seats.take_seat, ANN)
    with refused(TableRefusal.NO_VACANT_SEAT):
        await table.do(seats.take_seat, FAY)

    await table.do(seats.vacate, BOB.id)

    with refused(TableRefusal.SAW_A_HAND):
        await table.do(seats.take_seat, ANN)
    assert (await table.hand(ANN)).view is None


async def test_a_player_gets_their_seat_back_when_its_substitute_has_gone(parlour):
    table = await parlour.table()
    await table.do(seats.vacate, ANN.id)
    await table.do(seats.take_seat, EVE)
    await table.do(seats.vacate, EVE.id)

    await table.do(seats.take_seat, ANN)

    hand = await table.hand(ANN)
    assert hand.scene.table.owner(hand.view.seat).id == ANN.id


async def test_a_rematch_takes_substitutes_as_the_first_game_did(parlour):
    table = await parlour.table(people=[ANN, BOB], options={"target": 1})
    await table.finish()
    for person in (ANN, BOB):
        again = await opening.rematch(parlour.tables, person, table.id)
    table.id = again.table.id
    await table.do(seats.vacate, BOB.id)

    await table.do(seats.take_seat, EVE)

    assert (await table.player(EVE)).is_substitute


async def test_the_last_to_object_cannot_block_an_abandonment_by_leaving(parlour):
    table = await parlour.table()
    for person in (ANN, BOB, CAT):
        await table.do(agreements.vote_to_abandon, person.id, agrees=True)
    await table.do(seats.vacate, DAN.id)
    assert (await table.table()).status is Status.ABANDONED


@pytest.mark.both_databases
async def test_the_result_records_timeouts_leavers_and_substitutes(parlour):
    table = await parlour.table("minimisere", players=4, length=4)
    await time_out(table, ANN)
    await table.do(seats.vacate, BOB.id)
    await table.do(seats.take_seat, EVE)
    table.people.append(EVE)

    await table.finish()

    result = await results.get(parlour.database, SERVER.id, table.id)
    roles = [result.entry(person.id).role for person in (ANN, BOB, CAT, EVE)]
    assert roles == [Role.PLAYED, Role.LEFT, Role.PLAYED, Role.SUBSTITUTE]
    assert result.entry(ANN.id).presence < result.entry(CAT.id).presence == 1


async def test_a_table_without_a_channel_lives_while_it_is_played_at(parlour):
    table = await parlour.table()
    await table.do(rooms.lose_room, CHANNEL)
    for _ in range(2):
        await parlour.skip(13 * DAY)
        await table.move()

    await parlour.skip(pauses.LONGEST[PauseCause.CUT_OFF])

    result = await results.get(parlour.database, SERVER.id, table.id)
    assert (await table.table()).status is Status.ENDED
    assert result.counting == []


async def test_a_member_can_sit_at_25_tables(parlour):
    for _ in range(lobby.MOST_TABLES_A_MEMBER):
        await parlour.lobby(people=[ANN])
    with refused(TableRefusal.TOO_MANY_TABLES):
        await parlour.lobby(people=[ANN])

    await parlour.skip(30 * MINUTE)
    await parlour.lobby(people=[ANN])
