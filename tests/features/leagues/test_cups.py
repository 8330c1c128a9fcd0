"""Cups, as entrants and organisers meet them."""

import pytest

from bot.features.leagues import privacy
from bot.features.leagues.bracket import bracket_of, champion
from bot.features.standings.sql import standings
from bot.features.standings.values.seasons import ALL_TIME
from bot.features.standings.values.standings import Standing, StandingKey
from bot.store import restrictions
from bot.values.clock import DAY, MINUTE
from engine.games import GAMES
from tests.features.leagues.test_dropping_out import drop_out, seated
from tests.features.leagues.test_leagues import (
    UNHURRIED,
    call_time,
    create,
    manage,
    posts,
    shaken,
    stored,
    tables,
)


async def rate(club, people):
    """Give members ratings at Euchre for two, the first the best, and all above a newcomer's."""
    table = await club.table("euchre", club.members[-2:], players=2)
    await club.command(club.ann, "moderate end", table=table.id, reason="Opens the boards")
    rows = [
        (StandingKey(ALL_TIME, "ratings euchre-2", member.id), Standing(points=100 - at))
        for at, member in enumerate(people)
    ]
    async with club.database.transaction() as tx:
        edition = await tx.value("SELECT edition FROM seasons WHERE number = ?", ALL_TIME)
        standings.save(tx, club.guild.id, edition, rows)


async def cup(club, people, game="euchre", **options):
    sheet = await create(club, people, game, kind="cup", **{**UNHURRIED, **options})
    await manage(club, "Start now")
    return sheet


async def singles(club, people, **options):
    await rate(club, people)
    return await cup(club, people, players=2, **options)


async def seeded(club):
    league = await stored(club)
    return [league.entrants[number].name for (number,) in league.draw]


@pytest.mark.both_databases
async def test_a_cup_of_seven_is_seeded_by_rating_and_played_to_its_end(club):
    await rate(club, club.members[::-1])
    sheet = await create(club, club.members, kind="Cup: knock-out", players=2, **UNHURRIED)
    assert all(part in sheet.content for part in ("first to 10", "**A tie**", "**Absence.**"))

    await manage(club, "Start now")

    draw = posts(club, "Cup 1: Quarter-finals")[0].content
    assert "(1) **Gus**: bye\nTable 2: (4) Dan against (5) Cat\n" in draw
    assert "(1) Gus against ?" in draw
    for _ in range(3):
        await shaken(club)
        await call_time(club)
        await club.skip(MINUTE)
    league = await stored(club)
    winner = league.entrants[champion(bracket_of(league)).unit[0]]
    assert [len(round.fixtures) for round in league.rounds] == [3, 2, 1]
    assert len(posts(club, f"{winner.name} wins Cup 1!")) == 1
    assert (await privacy.export(club.database, winner.user_id))["leagues"][0]["place"] == 1


async def test_a_hidden_member_is_seeded_as_a_newcomer_and_is_named_only_at_their_table(club):
    await rate(club, club.four)
    async with club.database.transaction() as tx:
        restrictions.set_hidden(tx, club.ann.id, True)

    await cup(club, club.four, players=2)

    assert await seeded(club) == ["Bob", "Cat", "Dan", "Ann"]
    assert "(1) Bob against (4) Ann" in posts(club, "Cup 1: Semi-finals")[0].content
    await call_time(club)
    shown = (await club.command(club.eve, "league show")).content
    assert ["(4) A member" in shown.replace("*", ""), "Ann" in shown] == [True, False]


async def test_a_round_is_named_once_above_its_tables(club):
    await cup(club, club.four, players=2)

    assert posts(club, "Cup 1: Semi-finals")[0].content.count("Semi-finals") == 1


async def test_a_forgotten_member_leaves_no_name_and_their_opponent_goes_through(club):
    await singles(club, club.members[:3])
    async with club.database.transaction() as tx:
        await privacy.forget(tx, club.ann.id)

    await call_time(club)
    await club.skip(MINUTE)

    assert "(1) A member: absent" in posts(club, "wins Cup 1!")[0].content
    assert len((await stored(club)).rounds[1].fixtures) == 0


