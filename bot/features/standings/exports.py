"""Standings and results as rows, for a file. Names are as typed: the writer keeps them text."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import NamedTuple

from bot.features.standings.seasons import terms_of
from bot.features.standings.sql import results, standings, titles
from bot.features.standings.sql.boards import Listing
from bot.features.standings.values.contests import EVERY_GAME, Contest
from bot.features.standings.values.results import Result
from bot.features.standings.values.seasons import Season
from bot.features.standings.values.standings import Board, figure_of, shown_figure
from bot.store import restrictions
from bot.store.database import Source
from bot.values.server import Server
from bot.values.zones import tzinfo_of

_AT_A_TIME = 200


class StandingRow(NamedTuple):
    """A line of the ratings. `game` is a game's key, or `all`."""

    game: str
    place: int
    user_id: int
    name: str
    rating: int
    provisional: bool
    games: int
    wins: int


class BoardRow(NamedTuple):
    """A line of any board. `game` is a game's key, or `all`; `figure` is what the board ranks by.

    `title` is the place on that board's podium. Only pairs have a partner.
    """

    board: str
    game: str
    place: int
    user_id: int
    name: str
    figure: float
    games: int
    wins: int
    title: int | None
    partner_id: int | None
    partner_name: str


class ResultRow(NamedTuple):
    """One member's part in one game. A member who hides or was forgotten has no id or name."""

    table: int
    ended: datetime
    season: int
    game: str
    kind: str
    finished: bool
    void: bool
    seat: int
    user_id: int | None
    name: str
    role: str
    score: float
    place: int
    won: bool
    rating_before: int | None
    rating_after: int | None


async def standing_rows(
    source: Source, server: Server, season: Season | None
) -> AsyncIterator[StandingRow]:
    """Yield the ratings of a season, or of all time."""
    names = await results.all_names(source, server.id)
    for game in Contest.RATINGS.games:
        listing = Listing(source, server.id, season, Board(Contest.RATINGS, game))
        async for place, (user_id,), own in listing.all_lines():
            figures = own.rating, own.is_provisional, own.games, own.wins
            yield StandingRow(_game_column(game), place, user_id, names.get(user_id, ""), *figures)


async def board_rows(
    source: Source, server: Server, season: Season | None
) -> AsyncIterator[BoardRow]:
    """Yield every board of a season, or of all time, beginning with those that decide titles."""
    names, chosen = await results.all_names(source, server.id), terms_of(season, server).contest
    won = await titles.of_season(source, server.id, season.number) if season else []
    places = {(Board(chosen.deciding(t.game), t.game), t.user_id): t.place for t in won}
    contests = dict.fromkeys([chosen, *Contest])
    for board in (Board(contest, game) for contest in contests for game in contest.games):
        async for line in Listing(source, server.id, season, board).all_lines():
            (user_id, *partner), standing = line.user_ids, line.standing
            yield BoardRow(
                game=_game_column(board.game),
                place=line.place,
                user_id=user_id,
                name=names.get(user_id, ""),
                games=standing.games,
                wins=standing.wins,
                board=board.contest.value,
                figure=shown_figure(board.contest, figure_of(board.contest, standing.points)),
                title=places.get((board, user_id)),
                partner_id=partner[0] if partner else None,
                partner_name=names.get(partner[0], "") if partner else "",
            )


async def result_rows(
    source: Source, server: Server, *, season: int | None = None
) -> AsyncIterator[ResultRow]:
    """Yield a server's results, or those of one season, oldest first."""
    number = 0
    while page := await results.after(source, server.id, number, most=_AT_A_TIME):
        number = page[-1].number
        page = [result for result in page if season in (None, result.season)]
        players = {entry.user_id for result in page for entry in result.entries}
        shown = players - await restrictions.hidden_among(source, players)
        for row in await _rows(source, server, page, shown):
            yield row


async def rows_of_member(source: Source, server: Server, user_id: int) -> list[ResultRow]:
    """Return a member's own part in their games here. `store.results.servers_of` lists servers."""
    played = await results.of_member_since(source, server.id, user_id, 0.0)
    return [
        row
        for at in range(0, len(played), _AT_A_TIME)
        for row in await _rows(source, server, played[at : at + _AT_A_TIME], {user_id})
        if row.user_id == user_id
    ]


async def _rows(
    source: Source, server: Server, page: list[Result], shown: set[int]
) -> list[ResultRow]:
    names = await results.names(source, server.id, shown)
    changes = await standings.rating_changes(source, [result.table_id for result in page])
    zone, rows = tzinfo_of(server.settings.zone), []
    for result in page:
        for entry in result.entries:
            is_named = entry.user_id in names
            change = changes[result.table_id].get(entry.user_id) if is_named else None
            rows.append(
                ResultRow(
                    table=result.table_id,
                    ended=datetime.fromtimestamp(int(result.ended_at), zone),
                    season=result.season,
                    game=result.game,
                    kind=result.kind.value,
                    finished=result.is_finished,
                    void=result.is_void,
                    seat=entry.seat,
                    user_id=entry.user_id if is_named else None,
                    name=names.get(entry.user_id, ""),
                    role=entry.role.value,
                    score=result.scores[entry.seat],
                    place=entry.place,
                    won=entry.has_won,
                    rating_before=change.before if change else None,
                    rating_after=change.after if change else None,
                )
            )
    return rows


def _game_column(game: str) -> str:
    return "all" if game == EVERY_GAME else game
