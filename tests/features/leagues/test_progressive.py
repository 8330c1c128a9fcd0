"""Progressive leagues, which the points scored decide, and rounds that are played to a target."""

import pytest

from bot.features.leagues import terms
from bot.features.leagues.values import Kind
from bot.values.server import ServerSettings
from bot.values.table import Status
from engine.games import GAMES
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
from tests.features.test_scores import league_of, table_of


def progressive(*rounds, rules=""):
    league = league_of("euchre", *rounds)
    league.kind = Kind.PROGRESSIVE
    league.plan = terms.plan_for(GAMES["euchre"], ServerSettings(), rules=rules)
    return league


def points(league):
    return {name: total for _, name, total in table_of(league)}


def test_points_scored_decide_and_not_wins():
    league = progressive(*(([], ([0, 1, 2, 3], totals * 2)) for totals in ((3, 2), (3, 2), (0, 8))))

    assert table_of(league) == [(1, "B", 12), (1, "D", 12), (3, "A", 6), (3, "C", 6)]


def test_a_bye_earns_the_average_of_the_tables_that_played_to_the_end():
    league = progressive(([4], ([0, 1, 2, 3], (7, 2, 7, 2)), ([5, 6, 7, None], (1, 0, 1, 0))))
    league.rounds[0].fixtures[1].was_cut_short = True

    assert (points(league)["E"], points(league)["F"]) == (5, 1)


@pytest.mark.parametrize(("rules", "winners"), [("", 4), ("to 10", 10)])
def test_resigning_earns_nothing_and_does_not_rob_the_winners(rules, winners):
    played = ([0, 1, 2, 3], (6, 2, 6, 2)), ([4, 5, 6, 7], (1, 2, 1, 2))
    league = progressive(([], *played), rules=rules)
    resigned = league.rounds[0].fixtures[1]
    resigned.resigned, resigned.was_cut_short = {1, 3}, True

    assert (points(league)["E"], points(league)["F"]) == (winners, 0)


async def test_a_progressive_night_is_played_to_the_target(club):
    options = {"kind": "Progressive: most points scored", "leftovers": "byes", "rules": "to 5"}
    sheet = await create(club, club.members[:5], rounds=1, **options, **UNHURRIED)
    assert "1 round · first to 5 · changing partners" in sheet.content
    assert "most points in all" in sheet.content
    rules = (await club.click(club.eve, sheet, "How it works")).content
    assert all(part in rules for part in ("**A bye**", "at least 5", "If time is called"))

    await manage(club, "Start now")
    await play_round(club, club.members[:5])

    (table,), league = await tables(club), await stored(club)
    totals = (await club.tables.get(table.id)).match.totals
    assert (table.status, max(totals) >= 5) == (Status.FINISHED, True)
    final = posts(club, "Final standings")[0].content
    assert all(f"**{p.name}** {totals[p.seat]} point" in final for p in table.players)
    rested = league.entrants[league.rounds[0].byes[0]].name
    assert f"**{rested}** {(totals[0] + totals[1] + 1) // 2} point" in final


async def test_time_can_be_called_on_a_game_to_a_target(club):
    await create(club, club.four, rounds=1, kind="progressive", rules="to 10", **UNHURRIED)
    await manage(club, "Start now")

    await call_time(club)

    (table,) = await tables(club)
    assert (table.status, table.finished_deals) == (Status.ENDED, [1])
    assert (await stored(club)).rounds[0].fixtures[0].was_cut_short


async def test_a_round_has_deals_or_a_target(club):
    refused = await club.command(club.bob, "league create", game="euchre", deals=8, rules="to 10")

    assert "not both" in refused.content
