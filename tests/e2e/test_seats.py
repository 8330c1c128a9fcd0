"""Leaving, coming back, taking over, pausing and abandoning."""

from bot.values.clock import DAY, HOUR, MINUTE
from tests.e2e.sights import cards_of, labels, moves_made, moves_on, pings


async def leave(club, table, member):
    more = await club.click(member, table.hand(member), "More")
    asked = await club.click(member, more, "Leave the table")
    warning = asked.content
    await club.click(member, asked, "Yes, leave")
    return warning


def notice(table, words):
    return next(message for message in reversed(table.room.messages) if words in message.content)


async def test_a_computer_plays_for_a_leaver_until_they_come_back(club):
    table = await club.table()
    (eldest,) = await table.awaited()

    assert "counts as a last place" in await leave(club, table, eldest)

    assert f"{eldest.name} left the table" in table.text
    assert len(await moves_made(table)) == 1
    assert "Your cards" not in table.hand(eldest).content
    await club.click(eldest, table.hand(eldest), "Take a seat")
    assert " ".join(await cards_of(table, eldest)) in table.hand(eldest).content
    assert "Take a seat" not in labels(table.panel)


async def test_another_member_finds_a_vacated_seat_and_takes_it_over(club):
    table = await club.table()
    await leave(club, table, club.bob)
    offer = table.hand(club.bob).snapshot()
    games = await club.command(club.eve, "games")
    assert "1 seat vacated" in games.content

    hand = await club.select(club.eve, games, "Euchre · table 1", menu="Take a seat")

    assert " ".join(await cards_of(table, club.eve)) in hand.content
    assert "Eve has taken over" in table.text
    assert "taken over your seat" in (await club.click(club.bob, offer, "Take a seat")).content
    assert "Your cards" not in (await club.click(club.bob, table.panel, "My hand")).content


async def test_a_table_ends_when_its_last_person_leaves(club):
    table = await club.table(people=[club.ann])

    assert "the game ends" in await leave(club, table, club.ann)

    assert "No people were left" in table.result.content
    assert "a computer takes the seat" not in table.text
    assert table.panels == []


async def test_a_game_is_abandoned_when_all_agree(club):
    table = await club.table()
    more = await club.click(club.ann, table.panel, "More")
    await club.click(club.ann, more, "Offer to abandon")
    offer = notice(table, "would like to abandon")
    assert "For abandoning the game: Ann" in table.hand(club.bob).content

    for member in (club.bob, club.bob, club.eve, club.cat):
        await club.click(member, offer, "Agree to abandon")
    assert table.result is None
    await club.click(club.dan, offer, "Agree to abandon")

    assert "agreed to abandon" in table.result.content
    assert all(moves_on(table.hand(member)) == [] for member in club.four)


async def test_the_end_of_a_pause_calls_the_player_whose_clock_it_is(club):
    table = await club.table()
    (eldest,) = await table.awaited()
    more = await club.click(club.ann, table.panel, "More")
    await club.click(club.ann, more, "Ask for a pause")
    for member in club.four[1:]:
        await club.click(member, notice(table, "asks for a pause"), "Agree to pause")
    await club.skip(3 * HOUR)
    assert "paused by agreement" in table.panel.content
    told = len(pings(club, eldest))

    await club.click(club.bob, await club.click(club.bob, table.panel, "More"), "End the pause")

    assert await moves_made(table) == []
    assert len(pings(club, eldest)) == told + 1
    assert "⏳ <t:" in table.hand(eldest).content


async def test_a_timeout_is_told_to_the_table_and_to_the_player(club):
    table = await club.table()
    (eldest,) = await table.awaited()

    await club.skip(2 * MINUTE)

    assert f"{eldest.name} ran out of time" in table.text
    assert "Next time it takes your seat" in table.hand(eldest).content


async def test_a_member_who_left_the_server_loses_the_seat_when_their_turn_comes(club):
    table = await club.table(pace="daily", target=10)
    (eldest,) = await table.awaited()
    gone = (await table.seated())[((await table.seated()).index(eldest) + 1) % 4]
    club.sandbox.leave(club.guild, gone)

    await table.move("pass")

    assert f"{gone.name} has left the server" in table.text
    assert len(await moves_made(table)) == 2


async def test_a_member_who_left_the_server_cannot_come_back_by_dm(club):
    table = await club.table(pace="daily", target=10)
    (eldest,) = await table.awaited()
    club.sandbox.join(club.sandbox.add_guild("Another club"), eldest)
    club.sandbox.leave(club.guild, eldest)

    await club.skip(0.75 * DAY)

    assert f"{eldest.name} has left the server" in table.text
    answer = await club.click(eldest, table.hand(eldest), "Take a seat")
    assert "no longer a member" in answer.content
