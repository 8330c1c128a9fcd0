"""Reading a server's finished games and their deal records."""

from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing
from dataclasses import replace

from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.sql import pars, results, standings
from bot.features.standings.values.profiles import PastGames
from bot.features.standings.values.results import Place, Result
from bot.present.pages import nearest_page
from bot.store import deals, restrictions
from bot.store.database import Source
from bot.values.refusals import Refusal, TableRefusal
from engine.record import write_record

GAMES_A_PAGE = 8
_PAGES = range(1, 10**6)
_AT_A_TIME = 50
# So that somebody who can see no channel does not have a large server's whole past read.
_MOST_PASSED_OVER = 2000

MaySee = Callable[[Result, Place | None], Awaitable[bool]]
"""A challenge has no place."""


async def page_of(
    source: Source,
    guild_id: int,
    may_see: MaySee,
    *,
    asker: int,
    user_id: int | None,
    game: str | None,
    number: int,
) -> PastGames:
    """Return a page of the games that the asker may see. The others take up no room on it."""
    if user_id and user_id != asker and await restrictions.is_hidden(source, user_id):
        raise Refusal(StandingsRefusal.HIDDEN)
    number = nearest_page(number, _PAGES)
    skip = (number - 1) * GAMES_A_PAGE
    seen: list[Result] = []
    unseen = Counter[int]()
    async with aclosing(_newest_first(source, guild_id, user_id, game)) as played:
        async for result, place in played:
            if await may_see(result, place):
                seen.append(result)
            else:
                # It is told of with the game above it.
                unseen[1 + max(0, len(seen) - 1) // GAMES_A_PAGE] += 1
            if len(seen) > skip + GAMES_A_PAGE or unseen.total() >= _MOST_PASSED_OVER:
                break
    past = await _shown(source, guild_id, seen[skip : skip + GAMES_A_PAGE])
    has_more = len(seen) > skip + GAMES_A_PAGE
    return replace(past, number=number, has_more=has_more, unseen=unseen[number])


async def one_game(
    source: Source, guild_id: int, table_id: int, may_see: MaySee | None = None
) -> PastGames:
    result = await _result(source, guild_id, table_id)
    if may_see and not await may_see(
        result, (await results.places(source, [table_id])).get(table_id)
    ):
        raise Refusal(TableRefusal.OUT_OF_SIGHT)
    past = await _shown(source, guild_id, [result])
    return replace(past, pars=await pars.of_table(source, table_id))


async def records_of(source: Source, guild_id: int, table_id: int, asker: int) -> list[str]:
    """Return the records of a game's finished deals, with every card, to one who played in it."""
    if (await _result(source, guild_id, table_id)).entry(asker) is None:
        raise Refusal(StandingsRefusal.RECORDS_ARE_PLAYERS)
    if not (played := await deals.finished(source, table_id)):
        raise Refusal(StandingsRefusal.NO_DEALS, table=table_id)
    return list(map(write_record, played))


async def _result(source: Source, guild_id: int, table_id: int) -> Result:
    if (result := await results.get(source, guild_id, table_id)) is None:
        raise Refusal(StandingsRefusal.NO_SUCH_RESULT, table=table_id)
    return result


async def _newest_first(
    source: Source, guild_id: int, user_id: int | None, game: str | None
) -> AsyncGenerator[tuple[Result, Place | None]]:
    skip = 0
    while found := await results.latest(
        source, guild_id, user_id=user_id, game=game, skip=skip, most=_AT_A_TIME
    ):
        skip += len(found)
        places = await results.places(source, [result.table_id for result in found])
        for result in found:
            yield result, places.get(result.table_id)


async def _shown(source: Source, guild_id: int, found: list[Result]) -> PastGames:
    players = {entry.user_id for result in found for entry in result.entries}
    hidden = await restrictions.hidden_among(source, players)
    changes = await standings.rating_changes(source, [result.table_id for result in found])
    shown = {
        table_id: {id: change for id, change in its.items() if id > 0 and id not in hidden}
        for table_id, its in changes.items()
    }
    return PastGames(found, await results.names(source, guild_id, players), shown)
