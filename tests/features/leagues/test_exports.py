"""Exports name each game's league and round."""

import json

import pytest

from bot.values.clock import MINUTE
from tests.e2e.past import played
from tests.features.leagues.test_leagues import UNHURRIED, call_time, create, manage
from tests.features.moderation.test_moderate_results import rows_of


@pytest.mark.both_databases
async def test_results_and_a_members_download_name_league_and_round(club):
    await played(club)
    for options in ({"name": "=Spring", "rounds": 2}, {"rounds": 1}):
        await create(club, club.four, **UNHURRIED, **options)
        await manage(club, "Start now")
        for _ in range(options["rounds"]):
            await call_time(club)
            await club.skip(MINUTE)

    export = await club.command(club.ann, "moderate export")
    own = await club.click(club.bob, await club.command(club.bob, "privacy"), "Download my data")

    rows = [row for row in rows_of(export.attachments[1].data) if row["name"] == "Bob"]
    assert list(rows[0])[-4:] == ["rating_after", "league", "round", "league_id"]
    assert [list(row.values())[-3:] for row in rows] == [
        ["", "", ""],
        ["'=Spring", "1", "1"],
        ["'=Spring", "2", "1"],
        ["League 2", "1", "2"],
    ]
    games = json.loads(own.attachments[0].data)["results"][0]["games"]
    assert {(game["league"], game["round"]) for game in games} == {
        (None, None),
        ("=Spring", 1),
        ("=Spring", 2),
        ("League 2", 1),
    }
