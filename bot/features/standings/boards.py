"""The pages of a server's boards."""

from bot.features.standings import podium, seasons
from bot.features.standings.messages.seasons import game_title
from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.sql import ladders, results, titles
from bot.features.standings.sql.boards import Listing
from bot.features.standings.values.seasons import ALL_TIME, Season
from bot.features.standings.values.standings import (
    EVERY_GAME,
    PAIRED_GAMES,
    RATED_CONTESTS,
    Board,
    Contest,
    Page,
)
from bot.present.pages import nearest_page, page_numbers
from bot.store import restrictions
from bot.store.database import Source
from bot.values.refusals import Refusal
from bot.values.server import Server

LINES_A_PAGE = 10


async def page_of(
    source: Source,
    server: Server,
    *,
    game: str = EVERY_GAME,
    contest: Contest | None = None,
    season: int | None = None,
    number: int | None = 1,
    asker: int | None = None,
) -> Page:
    """Return a page of a board; without a `number`, the one on which the asker stands.

    A contest or a season that is left out is chosen so that the board is not empty, if it can be.
    """
    if contest is Contest.PAIRS and game not in PAIRED_GAMES:
        if game != EVERY_GAME:
            raise Refusal(StandingsRefusal.NO_PAIRS, game=game_title(game))
        game = PAIRED_GAMES[0]
    board, shown = await _choose(source, server.id, game, contest, season)
    listing = Listing(source, server.id, shown.number if shown else ALL_TIME, board)
    own = await listing.line_of(asker, as_pair=contest is Contest.PAIRS) if asker else None
    pages = page_numbers(await listing.size(), LINES_A_PAGE, first=1)
    if number is None:
        number = -(-own.place // LINES_A_PAGE) if own else 1
    number = nearest_page(number, pages)
    lines = await listing.lines(skip=(number - 1) * LINES_A_PAGE, most=LINES_A_PAGE)
    won, lacking = [], None
    if shown and board.contest is Contest.RATINGS:
        won = [t for t in await titles.of_season(source, server.id, shown.number) if t.game == game]
        if own and not shown.is_closed:
            minimums = seasons.minimums_of(shown, server)
            lacking = await podium.lacking(source, server.id, shown.number, game, own, minimums)
    named = {user_id for line in (*lines, own) if line for user_id in line.user_ids}
    return Page(
        board=board,
        season=shown,
        number=number,
        pages=pages,
        lines=lines,
        names=await results.names(source, server.id, named),
        titles=won,
        own=own,
        lacking=lacking,
        is_asker_hidden=asker is not None
        and not own
        and await restrictions.is_hidden(source, asker),
        is_being_recounted=(await ladders.get(source, server.id)).stale_from is not None,
    )


async def _choose(
    source: Source, guild_id: int, game: str, contest: Contest | None, number: int | None
) -> tuple[Board, Season | None]:
    periods: list[Season | None] = [None]
    if number is None:
        periods.insert(0, await ladders.open_season(source, guild_id))
    elif number != ALL_TIME:
        periods = [await seasons.numbered(source, guild_id, number)]
    contests = [contest] if contest else [*RATED_CONTESTS, Contest.PRACTICE]
    choices = [(Board(each, game), period) for each in contests for period in periods]
    for board, period in choices:
        listing = Listing(source, guild_id, period.number if period else ALL_TIME, board)
        if await listing.lines(most=1):
            return board, period
    return choices[0]
