"""The day's ranking, the season's table, and the cards that are revealed once a day is scored."""

from collections import Counter
from collections.abc import Mapping

from bot.features.daily import days, sql
from bot.features.daily.refusals import DailyRefusal
from bot.features.daily.values import (
    Day,
    DayBoard,
    DayLine,
    RevealedDeal,
    SeasonLine,
    SeasonTable,
)
from bot.features.duplicate.deals import line_of
from bot.features.duplicate.values import DEALS, EXPERT
from bot.features.standings import seasons
from bot.store.database import Source
from bot.values.refusals import Refusal
from bot.values.scoring import PRECISION, places
from engine.history import History


def percentages(margins: Mapping[int, Mapping[int, float]]) -> dict[int, float]:
    """Return each player's share of the matchpoints. A deal that is not finished earns none.

    It is rounded to the tenth that is shown, so that places and totals follow from the figures.
    """
    shares = dict.fromkeys(margins, 0.0)
    for number in range(1, DEALS + 1):
        results = {user_id: own[number] for user_id, own in margins.items() if number in own}
        counts, rivals = Counter(results.values()), len(results) - 1
        for user_id, own in results.items():
            beaten = sum(count for other, count in counts.items() if other < own)
            shares[user_id] += (beaten + (counts[own] - 1) / 2) / rivals if rivals else 0.5
    return {
        user_id: round(round(100 * share / DEALS, PRECISION), 1)
        for user_id, share in shares.items()
    }


async def day_board(source: Source, day_id: int, asker: int | None = None) -> DayBoard:
    """Return a day's ranking. Until it is scored, that has only finished attempts, and no margins.

    An asker who has finished gets their own margins, and the expert's.
    """
    day, margins = await days.get(source, day_id), await sql.margins(source, day_id)
    attempts = {attempt.user_id: attempt for attempt in await sql.attempts(source, day_id)}
    if day.is_scored:
        percent = {id: each.percent for id, each in attempts.items() if each.percent is not None}
    else:
        # An attempt may have been finished since the margins were read.
        finished = (id for id in attempts if len(margins.get(id, ())) == DEALS)
        percent = percentages({id: margins[id] for id in finished})
    hidden = await sql.hidden(source, day_id)

    def sort_key(user_id: int) -> tuple[float, float]:
        total = sum(margins.get(user_id, {}).values()) if day.is_scored else 0
        return percent[user_id], round(total, PRECISION)

    def line(place: int, user_id: int, *, in_full: bool) -> DayLine:
        attempt, results = attempts[user_id], margins.get(user_id, {}) if in_full else {}
        return DayLine(place, user_id, attempt.name, percent[user_id], attempt.streak, results)

    order = sorted(percent.keys() - hidden, key=lambda id: (sort_key(id), id), reverse=True)
    place_of = dict(zip(order, places([sort_key(id) for id in order]), strict=True))
    lines = [line(place, id, in_full=day.is_scored) for id, place in place_of.items()]
    own = line(place_of.get(asker, 0), asker, in_full=True) if asker and asker in percent else None
    expert = line(place_of[EXPERT], EXPERT, in_full=True) if own and EXPERT in percent else None
    return DayBoard(day, lines, own, expert, await sql.last_day_before(source, day))


async def season_table(source: Source, day_id: int) -> SeasonTable:
    """Return the table of the season in which a day began."""
    day = await days.get(source, day_id)
    rows = await sql.season_totals(source, day.guild_id, day.season)
    numbered = places([round(points, PRECISION - 2) for _, _, points, _ in rows])
    lines = [SeasonLine(place, *row) for place, row in zip(numbered, rows, strict=True)]
    season = await seasons.numbered(source, day.guild_id, day.season)
    return SeasonTable(day, season, lines, await sql.day_of_season_before(source, day))


async def revealed_deal(source: Source, day_id: int, number: int) -> RevealedDeal:
    """Return a deal of a scored day with its best play: the expert's, unless a member beat it."""
    day = await _scored(source, day_id)
    margins, hidden = await sql.margins(source, day_id), await sql.hidden(source, day_id)
    results = {id: own[number] for id, own in margins.items() if number in own and id not in hidden}
    if not results:
        raise Refusal(DailyRefusal.NOBODY_PLAYED)
    user_id = max(results, key=lambda id: (results[id], -id))
    best = await sql.attempt(source, day_id, user_id)
    assert best is not None
    history = (await sql.plays(source, day_id, user_id))[number - 1]
    return RevealedDeal(day, best, results[user_id], line_of(history))


async def finished_deals(source: Source, day_id: int, user_id: int) -> tuple[Day, list[History]]:
    day = await _scored(source, day_id)
    finished = [play for play in await sql.plays(source, day_id, user_id) if not play.deal.awaited]
    if not finished:
        raise Refusal(DailyRefusal.NOT_PLAYED)
    return day, finished


async def _scored(source: Source, day_id: int) -> Day:
    day = await days.get(source, day_id)
    if not day.is_scored:
        raise Refusal(DailyRefusal.DAY_IS_OPEN)
    return day
