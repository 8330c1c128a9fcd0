"""The lobby, the result, the history and the board give one account of a game."""

import re

from bot.features.standings import privacy
from bot.tables import agreements, seats
from bot.values.member import Person
from sandbox import Permission
from tests.e2e.played import play
from tests.features.standings.steps import board, figures, text
from tests.features.standings.without_discord.club import play_deals, won_by


async def begin(club):
    """Return a game after one deal, and its players by seat."""
    table = await club.table(length=4)
    await club.tables.do(table.id, play_deals, 1, until=won_by(0))
    players = sorted((await table.state()).table.players, key=lambda player: player.seat)
    by_id = {member.id: member for member in club.four}
    return table, [by_id[player.id] for player in players]


async def accounts(club, table):
    """Return the result, the line in the history, and the game's own page there."""
    await club.settle()
    (result,) = (m for m in table.room.messages if any(b.label == "Rematch" for b in m.buttons))
    listing = await club.command(club.gus, "history")
    return text(result), text(listing), text(await club.select(club.gus, listing, str(table.id)))


async def test_a_leaver_whose_side_wins_is_no_winner_anywhere(club):
    table, (leaver, left, partner, right) = await begin(club)
    await club.tables.do(table.id, play_deals, 2, until=won_by(0))
    await club.tables.do(table.id, seats.vacate, leaver.id)
    await club.tables.do(table.id, play_deals, until=won_by(0))

    result, listing, page = await accounts(club, table)

    for account in (result, listing, page):
        assert f"🤖 (for {leaver.name}) & {partner.name}" in account
        assert f"{left.name} and {right.name} win by forfeit." in account
    for account in (result, page):
        assert f"{leaver.name} left or kept timing out, and counts as last." in account
    wins = dict(re.findall(r"(\w+) \d+\? · won (\d)", await board(club)))
    assert wins == {leaver.name: "0", left.name: "1", partner.name: "1", right.name: "1"}
    points = await figures(club, board="points")
    assert points[leaver.name] == 0 < points[partner.name]


async def test_a_substitute_is_named_as_the_winner_when_the_others_resign(club):
    table, (leaver, left, partner, right) = await begin(club)
    await club.tables.do(table.id, seats.vacate, leaver.id)
    await club.tables.do(table.id, seats.take_seat, Person(club.eve.id, "Eve"))
    for member in (right, left):
        await club.tables.do(table.id, agreements.vote_to_resign, member.id, agrees=True)

    for account in await accounts(club, table):
        assert f"Eve & {partner.name}" in account
        assert f"{' and '.join(sorted([left.name, right.name]))} resigned." in account
        assert "forfeit" not in account


async def test_a_substitute_who_went_again_is_not_said_to_have_resigned(club):
    table, (leaver, _, partner, _) = await begin(club)
    await club.tables.do(table.id, seats.vacate, leaver.id)
    await club.tables.do(table.id, seats.take_seat, Person(club.eve.id, "Eve"))
    await club.tables.do(table.id, seats.vacate, club.eve.id)
    await club.tables.do(table.id, agreements.vote_to_resign, partner.id, agrees=True)

    for account in await accounts(club, table):
        assert re.search(rf"(\n|! ){partner.name} resigned\.", account)


async def test_the_fifth_game_of_a_sitting_says_that_it_counts_for_less(club):
    for game in range(3):
        await play(club, *club.four, winner=game % 2)
    fourth = await club.lobby(length=4)
    assert "Rated." in fourth.lobby.content
    await club.click(club.ann, fourth.lobby, "Cancel")
    await play(club, *club.four, winner=1)

    table = await club.lobby(length=4)
    assert "Rated, but it counts for less" in table.lobby.content
    await club.begin(table)
    assert "Rated, but it counts for less" in table.text
    await club.tables.do(table.id, play_deals)

    result, *_ = await accounts(club, table)
    assert "This game counts for less (50/100)" in result
    assert "6 more games.\nSome games counted for less: 5 played, 4 counted." in await board(club)


async def test_a_result_does_not_show_the_rating_of_one_who_hides(club):
    await privacy.set_hidden(club.database, club.cat.id, club.clock.now(), is_hidden=True)
    table, _ = await begin(club)
    await club.tables.do(table.id, play_deals)

    result, *_ = await accounts(club, table)

    assert set(re.findall(r"(\w+) \d+\?", result)) == {"Ann", "Bob", "Dan"}


async def test_a_profile_says_that_a_game_was_never_played(club):
    await play(club, *club.four)

    profile = await club.command(club.ann, "profile", game="squint")

    assert "No finished game of Squint here yet" in text(profile)
    assert "Euchre, over" not in text(profile)
    assert "Euchre, over" in text(await club.select(club.ann, profile, "euchre"))


async def test_all_time_can_be_exported_by_its_name(club):
    await play(club, *club.four)
    suggested = await club.ann.autocomplete(club.channel, "moderate export", "season", "")

    for typed in ("All time", suggested["All time"]):
        asked = await club.ann.command(club.channel, "moderate export", season=typed)
        assert b"Ann" in (await asked.finished()).attachments[0].data


async def test_games_in_hidden_channels_take_no_room_in_the_history(club):
    public, secret = club.channel, club.sandbox.add_channel(club.guild, "secret")
    club.sandbox.revoke(secret, Permission.VIEW_CHANNEL, who=club.eve)
    for game in range(13):
        club.channel = secret if game in (0, 7, 8, 12) else public
        await play(club, *club.four)
    club.channel = public

    listing = await club.command(club.eve, "history")
    assert text(listing).count("Ann & Cat won") == 8
    assert "3 games are left out" in text(listing)
    await club.click(club.eve, listing, "Older")
    assert text(listing).count("Ann & Cat won") == 1
    assert "1 game is left out" in text(listing)
