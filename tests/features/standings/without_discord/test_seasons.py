"""Seasons: their dates, their closing and their podiums."""

from zoneinfo import ZoneInfo

import pytest

from bot.features.standings import seasons
from bot.features.standings.sql import titles
from bot.features.standings.values.seasons import ALL_TIME
from bot.values.clock import DAY
from bot.values.refusals import Refusal, TimeRefusal
from bot.values.server import SeasonKind
from bot.values.typed_times import end_of_day
from tests.features.standings.without_discord.club import (
    ANN,
    BOB,
    CY,
    DI,
    ED,
    FAY,
    FOUR,
    GUS,
    at,
    play_deals,
)

BERLIN = ZoneInfo("Europe/Berlin")


async def ends(club):
    return [season.ends_at for season in await club.seasons()]


async def podium(club, season=1):
    return [(title.place, title.user_id) for title in (await club.page(season=season)).titles]


async def test_the_first_season_starts_by_itself_and_ends_with_the_month(club):
    await club.play(*FOUR)
    await club.skip_to(at(2027, 2, 1) - 1)
    assert await ends(club) == [at(2027, 2, 1)]

    await club.skip_to(at(2027, 2, 1))
    assert await ends(club) == [at(2027, 2, 1), at(2027, 3, 1)]


async def test_a_first_season_is_not_a_stub_of_a_few_days(club):
    await club.skip_to(at(2027, 1, 29))
    await club.play(*FOUR)
    assert await ends(club) == [at(2027, 3, 1)]


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        (SeasonKind.MONTHLY, at(2027, 2, 1, zone=BERLIN), at(2027, 3, 1, zone=BERLIN)),
        (SeasonKind.QUARTERLY, at(2027, 3, 31, 22), at(2027, 7, 1, zone=BERLIN)),
    ],
)
async def test_seasons_end_at_midnight_in_the_servers_zone(club, kind, first, second):
    await club.set(season_kind=kind, zone="Europe/Berlin")
    await club.skip_to(first)
    assert await ends(club) == [first, second]


async def test_without_seasons_nothing_ever_closes(club):
    await club.play(*FOUR)
    await club.set(season_kind=SeasonKind.NONE)
    await club.skip_to(at(2030, 1, 1))
    assert await ends(club) == [None]


async def test_a_season_can_be_named_extended_and_cut_short(club):
    await club.play(*FOUR)
    await club.do(seasons.rename, "  Winter   Cup ")
    await club.do(seasons.end_on, "14 Feb")
    await club.skip_to(at(2027, 2, 10))
    assert [(s.name, s.ends_at) for s in await club.seasons()] == [("Winter Cup", at(2027, 2, 15))]

    await club.do(seasons.end_on, "2027-02-10")
    await club.skip_to(at(2027, 2, 11))
    assert await ends(club) == [at(2027, 2, 11), at(2027, 3, 1)]


@pytest.mark.parametrize(
    "typed",
    ["2027-03-31", "31.3.2027", "31.03.", "3/31/2027", "31/3", "March 31st, 2027", "31 de marzo"],
)
def test_a_last_day_is_read_as_people_type_it(typed):
    assert end_of_day(typed, "UTC", at(2026, 12, 25)) == at(2027, 4, 1)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((typed, TimeRefusal.BAD_DATE) for typed in ("", "soon", "30 Feb", "9" * 99, "2027")),
        ("2026-12-24", TimeRefusal.DATE_IS_PAST),
        ("9999-12-31", TimeRefusal.DATE_IS_FAR),
    ],
)
def test_a_last_day_that_cannot_be_is_refused(typed, why):
    with pytest.raises(Refusal) as refusal:
        end_of_day(typed, "UTC", at(2026, 12, 25))
    assert refusal.value.reason is why


async def test_closing_freezes_the_standings_and_takes_ratings_halfway_back(club):
    for _ in range(3):
        await club.play(*FOUR)
    final = await club.ratings()

    await club.end_season()
    softened = await club.ratings(season=ALL_TIME)
    table = await club.play(*FOUR, winner=1)

    assert softened == {id: pytest.approx((r + 1000) / 2, abs=1) for id, r in final.items()}
    assert (await club.changes(table))[ANN].before == softened[ANN] > 1000
    assert await club.ratings(season=1) == final


async def test_after_months_of_downtime_the_season_closes_once_and_before_any_game_counts(club):
    await club.play(*FOUR)
    lead = (await club.ratings())[ANN] - 1000
    table = await club.start(*FOUR)

    # The clock jumps without waking the jobs, so the game's last move is the first to notice.
    club.clock.skipped += at(2027, 4, 10) - club.clock.now()
    await club.tables.do(table, play_deals)
    await club.worker.settle()

    assert await ends(club) == [at(2027, 2, 1), at(2027, 5, 1)]
    assert (await club.result(table)).season == 2
    assert (await club.changes(table))[ANN].before == pytest.approx(1000 + lead / 2, abs=1)


async def test_the_podium_takes_enough_games_against_enough_opponents(club):
    await club.set(minimum_games=3, minimum_opponents=3)
    for players in (FOUR, FOUR, (ANN, BOB, FAY, ED), (ED, DI, CY, BOB)):
        await club.play(*players)

    assert (await club.page(asker=ANN)).prospect.lacking == (0, 0)
    assert (await club.page(asker=CY)).prospect.lacking == (0, 1)
    assert (await club.page(asker=FAY)).prospect.lacking == (2, 1)
    await club.end_season()
    await club.set(minimum_games=1, minimum_opponents=1)
    await club.recount()

    assert await podium(club) == [(1, ANN)]


async def test_those_who_are_level_share_a_title_and_stay_champions_until_others_follow(club):
    await club.set(minimum_games=1, minimum_opponents=1)
    await club.play(*FOUR)
    await club.end_season()
    assert await podium(club) == [(1, ANN), (1, CY)]

    await club.end_season()
    assert sorted(await titles.champions(club.database, club.id)) == [ANN, CY]


@pytest.mark.parametrize(("games_elsewhere", "is_first"), [(1, True), (2, False)])
async def test_a_one_sided_run_among_friends_carries_nobody_whose_other_games_qualify(
    club, games_elsewhere, is_first
):
    await club.set(season_kind=SeasonKind.NONE, minimum_games=2, minimum_opponents=2)
    friends = [BOB, CY, DI]
    for _ in range(7):
        friends.append(friends.pop(0))
        await club.play(ANN, *friends, after=7 * DAY)
    for _ in range(games_elsewhere):
        await club.play(ANN, ED, FAY, GUS, winner=1)
    await club.end_season()

    assert next(iter(await club.ratings(season=1))) == ANN
    assert ((1, ANN) in await podium(club)) == is_first
