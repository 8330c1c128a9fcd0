"""`/leaderboard`, `/profile` and `/history`."""

import re

from bot.features.standings import privacy
from bot.present.unmarked import unmarked
from bot.values.clock import DAY
from engine.history import History
from engine.record import read_record
from sandbox import Permission
from tests.e2e.played import play, set_up


def text(message):
    return unmarked(message.content)


async def ask_about(club, asker, command, member):
    return await (await asker.command(club.channel, command, member=member)).finished()


async def test_a_game_played_by_clicks_shows_its_rating_changes_and_fills_the_board(club):
    result = await (await club.table(target=2)).finish()
    changes = dict(re.findall(r"(\w+) (\d+)\?\s\([+−]\d+\)", result.content))

    board = await club.command(club.ann, "leaderboard")

    assert changes.keys() == {"Ann", "Bob", "Cat", "Dan"}
    assert dict(re.findall(r"\d\. (\w+) (\d+)\? · won [01] of 1 game", text(board))) == changes
    assert "To qualify for the podium" in board.content
    assert not board.ephemeral


async def test_a_new_server_has_an_empty_board_and_then_its_practice_record(club):
    empty = await club.command(club.ann, "leaderboard")
    assert "No rated game is on this board yet" in empty.content
    assert "No game with computer" in text(await club.select(club.ann, empty, "practice *"))
    assert "No finished game here" in text(await club.command(club.ann, "profile"))
    assert "No such game has ended" in text(await club.command(club.ann, "history"))

    await play(club, club.ann)
    await play(club, club.ann, game="squint", winner=1)

    board = text(await club.command(club.ann, "leaderboard"))
    assert "Practice record · All games" in board
    assert "1. Ann · won 1 of 2 games" in board


async def test_pages_turn_in_a_private_copy_and_always_show_the_askers_place(club):
    crowd = [club.sandbox.add_member(f"Guest{n}", club.guild) for n in range(12)]
    for at in (0, 4, 8):
        await play(club, *crowd[at : at + 4])
    for _ in range(2):
        await play(club, *club.four)

    board = await club.command(club.bob, "leaderboard")
    assert re.search(r"📍 15\. Bob \d+\? · won 0 of 2 games", text(board))

    second = await club.click(club.dan, board, "▶")
    assert second.ephemeral
    assert "15. Dan" in text(second)
    assert "📍 Dan: place 15" in text(second)
    assert "1. Ann" in text(board)
    assert await club.click(club.dan, second, "◀") is second
    assert "📍 Dan: place 15" in text(await club.click(club.dan, second, "My place"))


async def test_any_game_any_season_and_pairs_can_be_asked_for(club):
    await play(club, *club.four)
    await play(club, *club.four)
    await club.skip(40 * DAY)
    await play(club, *club.four, game="anarchy", winner=1)

    async def board(**options):
        return text(await club.command(club.ann, "leaderboard", **options))

    suggested = await club.ann.autocomplete(club.channel, "leaderboard", "season", "")
    assert list(suggested) == ["All time", "Season 2", "Season 1"]
    assert "1. Bob" in await board()
    for typed in (suggested["Season 1"], " season  1", "1"):
        assert re.search(r"Season 1 · ended .*\n1\. Ann", await board(season=typed))
    assert re.search(r"Ann \d+\? · won 2 of 3", await board(season="all time"))
    assert "1. Ann & Cat · won 2 of 2 games" in await board(board="pairs")
    assert "no season “Spring”" in await board(season="Spring")
    assert "not played in fixed pairs" in await board(game="squint", board="pairs")
    shown = await club.command(club.ann, "leaderboard", game="euchre", season="2")
    assert "No rated game" in text(shown)
    assert "1. Ann" in text(await club.select(club.ann, shown, "Season 1", menu="Another season"))


