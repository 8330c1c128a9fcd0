"""Two- and three-handed Euchre have boards of their own."""

from bot.features.standings import history, profiles
from bot.features.standings.messages.boards import board_post
from bot.features.standings.messages.profiles import profile_post
from bot.features.standings.results import rating_changes
from bot.features.standings.sql import titles
from bot.values.clock import DAY, HOUR
from tests.features.standings.without_discord.club import ANN, BOB, CY, DI, FOUR


async def test_each_number_of_players_is_rated_apart(club):
    await club.play(ANN, BOB, players=2, length=4)
    await club.play(CY, ANN, BOB, players=3, winner=0)
    await club.play(*FOUR, winner=1)

    two, three, four = [await club.ratings(game=key) for key in ("euchre-2", "euchre-3", "euchre")]

    assert list(two) == [ANN, BOB]
    assert (next(iter(three)), len(three)) == (CY, 3)
    assert list(four)[:2] == [BOB, DI]
    assert four[ANN] == four[CY]
    page = await club.page(game="euchre-2")
    assert "Ratings · Euchre for 2" in board_post(page, {0: "All time"}).text


async def test_a_recount_gives_the_same_figures(club):
    await club.play(ANN, BOB, players=2, length=4)
    await club.play(ANN, BOB, CY, players=3)
    before = await club.figures()

    await club.recount()

    assert await club.figures() == before


async def test_a_podium_counts_only_opponents_met_at_its_own_size(club):
    await club.set(minimum_games=1, minimum_opponents=2)
    await club.play(*FOUR)
    await club.play(ANN, BOB, players=2, length=4)
    await club.play(ANN, CY, players=2, length=4)

    await club.end_season()

    won = await titles.of_season(club.database, club.id, 1)
    assert [title.user_id for title in won if title.game == "euchre-2"] == [ANN]


async def test_the_profile_tells_them_apart_and_the_history_of_euchre_has_all(club):
    tables = [await club.play(ANN, BOB, players=2, length=4), await club.play(*FOUR)]

    profile = await profiles.profile_of(club.database, club.id, ANN, asker=ANN, game="euchre-2")

    async def may_see(result, place):
        return True

    past = await history.page_of(
        club.database, club.id, may_see, asker=ANN, user_id=None, game="euchre", number=1
    )

    assert "**Euchre for 2, over 4 deals**" in profile_post(profile).text
    assert set(profile.careers) == {"euchre", "euchre-2"}
    assert {result.table_id for result in past.results} == set(tables)


async def test_wins_over_a_friend_add_up_across_tables_of_two_and_three(club):
    for _ in range(3):
        await club.play(ANN, BOB, players=2, length=4, after=DAY)
    with_bob = await club.play(CY, BOB, ANN, players=3, winner=2, after=DAY)
    with_others = await club.play(ANN, CY, DI, players=3, after=HOUR)
    before = await club.figures()

    changes = [await rating_changes(club.database, table) for table in (with_bob, with_others)]

    assert [change[ANN].weight for change in changes] == [0.5, 1]
    await club.recount()
    assert await club.figures() == before
