"""The kinds of board, and the choice of the one that decides the title."""

import csv
import re
from collections import Counter

import pytest

from bot.features.leagues.values import LEAGUE
from bot.features.standings.game_stats import side_boards_of
from bot.features.standings.messages.boards import CONTEST_NAMES
from bot.features.standings.values.contests import Contest
from bot.store import past_nights
from bot.values.clock import DAY, MINUTE
from bot.values.table import Origin
from bot.values.variants import VARIANTS
from tests.e2e.played import play
from tests.features.standings.steps import board, end_season, figures, result, text, with_champion

NIGHT = Origin(LEAGUE, 999, "Thursday")


def test_every_board_has_a_name_and_a_game():
    named_by_games = {name for game in VARIANTS for name in side_boards_of(game)}
    assert named_by_games <= set(Contest) == CONTEST_NAMES.keys()
    assert all(contest.games for contest in Contest)


async def test_one_menu_chooses_the_kind_of_board_and_another_the_game(club):
    await play(club, *club.four, club.eve, game="squint")
    shown = await club.command(club.ann, "leaderboard")

    own = await club.select(club.ann, shown, "Points scored", menu="Another board")
    assert "Points scored · Squint" in text(own)
    await club.select(club.ann, own, "Anarchy", menu="Another game")
    assert "Points scored · Anarchy" in text(own)
    await club.select(club.ann, own, "Ratings", menu="Another board")
    assert "Ratings · Anarchy" in text(own)
    await club.select(club.ann, own, "Loners made", menu="Another board")
    assert "Loners made · Euchre" in text(own)
    assert "Squint has no such board" in await board(club, board="loners", game="squint")


@pytest.mark.both_databases
async def test_points_and_side_boards_add_up_rated_games_and_follow_a_void(club):
    tables = [await play(club, *club.four, winner=winner) for winner in (0, 1, 0)]
    await play(club, club.ann)

    async def check(counted):
        played = [await result(club, table) for table in counted]
        for name, amount in (
            ("points", lambda result, entry: result.scores[entry.seat]),
            ("euchres", lambda _, entry: entry.stats.get("euchres", 0)),
            ("loners", lambda _, entry: entry.stats.get("loners made", 0)),
        ):
            expected = Counter()
            for each in played:
                expected.update({club.four[e.seat].name: amount(each, e) for e in each.entries})
            assert +Counter(await figures(club, board=name)) == +expected

    await check(tables)
    assert await figures(club, board="euchres")
    await club.command(club.ann, "moderate void", table=tables[0])
    await club.settle()
    await check(tables[1:])


async def test_games_that_count_for_less_add_fewer_points(club):
    tables = [await play(club, *club.four, winner=n % 2) for n in range(5)]
    scores = [(await result(club, table)).scores[0] for table in tables]

    assert (await figures(club, board="points"))["Ann"] == sum(scores[:4]) + -(-scores[4] // 2)


async def test_a_night_is_attended_once_and_only_at_a_live_league(club):
    for _ in range(2):
        await play(club, *club.four, origin=NIGHT)
    await club.skip(DAY)
    await play(club, club.ann, club.eve, club.fay, club.gus, origin=NIGHT)
    await club.skip(DAY)
    await play(club, *club.four)
    await play(club, *club.four, origin=NIGHT, pace="daily")

    nights = await figures(club, board="nights")
    assert nights == {"Ann": 2} | dict.fromkeys(["Bob", "Cat", "Dan", "Eve", "Fay", "Gus"], 1)


@pytest.mark.both_databases
async def test_points_can_decide_the_title_which_follows_the_game_played_most(club):
    champions = await with_champion(club, title="points", prizes="A *ham*  for @everyone")
    await club.command(club.ann, "setup channel", purpose="board")
    await play(club, club.eve, club.fay, club.gus, club.ann, game="anarchy")
    for winner in (1, 1):
        await play(club, *club.four, winner=winner)
    await club.skip(MINUTE)
    prizes = "Prizes: A *ham* for @\u200beveryone"

    (pinned,) = (m for m in club.channel.messages if "Points scored · Euchre" in m.content)
    assert prizes in text(pinned)
    assert "Qualified for the podium" in await board(club, club.bob)
    assert "podium" not in await board(club, club.bob, board="ratings")
    points = await figures(club)
    podium = await end_season(club)
    await club.command(club.ann, "setup seasons", title="ratings", prizes="-")

    assert f"is over\n\nEuchre\n🥇 Bob · {points['Bob']} points\n🥇 Dan" in text(podium)
    assert "The title goes by Points scored · Euchre" in text(podium)
    assert prizes in text(podium)
    assert "All games" not in text(podium)
    assert champions() == {"Bob", "Dan"}
    final = text(await club.click(club.eve, podium, "Final standings"))
    for shown in (final, await board(club, season="1")):
        assert re.search(r"Points scored · Euchre\n.*\n1\. 🥇Bob", shown)
        assert prizes in shown
    assert "🥇" not in await board(club, season="1", board="ratings")
    assert "Prizes" not in await board(club, season="2")
    assert "🥇 Season 1 · Overall" in text(await club.command(club.bob, "profile"))


async def test_the_export_holds_every_board_and_begins_with_the_deciding_one(club):
    await with_champion(club, title="points")
    for _ in range(2):
        await play(club, *club.four, origin=NIGHT)
    await play(club, club.ann)
    await end_season(club)

    sent = await (await club.ann.command(club.channel, "moderate export", season="1")).finished()
    ratings, _, rows = (
        list(csv.DictReader(file.data.decode("utf-8-sig").splitlines()))
        for file in sent.attachments
    )

    assert {row["board"] for row in rows} >= {"points", "ratings", "pairs", "nights", "practice"}
    assert [(r["board"], r["name"], r["title"]) for r in rows if r["title"]] == [
        ("points", "Ann", "1"),
        ("points", "Cat", "1"),
    ]
    assert rows[0]["board"] == "points"
    assert [row["game"] for row in ratings if row["name"] == "Ann"] == ["all", "euchre"]
    assert ("Ann", "Cat") in {(row["name"], row["partner_name"]) for row in rows}


@pytest.mark.both_databases
async def test_an_upgrade_finds_the_club_nights_among_earlier_results(club):
    tables = [
        await play(club, *club.four, **how)
        for how in ({"origin": NIGHT}, {"origin": NIGHT, "pace": "daily"}, {})
    ]
    async with club.database.transaction() as tx:
        tx.write("UPDATE results SET is_club_night = FALSE")
        await past_nights.mark(tx)

    assert [(await result(club, table)).is_club_night for table in tables] == [True, False, False]
