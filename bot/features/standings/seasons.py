"""Seasons: opening, closing, naming and extending them.

One season is always open, and a game counts for the season in which it ends. Every function
that takes a transaction needs a stored server.
"""

from datetime import date

from bot.features.standings.messages.seasons import season_label
from bot.features.standings.ratings import KEPT_BETWEEN_SEASONS
from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.sql import exclusions, ladders, standings
from bot.features.standings.sql.ladders import Ladder
from bot.features.standings.values.contests import Contest
from bot.features.standings.values.seasons import ALL_TIME, LONGEST_NAME, Minimums, Season, Terms
from bot.features.standings.values.standings import BULLETINS, CALENDAR, PINNED_BOARD, RECOUNT
from bot.store import jobs
from bot.store.database import Source, Transaction
from bot.values.clock import DAY
from bot.values.dates import day_of, midnight
from bot.values.jobs import Job
from bot.values.refusals import Refusal
from bot.values.server import SeasonKind, Server, ServerSettings
from bot.values.typed_times import end_of_day

_SHORTEST_SEASON = 7 * DAY
_MONTHS = {SeasonKind.MONTHLY: 1, SeasonKind.QUARTERLY: 3}


async def lock(tx: Transaction, server: Server, now: float) -> tuple[Ladder, Season]:
    """Lock a server's ladder and return it with the season of this moment.

    The first season opens here, and one whose time is up closes here, whoever comes first.
    """
    ladder = await ladders.lock(tx, server.id)
    season = await ladders.open_season(tx, server.id)
    if season is None:
        ladders.save_season(tx, server.id, Season(number=ALL_TIME, began_at=now))
        season = _open(tx, server, 1, now, now)
    elif season.ends_at is not None and season.ends_at <= now:
        season = _close(tx, server, ladder, season, season.ends_at, now)
    return ladder, season


async def end(tx: Transaction, server: Server, now: float) -> Season:
    """Close the open season at once, open the next, and return the one that closed."""
    ladder, season = await lock(tx, server, now)
    _close(tx, server, ladder, season, now, now)
    return season


async def end_on(tx: Transaction, server: Server, last_day: str, now: float) -> Season:
    """Extend or shorten the open season to the end of a typed day in the server's zone."""
    _, season = await lock(tx, server, now)
    season.ends_at = end_of_day(last_day, server.settings.zone, now)
    save(tx, server, season, now)
    return season


async def rename(
    tx: Transaction, server: Server, name: str, now: float, *, number: int | None = None
) -> Season:
    """Name the open season, or an earlier one. An empty name gives it its number back."""
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME:
        raise Refusal(StandingsRefusal.BAD_SEASON_NAME, most=LONGEST_NAME)
    _, season = await lock(tx, server, now)
    if number is not None:
        season = await numbered(tx, server.id, number)
    season.name = name or None
    save(tx, server, season, now)
    return season


async def numbered(source: Source, guild_id: int, number: int) -> Season:
    for season in await ladders.seasons(source, guild_id):
        if season.number == number:
            return season
    raise Refusal(StandingsRefusal.NO_SUCH_SEASON, typed=number)


async def labels(source: Source, guild_id: int, *, or_all_time: bool = True) -> dict[int, str]:
    """Return what each season is called, by its number: all time first, and then the newest."""
    found = {s.number: season_label(s) for s in reversed(await ladders.seasons(source, guild_id))}
    return {ALL_TIME: season_label(None)} | found if or_all_time else found


async def read(source: Source, guild_id: int, typed: str, *, or_all_time: bool = True) -> int:
    """Return the number of a typed season. `#3` goes before a name, and a name before `3`."""
    known = await labels(source, guild_id, or_all_time=or_all_time)
    meanings = {"all": ALL_TIME, "all time": ALL_TIME}
    meanings |= {form: n for n in known for form in (str(n), f"season {n}")}
    meanings |= {label.casefold(): n for n, label in reversed(known.items())}
    meanings |= {f"#{n}": n for n in known}
    number = meanings.get(" ".join(typed.casefold().split()))
    if number is None or number not in known:
        raise Refusal(StandingsRefusal.NO_SUCH_SEASON, typed=typed)
    return number


def regular_end(settings: ServerSettings, now: float) -> float | None:
    """Return the end of a season that starts now. Under a week left joins the next period."""
    months = _MONTHS.get(settings.season_kind)
    if months is None:
        return None
    day = day_of(now + _SHORTEST_SEASON, settings.zone)
    year, month = divmod((day.year * 12 + day.month - 1) // months * months + months, 12)
    return midnight(date(year, month + 1, 1), settings.zone)


def terms_of(season: Season | None, server: Server) -> Terms:
    """Return a closed season's own terms, and otherwise the server's."""
    if season and season.minimums:
        return Terms(season.contest, season.minimums, season.prizes)
    settings = server.settings
    minimums = Minimums(settings.minimum_games, settings.minimum_opponents)
    return Terms(Contest(settings.title_board), minimums, settings.prizes)


def save(tx: Transaction, server: Server, season: Season, now: float) -> None:
    """Save a season under the ladder's lock, and schedule the jobs that use its name or dates."""
    ladders.save_season(tx, server.id, season)
    kinds = (PINNED_BOARD, BULLETINS, CALENDAR)
    jobs.schedule(tx, *(Job(kind, server.id, due_at=now) for kind in kinds))


def _open(tx: Transaction, server: Server, number: int, began_at: float, now: float) -> Season:
    ends_at = regular_end(server.settings, began_at)
    if ends_at is not None and ends_at <= now:
        # The bot was down for a whole season, in which nobody could play.
        ends_at = regular_end(server.settings, now)
    season = Season(number=number, began_at=began_at, ends_at=ends_at)
    save(tx, server, season, now)
    return season


def _close(
    tx: Transaction, server: Server, ladder: Ladder, season: Season, at: float, now: float
) -> Season:
    season.is_closed, season.ends_at = True, at
    season.contest, season.minimums, season.prizes = terms_of(season, server)
    ladders.save_season(tx, server.id, season)
    exclusions.settle(tx, server.id, season.number, season.began_at)
    standings.decay_ratings(tx, server.id, KEPT_BETWEEN_SEASONS)
    ladder.revision += 1
    ladders.save(tx, ladder)
    following = _open(tx, server, season.number + 1, at, now)
    # Titles are given by the recount's job, so that they wait for any result that was voided.
    jobs.schedule(tx, Job(RECOUNT, server.id, due_at=now))
    return following
