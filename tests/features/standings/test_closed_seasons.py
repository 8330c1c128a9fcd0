"""Who gets a title, and that nothing but a void changes a season once it is closed."""

import re

import pytest

from bot.features.standings import privacy, recount
from bot.features.standings.sql import ladders
from bot.values.clock import DAY, MINUTE
from tests.e2e.played import play
from tests.features.standings.steps import board, end_season, text, with_champion


async def hide(club, member, is_hidden=True):
    await privacy.set_hidden(club.database, member.id, club.clock.now(), is_hidden=is_hidden)
    await club.settle()


async def places(club, **options):
    return re.findall(r"^\d+\. \W*\w+", await board(club, club.gus, **options), re.M)


async def void_and_restore(club, table):
    for command in ("moderate void", "moderate restore"):
        await club.command(club.ann, command, table=table, closed_seasons=True)
        await club.settle()


async def season_won_by_cat(club):
    """Cat wins three games, each with another partner, and Bob a fourth with Ann."""
    champions = await with_champion(club)
    ann, bob, cat, dan = club.four
    for others in ((ann, bob, dan), (bob, dan, ann), (dan, ann, bob)):
        table = await play(club, cat, *others)
    await play(club, bob, dan, ann, club.eve)
    return champions, table


@pytest.mark.both_databases
async def test_a_champion_who_hides_during_a_correction_keeps_title_and_role(club):
    champions, table = await season_won_by_cat(club)
    await end_season(club)
    at_the_close = await places(club, season="1")
    assert at_the_close[0] == "1. 🥇Cat"

    await hide(club, club.cat)
    await club.command(club.ann, "moderate bar", member=club.bob)
    await void_and_restore(club, table)
    assert champions() == set()
    await hide(club, club.cat, False)

    assert champions() == {"Cat"}
    assert await places(club, season="1") == at_the_close


@pytest.mark.both_databases
@pytest.mark.parametrize("is_forgotten", [False, True])
async def test_places_stand_when_a_medallist_goes(club, is_forgotten):
    _, table = await season_won_by_cat(club)
    await end_season(club)
    _, *others = await places(club, season="1")

    if is_forgotten:
        async with club.database.transaction() as tx:
            await privacy.erase(tx, club.cat.id, club.clock.now())
    else:
        await hide(club, club.cat)

    assert await places(club, season="1") == others
    assert "keep their places" in await board(club, season="1")
    await void_and_restore(club, table)
    assert await places(club, season="1") == others
    assert (await places(club, season="all time"))[0].startswith("1.")


@pytest.mark.parametrize("is_barred", [False, True])
async def test_whoever_could_not_win_at_the_close_cannot_win_later(club, is_barred):
    champions, table = await season_won_by_cat(club)

    async def keep_out(is_out):
        if is_barred:
            await club.command(
                club.ann, f"moderate {'bar' if is_out else 'unbar'}", member=club.cat
            )
        else:
            await hide(club, club.cat, is_out)

    await keep_out(True)
    await end_season(club)
    at_the_close = await places(club, season="1"), champions()
    await keep_out(False)
    await void_and_restore(club, table)

    assert "Cat" not in champions()
    assert (await places(club, season="1"), champions()) == at_the_close


async def test_a_recount_that_corrects_nothing_leaves_the_titles_as_they_were_given(club):
    await season_won_by_cat(club)
    await end_season(club)
    async with club.database.transaction() as tx:
        tx.write("UPDATE titles SET place = 3 WHERE place = 1")
        recount.request(tx, await ladders.lock(tx, club.guild.id), 1, club.clock.now())
    await club.settle()

    assert (await places(club, season="1"))[0] == "1. 🥉Cat"


@pytest.mark.both_databases
async def test_those_who_show_the_same_rating_share_a_place_and_a_title(club):
    await with_champion(club)
    await play(club, *club.four)
    async with club.database.transaction() as tx:
        for member, points in zip(club.four, (40.49, 39.49, 39.5, 0.0), strict=True):
            tx.write("UPDATE standings SET points = ? WHERE user_id = ?", points, member.id)

    assert await places(club) == ["1. Ann", "1. Cat", "3. Bob", "4. Dan"]
    assert "Cat: place 1" in await board(club, club.cat)
    assert "🥇 Ann · 1040\n🥇 Cat · 1040" in text(await end_season(club))


@pytest.mark.parametrize(("wins", "advice"), [(0, "a win"), (1, "get out of last place")])
async def test_the_only_qualifier_gets_no_title_for_coming_last(club, wins, advice):
    champions = await with_champion(club, games=4)
    guests = [club.sandbox.add_member(f"Guest{n}", club.guild) for n in range(12)]
    for game in range(4):
        await play(club, club.bob, *guests[3 * game : 3 * game + 3], winner=int(game >= wins))
    async with club.database.transaction() as tx:
        tx.write("UPDATE standings SET points = -99 WHERE user_id = ?", club.bob.id)

    assert f"To qualify for the podium: {advice}." in await board(club, club.bob)
    assert "Nobody qualified" in text(await end_season(club))
    assert champions() == set()


async def test_a_barred_leader_is_not_told_that_they_qualify(club):
    await season_won_by_cat(club)
    assert "Qualified for the podium" in await board(club, club.cat)

    await club.command(club.ann, "moderate bar", member=club.cat)

    assert "Not in the running for the podium" in await board(club, club.cat)
    assert "Qualified" not in await board(club, club.cat)


async def test_the_pinned_board_turns_to_the_new_season(club):
    await club.command(club.ann, "setup channel", purpose="board")
    await play(club, *club.four)
    await end_season(club)
    await club.skip(MINUTE)

    (pinned,) = (m for m in club.channel.messages if "### Ratings" in m.content)
    assert "Season 2 · ends" in text(pinned)


async def test_own_dates_drop_the_monthly_end_but_not_one_that_was_chosen(club):
    await play(club, *club.four)
    answer = await club.command(club.ann, "setup seasons", kind="own_dates")
    await club.skip(70 * DAY)
    assert "no end until you set one" in text(answer)
    assert "Season 1\n" in await board(club)

    await club.command(club.ann, "setup seasons", kind="monthly")
    await club.command(club.ann, "season extend", until="2027-08-14")
    answer = await club.command(club.ann, "setup seasons", kind="own_dates")
    assert "Season 1 · ends" in text(answer)


async def test_a_deleted_champions_role_is_named_as_the_cause(club):
    await season_won_by_cat(club)
    club.sandbox.delete_role(next(r for r in club.guild.roles.values() if r.name == "Champion"))
    await end_season(club)

    (notice,) = (m.content for m in club.channel.messages if "champion's role" in m.content)
    assert "it has been deleted" in notice
    assert "Manage Roles" not in notice
