"""A member's name is current, and tells them from a namesake, wherever it is shown."""

from bot.features.standings.sql import results
from bot.present.unmarked import unmarked
from bot.tables import endings, seats
from bot.values.table import Status
from tests.e2e.played import play, set_up
from tests.features.daily import test_daily as daily
from tests.features.leagues.test_leagues import create

workers = daily.workers


async def test_a_table_shows_a_new_name_from_the_next_interaction_and_plays_on(club):
    table = await club.table()
    club.bob.name = "Robert"

    await club.command(club.bob, "help")

    assert "Robert" in table.panel.content
    assert "Bob" not in table.panel.content
    await table.move()


async def test_the_boards_show_a_new_name_in_the_very_next_answer(club):
    await set_up(club, board_channel_id=club.channel.id)
    await play(club, *club.four)
    await club.command(club.bob, "help")
    await club.skip(60)
    (pinned,) = (m for m in club.ann.sees(club.channel) if m.content.startswith("### Ratings"))
    club.bob.name = "Robert"

    board = await club.command(club.bob, "leaderboard")

    for message in (board, pinned):
        assert "Robert" in message.content
        assert "Bob" not in message.content


async def test_no_name_is_stored_for_a_member_who_only_looks(club):
    await play(club, club.ann)
    await club.command(club.bob, "leaderboard")
    assert await results.names(club.database, club.guild.id, [club.bob.id]) == {}


async def test_a_league_follows_a_new_name_and_tells_namesakes_apart(club):
    sheet = await create(club, club.four)
    club.cat.name = "Ann"

    await club.command(club.cat, "help")

    assert "Ann (1), Bob, Ann (2), Dan" in unmarked(sheet.content)


async def test_the_daily_board_follows_a_new_name_and_tells_namesakes_apart(club, workers):
    await daily.turn_on(club)
    await daily.play(club, club.ann)
    await daily.play(club, club.bob)
    club.bob.name = "Ann"

    board = await club.command(club.bob, "daily")

    assert "Ann (1)" in board.content
    assert "Ann (2)" in board.content


async def test_namesakes_are_told_apart_in_the_lobby_at_the_table_and_on_the_board(club):
    club.bob.name = "Ann"
    lobby = await club.lobby()
    shown = [lobby.lobby.content]
    await play(club, *club.four)
    shown.append((await club.command(club.dan, "leaderboard")).content)
    shown.append((await club.table()).panel.content)

    for text in shown:
        assert "Ann (1)" in text
        assert "Ann (2)" in text


async def test_a_game_that_one_has_left_does_not_bring_an_old_name_back(club):
    await play(club, *club.four)
    table = await club.table()
    await club.tables.do(table.id, seats.vacate, club.bob.id)
    club.bob.name = "Robert"
    await club.command(club.bob, "help")

    await club.tables.do(table.id, endings.close, Status.ENDED)

    assert await results.names(club.database, club.guild.id, [club.bob.id]) == {
        club.bob.id: "Robert"
    }
