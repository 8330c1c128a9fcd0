"""The table of a series: each member's scores of its finished nights, added up."""

import asyncio
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.features.leagues import sql
from bot.features.leagues.service import Requester
from bot.features.leagues.standings import ranked
from bot.features.leagues.values import League, LeagueScore, Stage, Standing
from bot.present.names import labels
from bot.store import restrictions
from bot.store.database import Source
from bot.values.scoring import PRECISION, places

MOST_NIGHTS = 104


class SeriesTable(NamedTuple):
    nights: int
    standings: list[Standing]


async def series_table(source: Source, by: Requester, league: League) -> SeriesTable:
    """Add up the latest nights that a member may see. They are not hidden from themselves."""
    latest = await sql.of_series(source, league.series, most=MOST_NIGHTS)
    nights = [night for night in latest if night.stage is Stage.FINISHED and by.may_see(night)]
    user_ids = {each.user_id for night in nights for each in night.entrants if each.user_id}
    hidden = await restrictions.hidden_among(source, list(user_ids - {by.user_id}))
    return SeriesTable(len(nights), await asyncio.to_thread(_added_up, nights, hidden))


def _added_up(newest_first: Sequence[League], hidden: Collection[int]) -> list[Standing]:
    """Partners can change between nights, so each member has a line. The forgotten have none."""
    totals: dict[int, LeagueScore] = {}
    names: dict[int, str] = {}
    for night in reversed(newest_first):
        names |= {each.user_id: each.name for each in night.entrants if each.user_id}
        for line in ranked(night, None):
            for user_id in filter(None, line.user_ids):
                totals[user_id] = _sum(totals.get(user_id), line.score)
    order = sorted(totals, key=totals.__getitem__, reverse=True)
    shown = labels({user_id: names[user_id] for user_id in order if user_id not in hidden})
    return [
        Standing(place, (user_id,), (shown.get(user_id),), totals[user_id], False)
        for place, user_id in zip(places([totals[each] for each in order]), order, strict=True)
    ]


def _sum(before: LeagueScore | None, score: LeagueScore) -> LeagueScore:
    if before is None:
        return score
    return LeagueScore._make(round(a + b, PRECISION) for a, b in zip(before, score, strict=True))
