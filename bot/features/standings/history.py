"""Reading a server's finished games and their deal records."""

from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.sql import results, standings
from bot.features.standings.values.profiles import PastGames
from bot.features.standings.values.results import Result
from bot.present.pages import nearest_page
from bot.store import deals, restrictions
from bot.store.database import Source
from bot.values.refusals import Refusal
from engine.record import write_record

GAMES_A_PAGE = 8
_PAGES = range(1, 10**6)


async def page_of(
    source: Source, guild_id: int, *, asker: int, user_id: int | None, game: str | None, number: int
) -> PastGames:
    if user_id and user_id != asker and await restrictions.is_hidden(source, user_id):
        raise Refusal(StandingsRefusal.HIDDEN)
    number = nearest_page(number, _PAGES)
    skip = (number - 1) * GAMES_A_PAGE
    found = await results.latest(
        source, guild_id, user_id=user_id, game=game, skip=skip, most=GAMES_A_PAGE + 1
    )
    return await _shown(source, guild_id, found[:GAMES_A_PAGE], number, len(found) > GAMES_A_PAGE)


async def one_game(source: Source, guild_id: int, table_id: int) -> PastGames:
    return await _shown(source, guild_id, [await _result(source, guild_id, table_id)], 1, False)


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


async def _shown(
    source: Source, guild_id: int, found: list[Result], number: int, has_more: bool
) -> PastGames:
    players = {entry.user_id for result in found for entry in result.entries}
    hidden = await restrictions.hidden_among(source, players)
    changes = await standings.rating_changes(source, [result.table_id for result in found])
    shown = {
        table_id: {id: change for id, change in its.items() if id > 0 and id not in hidden}
        for table_id, its in changes.items()
    }
    return PastGames(found, await results.names(source, guild_id, players), shown, number, has_more)
