"""The leaderboard: a page of it, and the pinned one."""

from collections.abc import Mapping
from functools import partial
from itertools import islice

from bot.features.standings.messages.seasons import (
    MEDALS,
    game_title,
    members_text,
    rating_text,
    record_text,
    season_line,
)
from bot.features.standings.values.seasons import ALL_TIME
from bot.features.standings.values.standings import (
    EVERY_GAME,
    PAIRED_GAMES,
    PROVISIONAL_GAMES,
    RATED_CONTESTS,
    Board,
    Contest,
    Line,
    Page,
)
from bot.present.pages import page_buttons
from bot.present.post import (
    MOST_IN_A_MENU,
    Button,
    Item,
    Menu,
    Post,
    Row,
    action,
    lines,
    paragraphs,
)
from bot.present.reader import N_, _, ngettext
from bot.present.words import small
from bot.values.variants import VARIANTS

_TITLES = {
    Contest.RATINGS: N_("Ratings · {game}"),
    Contest.PAIRS: N_("Pairs · {game}"),
    Contest.PRACTICE: N_("Practice record · {game}"),
    Contest.CHALLENGES: N_("Challenges · {game}"),
}
_EMPTY = {
    Contest.RATINGS: N_("No rated game is on this board yet. `/play` opens a table."),
    Contest.PAIRS: N_("No pair is on this board yet. It takes two rated games as partners."),
    Contest.PRACTICE: N_("No game with computer players is on this board yet."),
    Contest.CHALLENGES: N_("No challenge is on this board yet. `/challenge` starts one."),
}
_NOTES = {
    Contest.PAIRS: N_("Pairs stand by their wins less their losses in rated games."),
    Contest.PRACTICE: N_("These games had computer players. Games among people earn a rating."),
}


def board_post(page: Page, seasons: Mapping[int, str]) -> Post:
    return Post(
        paragraphs(_board_text(page), _own_text(page)),
        (*_page_buttons(page), _board_menu(page), *_season_menu(page, seasons)),
    )


def pinned_post(page: Page) -> Post:
    id = action("board place", *page.board, _season_number(page))
    return Post(_board_text(page), ((Button(_("My place, and other boards"), id),),))


def leaders_text(page: Page, most: int) -> str:
    """Show the top of a board within another message."""
    if not page.lines:
        return ""
    return lines(
        f"**{board_title(page.board)}**", (_line(page, line) for line in page.lines[:most])
    )


def board_title(board: Board) -> str:
    return _(_TITLES[board.contest], game=game_title(board.game))


def _board_text(page: Page) -> str:
    contest, notes = page.board.contest, []
    if page.lines and contest in _NOTES:
        notes.append(_(_NOTES[contest]))
    elif any(line.standing.is_provisional for line in (*page.lines, page.own) if line):
        notes.append(_("“?” marks fewer than {games} full games.", games=PROVISIONAL_GAMES))
    if page.is_being_recounted:
        notes.append(_("A result was corrected. The new figures will be here in a moment."))
    return lines(
        f"### {board_title(page.board)}",
        small(season_line(page.season)),
        [_line(page, line) for line in page.lines] or _(_EMPTY[contest]),
        map(small, notes),
    )


def _line(page: Page, line: Line) -> str:
    standing, who = line.standing, members_text(line.user_ids, page.names)
    medal = next((MEDALS[t.place] for t in page.titles if t.user_id in line.user_ids), "")
    rating = f" {rating_text(standing)}" if page.board.contest in RATED_CONTESTS else ""
    record = record_text(standing.wins, standing.games)
    return f"{line.place}\\. {medal}**{who}**{rating} · {record}"


def _own_text(page: Page) -> str:
    """Name the asker rather than say “you”: the answer to the command is for all to see."""
    if page.is_asker_hidden:
        return small(_("You hide from the boards. `/privacy` changes that."))
    if page.own is None:
        return small(_("Finish a game of this kind to get on the board.")) if _is_open(page) else ""
    name, said = members_text(page.own.user_ids, page.names), []
    if page.own in page.lines:
        said.append(_("📍 {name}: place {place}", name=name, place=page.own.place))
    else:
        said.append(f"📍 {_line(page, page.own)}")
    if page.lacking and page.lacking.games:
        more = ngettext(
            "To qualify for the podium: {n} more game.",
            "To qualify for the podium: {n} more games.",
            page.lacking.games,
        )
        said.append(small(more))
    if page.lacking and page.lacking.opponents:
        more = ngettext(
            "To qualify for the podium: {n} new opponent.",
            "To qualify for the podium: {n} new opponents.",
            page.lacking.opponents,
        )
        said.append(small(more))
    if page.lacking and not any(page.lacking):
        said.append(small(_("Qualified for the podium.")))
    return lines(said)


def _page_buttons(page: Page) -> tuple[Row, ...]:
    if len(page.pages) == 1:
        return ()
    board = *page.board, _season_number(page)
    id_of = partial(action, "board", *board)
    previous, following = page_buttons(id_of, page.number, page.pages)
    position = Button(f"{page.number} / {len(page.pages)}", id_of(page.number), is_enabled=False)
    return ((previous, position, following, Button(_("My place"), action("board place", *board))),)


def _board_menu(page: Page) -> Menu:
    boards = [
        *(Board(each, game) for each in RATED_CONTESTS for game in (EVERY_GAME, *VARIANTS)),
        *(Board(Contest.PAIRS, key) for key in PAIRED_GAMES),
        *(Board(Contest.PRACTICE, game) for game in (EVERY_GAME, *VARIANTS)),
    ]
    items = tuple(Item(board_title(b), b.key, is_chosen=b == page.board) for b in boards)
    return Menu(_("Another board"), action("board choice", _season_number(page)), items)


def _season_menu(page: Page, seasons: Mapping[int, str]) -> tuple[Row, ...]:
    """`seasons` holds the labels by number, all time first. The menu has all time last."""
    all_time, *newest = islice(seasons.items(), MOST_IN_A_MENU)
    if not newest:
        return ()
    shown = _season_number(page)
    items = tuple(Item(label, str(n), is_chosen=n == shown) for n, label in (*newest, all_time))
    return (Menu(_("Another season"), action("board season", *page.board), items),)


def _season_number(page: Page) -> int:
    return page.season.number if page.season else ALL_TIME


def _is_open(page: Page) -> bool:
    return bool(page.lines) and not (page.season and page.season.is_closed)
