"""The pages of a server's boards."""

from itertools import product

from bot.features.standings import podium, seasons
from bot.features.standings.messages.seasons import game_title
from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.sql import ladders, results, titles
from bot.features.standings.sql.boards import Listing
from bot.features.standings.values.contests import EVERY_GAME, RATED_CONTESTS, Contest
from bot.features.standings.values.seasons import ALL_TIME, Season
from bot.features.standings.values.standings import Board, Page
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
    Where games cannot be added up, `EVERY_GAME` stands for the one that was played most.
    """
    if contest and contest.games == [EVERY_GAME]:
        game = EVERY_GAME
    if contest and game not in (EVERY_GAME, *contest.games):
        is_pairs = contest is Contest.PAIRS
        reason = StandingsRefusal.NO_PAIRS if is_pairs else StandingsRefusal.NO_SUCH_BOARD
        raise Refusal(reason, game=game_title(game))
    board, shown = await _choose(source, server, game, contest, season)
    listing, terms = Listing(source, server.id, shown, board), seasons.terms_of(shown, server)
    own = await listing.line_of(asker, as_pair=contest is Contest.PAIRS) if asker else None
    size = await listing.size()
    pages = page_numbers(size, LINES_A_PAGE, first=1)
    if number is None:
        number = 1 + await listing.lines_before(own) // LINES_A_PAGE if own else 1
    number = nearest_page(number, pages)
    lines = await listing.lines(skip=(number - 1) * LINES_A_PAGE, most=LINES_A_PAGE)
    won, prospect = [], None
    if shown and board.contest is terms.contest.deciding(board.game):
        won = await titles.of_season(source, server.id, shown.number)
        if own and not shown.is_closed:
            prospect = await podium.prospect_of(
                source, server.id, shown, board, own, terms.minimums
            )
    named = {user_id for line in (*lines, own) if line for user_id in line.user_ids}
    return Page(
        board=board,
        season=shown,
        terms=terms,
        number=number,
        pages=pages,
        lines=lines,
        has_gaps=len(lines) < min(LINES_A_PAGE, size - (number - 1) * LINES_A_PAGE),
        names=await results.names(source, server.id, named),
        titles=[title for title in won if title.game == board.game],
        own=own,
        prospect=prospect,
        is_asker_hidden=asker is not None
        and not own
        and await restrictions.is_hidden(source, asker),
        is_being_recounted=(await ladders.get(source, server.id)).stale_from is not None,
    )


async def current_page(source: Source, server: Server) -> Page:
    """Return the top of the season under way, even if nobody has played in it yet."""
    season = await ladders.open_season(source, server.id)
    return await page_of(source, server, season=season.number if season else None)


async def _choose(
    source: Source, server: Server, game: str, contest: Contest | None, number: int | None
) -> tuple[Board, Season | None]:
    periods: list[Season | None] = [None]
    if number is None:
        periods.insert(0, await ladders.open_season(source, server.id))
    elif number != ALL_TIME:
        periods = [await seasons.numbered(source, server.id, number)]
    deciding = seasons.terms_of(periods[0], server).contest
    contests = (
        [contest] if contest else dict.fromkeys([deciding, *RATED_CONTESTS, Contest.PRACTICE])
    )
    empty = []
    for each, period in product(contests, periods):
        if game == EVERY_GAME:
            board = await podium.main_board(source, server.id, period, each)
        elif game in each.games:
            board = Board(each, game)
        else:
            continue
        if not await Listing(source, server.id, period, board).is_empty():
            return board, period
        empty.append((board, period))
    return empty[0]