async def test_whoever_leaves_is_out_unless_they_come_back_in_time(club):
    sheet = await singles(club, club.four)
    question, answer = await drop_out(club, club.ann, sheet)
    assert "You are out if" in question
    assert "**Join** gives it back" in answer
    await drop_out(club, club.bob, sheet)
    await club.click(club.bob, sheet, "Join")
    assert "Bob" in await seated(club)

    await call_time(club)

    assert "(1) Ann: absent · (4) **Dan**" in posts(club, "after round 1")[0].content
    assert "You are out of that cup" in (await club.click(club.ann, sheet, "Join")).content
    assert "draw for that cup has been" in (await club.click(club.eve, sheet, "Join")).content
    assert "Until your side is out" in (await drop_out(club, club.dan, sheet))[1]
    assert "still in the cup" in (await club.click(club.dan, sheet, "Join")).content
    await club.skip(MINUTE)
    assert "Dan" in await seated(club)


async def test_a_cup_that_all_have_left_has_no_winner(club):
    sheet = await singles(club, club.four)

    for member in club.four:
        await drop_out(club, member, sheet)
    await club.skip(MINUTE)

    assert posts(club, "is over, with no winner")


async def test_whoever_avoids_their_opponent_is_not_seated(club):
    await club.command(club.ann, "avoid", member=club.dan)

    await singles(club, club.four)

    assert await seated(club) == {"Bob", "Cat"}
    assert "(1) Ann: absent · (4) **Dan**: bye" in posts(club, "Semi-finals")[0].content


async def test_pairs_stay_together_and_a_computer_plays_for_a_missing_partner(club):
    sheet = await create(club, club.members[:3], kind="cup", **UNHURRIED)
    assert "fixed pairs" in sheet.content
    assert "at least 4" in (await manage(club, "Start now")).content
    for member in club.members[3:]:
        await club.click(member, sheet, "Join")
    await manage(club, "Start now")
    assert sorted((await stored(club)).draw) == [(0, 1), (2, 3), (4, 5), (6, None)]

    for member in (club.ann, club.cat, club.eve, club.gus):
        await drop_out(club, member, sheet)
    await call_time(club)
    await club.skip(MINUTE)

    (final,) = await tables(club)
    assert {player.name for player in final.players} < {"Bob", "Dan", "Fay"}
    assert sorted(player.seat % 2 for player in final.players) == [0, 1]
    assert "Gus & 🤖: absent" in posts(club, "after round 1")[0].content


@pytest.mark.parametrize("game", [key for key in GAMES if key != "euchre"])
async def test_at_a_larger_table_the_best_two_go_through(club, game):
    sheet = await cup(club, club.members, game)
    assert "the best 2 of each table" in sheet.content
    assert sorted(len(table.players) for table in await tables(club)) == [3, 4]

    await call_time(club)
    await club.skip(MINUTE)
    assert [len(table.players) for table in await tables(club)] == [4]
    await call_time(club)

    assert posts(club, "wins Cup 1!")


async def test_a_slow_cup_plays_its_deals_side_by_side_and_waits_for_a_holiday(club):
    await cup(club, club.members[:2], players=2, pace="daily")
    for member in club.members[:2]:
        await club.command(member, "holiday", days=10)

    await club.skip(9 * DAY)

    (table,) = await tables(club)
    assert (table.plan.at_once, table.is_open) == (4, True)


async def test_options_that_a_cup_does_not_have_are_refused(club):
    for options, cause in (
        ({"rounds": 3}, "Leave `rounds` and `leftovers` out"),
        ({"leftovers": "byes"}, "Leave `rounds` and `leftovers` out"),
        ({"partners": "changing"}, "pairs stay together"),
    ):
        refused = await club.command(
            club.bob, "league create", game="euchre", kind="cup", **options
        )
        assert cause in refused.content
