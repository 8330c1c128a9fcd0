"""Dropping out of a league, coming back and being removed: every answer is true."""

import pytest

from bot.tables import seats
from bot.values.clock import MINUTE
from tests.features.leagues.test_leagues import (
    UNHURRIED,
    call_time,
    create,
    manage,
    play_round,
    posts,
    stored,
    tables,
)


async def started(club, people, rounds=2, **options):
    sheet = await create(club, people, rounds=rounds, **UNHURRIED, **options)
    await manage(club, "Start now")
    return sheet


async def drop_out(club, member, sheet):
    """Return the question and the answer."""
    asked = await club.click(member, sheet, "Drop out")
    question = asked.content
    return question, (await club.click(member, asked, "Yes, drop out")).content


async def take_a_seat(club, member):
    offers = (m for thread in club.channel.threads for m in thread.messages)
    offer = next(m for m in offers if "a computer takes the seat" in m.content and m.buttons)
    return await club.click(member, offer, "Take a seat")


async def at_each_table(club):
    by_id = {member.id: member for member in club.members}
    return [[by_id[player.id] for player in table.players] for table in await tables(club)]


async def seated(club):
    return {player.name for table in await tables(club) for player in table.present}


@pytest.mark.both_databases
@pytest.mark.parametrize("button", ["Join", "Take a seat"])
async def test_either_button_restores_seat_and_entry(club, button):
    sheet = await started(club, club.four)
    _, answer = await drop_out(club, club.cat, sheet)
    assert "**Join** gives it back" in answer

    if button == "Join":
        assert "You are at table 1" in (await club.click(club.cat, sheet, "Join")).content
    else:
        await take_a_seat(club, club.cat)

    assert "Cat" in await seated(club)
    assert "You are at table 1" in (await club.command(club.cat, "league show")).content
    await call_time(club)
    assert (await stored(club)).rounds[0].fixtures[0].forfeits == []
    await club.skip(MINUTE)
    assert "Cat" in await seated(club)


async def test_join_gives_the_seat_back_in_the_last_round_too(club):
    sheet = await started(club, club.four, rounds=1)
    await drop_out(club, club.cat, sheet)

    await club.click(club.cat, sheet, "Join")

    assert "Cat" in await seated(club)
    assert "too late to join" in (await club.click(club.eve, sheet, "Join")).content
    assert "signs you up" not in (await club.click(club.eve, sheet, "Drop out")).content


async def test_whoever_finds_their_seat_taken_is_told_so_and_plays_the_next_round(club):
    sheet = await started(club, club.four)
    await drop_out(club, club.cat, sheet)
    await take_a_seat(club, club.eve)

    answer = (await club.click(club.cat, sheet, "Join")).content

    assert "This round earns you nothing. You are in, and will be seated for round 2." in answer
    await call_time(club)
    await club.skip(MINUTE)
    assert await seated(club) == {"Ann", "Bob", "Cat", "Dan"}


@pytest.mark.parametrize("rounds", [1, 2])
async def test_a_finished_game_stands_and_join_is_promised_only_if_it_works(club, rounds):
    sheet = await started(club, club.four, rounds, players=2, deals=2)
    done, _ = await at_each_table(club)
    await play_round(club, done)

    question, answer = await drop_out(club, done[0], sheet)

    assert "Your result in this round stands" in question
    assert "Your result in this round stands" in answer
    assert ("**Join** brings you back" in answer) == (rounds == 2)
    assert (await stored(club)).entrant(done[0].id).has_dropped_out
    back = (await club.click(done[0], sheet, "Join")).content
    assert ("seated for round 2" if rounds == 2 else "too late to join") in back
    assert not any(each.forfeits for each in (await stored(club)).rounds[0].fixtures)


async def test_a_rival_cannot_take_a_vacated_seat(club):
    sheet = await started(club, club.four, players=2)
    (leaver, _), (rival, _) = await at_each_table(club)
    await drop_out(club, leaver, sheet)

    assert "cannot take over" in (await take_a_seat(club, rival)).content
    assert "table 1" not in (await club.command(rival, "games")).content
    assert "table 1" in (await club.command(club.eve, "games")).content
    options = {"table": 1, "player": leaver, "substitute": rival}
    assert (
        "cannot take over" in (await club.command(club.ann, "moderate replace", **options)).content
    )


async def test_a_league_that_all_have_left_has_no_winner(club):
    sheet = await started(club, club.four)

    said = [await drop_out(club, member, sheet) for member in club.four]
    await club.skip(MINUTE)

    assert "Your game ends" in said[-1][0]
    assert "Too few players are left" in said[-1][1]
    assert posts(club, "is over, with no winner")
    assert not posts(club, "first place")
    assert "0 points" not in (await club.command(club.eve, "league show")).content


@pytest.mark.parametrize(("actor", "who"), [("bob", "The organiser"), ("ann", "A moderator")])
async def test_removing_an_entrant_asks_and_says_who(club, actor, who):
    await started(club, club.four)
    actor = getattr(club, actor)

    asked = await club.select(actor, await club.command(actor, "league manage"), club.cat)

    assert "Take Cat off League 1?" in asked.content
    assert "Cat" in await seated(club)
    assert "You took Cat off" in (await club.click(actor, asked, "Yes, remove")).content
    assert any(f"{who} took Cat off" in m.content for m in club.channel.threads[0].messages)
    assert "You were taken off" in (await take_a_seat(club, club.cat)).content


async def test_one_who_is_removed_while_away_cannot_take_the_seat_again(club):
    await started(club, club.four)
    await club.tables.do(1, seats.vacate, club.cat.id)
    await club.settle()
    assert "A computer has your seat" in (await club.command(club.cat, "league show")).content

    asked = await club.select(club.bob, await club.command(club.bob, "league manage"), club.cat)
    await club.click(club.bob, asked, "Yes, remove")

    assert "You were taken off" in (await take_a_seat(club, club.cat)).content
