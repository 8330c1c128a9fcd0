"""Reading the daily deal and the leagues of a run's database, as `audit` reads its tables."""

import re

from benchmarks.audit import Sent, Stored, moves_in
from benchmarks.club import FINAL_STANDINGS
from bot.features.daily import sql as daily
from bot.features.duplicate.values import EXPERT, SEAT
from bot.features.leagues import sql as leagues
from bot.features.leagues.messages.state import league_title
from bot.features.leagues.values import LEAGUE, League, Stage
from bot.present.post import action
from bot.store.database import Database
from sandbox import Sandbox


async def daily_moves(database: Database) -> list[Sent]:
    """Return the moves of every member's attempts."""
    sql = "SELECT DISTINCT day_id, user_id FROM daily_plays WHERE user_id <> ?"
    return [
        made
        for day_id, user_id in await database.fetch(sql, EXPERT)
        for history in await daily.plays(database, day_id, user_id)
        for made in moves_in(history, day_id, {SEAT: user_id})
    ]


async def stored_leagues(database: Database) -> list[League]:
    ids = await database.fetch("SELECT id FROM leagues ORDER BY id")
    return [league for (id,) in ids if (league := await leagues.get(database, id))]


def is_stuck(league: League, played: list[Stored], sandbox: Sandbox, started: set[int]) -> bool:
    """Tell whether a league cannot go on, or has not said how it did, once all is quiet.

    `started` are the leagues whose start was confirmed to the organiser.
    """
    messages = sandbox.channels[league.channel_id].messages
    if 0 in _seatings_posted(league, sandbox):
        return True
    if league.stage is Stage.SIGN_UP:
        join = action("league-join", league.id)
        is_shown = any(button.custom_id == join for m in messages for button in m.buttons)
        return league.id in started or not is_shown
    if league.stage is Stage.PLAYING:
        in_play = {stored.table.id for stored in played if stored.table.is_open}
        round = league.under_way
        return round is None or not any(each.table_id in in_play for each in round.fixtures)
    endings = (m.content.partition("\n")[0] for m in messages if FINAL_STANDINGS in m.content)
    is_crowned = any(re.search(rf"{re.escape(league_title(league))}\b", line) for line in endings)
    return len(league.rounds) < league.length or not is_crowned


def doubled(league: League, played: list[Stored], sandbox: Sandbox) -> int:
    """Count a league's tables, seats, rounds and announcements of a seating that are too many."""
    origins = ((stored.table.id, stored.table.origin) for stored in played)
    opened = {id for id, by in origins if by and (by.job, by.subject) == (LEAGUE, league.id)}
    faults = len(opened - {each.table_id for round in league.rounds for each in round.fixtures})
    for round in league.rounds:
        seated = [n for each in round.fixtures for n in each.seating if n is not None] + round.byes
        faults += len(seated) - len(set(seated))
    faults += sum(round.scored_at is None for round in league.rounds[:-1])
    faults += max(0, len(league.rounds) - league.length)
    return faults + sum(times > 1 for times in _seatings_posted(league, sandbox))


def _seatings_posted(league: League, sandbox: Sandbox) -> list[int]:
    """Return how often each round's seating stands in the league's channel."""
    messages = sandbox.channels[league.channel_id].messages
    headings = [message.content.partition("\n")[0] for message in messages]
    return [
        headings.count(f"### {league_title(league)}: round {number} of {league.length}")
        for number in range(1, len(league.rounds) + 1)
    ]