async def test_a_profile_has_titles_form_partners_rivals_and_each_games_statistics(club):
    await set_up(club, minimum_games=2, minimum_opponents=2)
    for winner in (0, 1, 0):
        await play(club, *club.four, winner=winner)
    await club.skip(31 * DAY)
    for game in ("anarchy", "minimisere", "squint"):
        await play(club, *club.four, game=game)

    profile = await ask_about(club, club.dan, "profile", club.ann)

    for expected in (
        "🥇 Season 1 · Euchre",
        r"Euchre \d+\? · won 2 of 3 games",
        "Euchre, over 12 deals",
        r"Rating: 1000 [▁-█]{5} \d+",
        "Form: ✅❌✅",
        r"Calls made: \d+ of \d+",
        "Best partners\nCat · won 2 of 3 games",
        "Head to head\n2–1 against Dan\n2–1 against Bob",
        "Squint unrated\nIn practice: won 1 of 1 game",
    ):
        assert re.search(expected, text(profile))
    for game, expected in (
        ("anarchy", ": bid "),
        ("minimisere", "five made"),
        ("squint", "over 5"),
    ):
        assert expected in text(await club.select(club.dan, profile, game))


async def test_history_replays_for_all_and_gives_records_only_to_those_who_played(club):
    tables = [await play(club, *club.four) for _ in range(9)]
    live = await club.table()

    listing = await club.command(club.eve, "history")
    assert text(listing).count("Ann & Cat won") == 8
    await club.click(club.eve, listing, "Older")
    watched = await club.select(club.eve, listing, str(tables[0]))
    assert [button.label for button in watched.buttons] == ["Replay"]
    assert "Trick 5" in text(await club.click(club.eve, watched, "Replay"))

    own = await club.command(club.bob, "history", table=tables[0])
    assert re.search(r"Bob: 1000 → \d+", text(own))
    sent = await club.click(club.bob, own, "Deal records")
    played = [History.of(*read_record(line)) for line in sent.attachments[0].data.splitlines()]
    assert sent.ephemeral
    assert f"Ann & Cat: {sum(history.deal.scores[0] for history in played)}" in text(own)
    assert "no result" in text(await club.command(club.bob, "history", table=live.id))


async def test_history_keeps_a_closed_channels_games_to_their_players_and_the_moderators(club):
    table = await play(club, club.bob, club.cat, club.dan, club.fay)
    elsewhere = club.sandbox.add_channel(club.guild, "general")
    opened_before = await club.command(club.eve, "history", elsewhere, table=table)
    for member in (club.ann, club.bob, club.eve):
        club.sandbox.revoke(club.channel, Permission.VIEW_CHANNEL, who=member)

    listing = await club.command(club.eve, "history", elsewhere)
    asked = await club.command(club.eve, "history", elsewhere, table=table)
    replayed = await club.click(club.eve, opened_before, "Replay")

    assert "1 game is left out" in listing.content
    for answer in (listing, asked, replayed):
        assert "a channel that you cannot see" in answer.content
        assert "Bob" not in answer.all_text
    for member in (club.ann, club.bob, club.gus):
        listing = await club.command(member, "history", elsewhere)
        opened = await club.select(member, listing, str(table))
        assert "Trick 5" in text(await club.click(member, opened, "Replay"))


async def test_another_server_sees_nothing_of_this_one(club):
    table = await play(club, *club.four)
    guild = club.sandbox.add_guild("Elsewhere")
    channel = club.sandbox.add_channel(guild, "general")
    club.sandbox.join(guild, club.ann)

    for name, options in (("leaderboard", {}), ("history", {}), ("history", {"table": table})):
        assert "Bob" not in (await club.command(club.ann, name, channel, **options)).all_text
    assert "No finished game" in text(await club.command(club.ann, "profile", channel))


async def test_one_who_hides_is_shown_only_to_themselves(club):
    await play(club, *club.four)
    await privacy.set_hidden(club.database, club.cat.id, club.clock.now(), is_hidden=True)

    for name in ("leaderboard", "profile"):
        assert "Cat" not in text(await club.command(club.ann, name))
        assert (await club.command(club.cat, name)).ephemeral
    for name in ("profile", "history"):
        assert "private" in text(await ask_about(club, club.ann, name, club.cat))


async def test_names_stay_text(club):
    rogue = club.sandbox.add_member("**@everyone_`", club.guild)
    await play(club, rogue, *club.four[:3])

    for name in ("leaderboard", "profile", "history"):
        message = await club.command(rogue, name)
        assert "\\*\\*@\u200beveryone\\_\\`" in message.content
        assert not message.notified
