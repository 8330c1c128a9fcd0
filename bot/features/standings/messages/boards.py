"""The leaderboard: a page of it, and the pinned one."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice

from bot.features.standings.messages.seasons import (
    MEDALS,
    figure_text,
    game_title,
    members_text,
    prizes_line,
    rating_text,
    record_text,
    season_line,
)
from bot.features.standings.values.contests import (
    EVERY_GAME,
    RATED_CONTESTS,
    TITLE_CONTESTS,
    Contest,
)
from bot.features.standings.values.seasons import ALL_TIME
from bot.features.standings.values.standings import (
    PROVISIONAL_GAMES,
    Board,
    Line,
    Page,
    Prospect,
    Standing,
    figure_of,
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

CONTEST_NAMES = {
    Contest.RATINGS: N_("Ratings"),
    Contest.SKILL: N_("Skill"),
    Contest.POINTS: N_("Points scored"),
    Contest.CHALLENGES: N_("Challenges"),
    Contest.PAIRS: N_("Pairs"),
    Contest.LONERS: N_("Loners made"),
    Contest.EUCHRES: N_("Euchres"),
    Contest.NIGHTS: N_("Nights attended"),
    Contest.PRACTICE: N_("Practice record"),
}
_NO_RATED_GAME = N_("No rated game is on this board yet. `/play` opens a table.")
_NOBODY_YET = N_("Nobody is on this board yet. Only rated games count.")
_EMPTY = {
    Contest.RATINGS: _NO_RATED_GAME,
    Contest.SKILL: N_("Nobody is on this board yet. A rated game counts once its par is known."),
    Contest.POINTS: _NO_RATED_GAME,
    Contest.NIGHTS: N_("No club night is on this board yet. `/league create` plans one."),
    Contest.PAIRS: N_("No pair is on this board yet. It takes two rated games as partners."),
    Contest.PRACTICE: N_("No game with computer players is on this board yet."),
    Contest.CHALLENGES: N_("No challenge is on this board yet. `/challenge` starts one."),
}
_WEIGHED = N_("From rated games. Those that count for less add less.")
_NOTES = {
    Contest.SKILL: N_(
        "Points a deal above par, which is what computers make of the same cards. It allows for "
        "partners and opponents, and stays near 0 while games are few."
    ),
    Contest.POINTS: _WEIGHED,
    Contest.LONERS: _WEIGHED,
    Contest.EUCHRES: _WEIGHED,
    Contest.NIGHTS: N_("A club night counts for those who finished a rated game at it."),
    Contest.PAIRS: N_("Pairs stand by their wins less their losses in rated games."),
    Contest.PRACTICE: N_("These games had computer players. Games among people earn a rating."),
}
_BY_RECORD = (Contest.PAIRS, Contest.PRACTICE)


def board_post(page: Page, seasons: Mapping[int, str]) -> Post:
    return Post(
        paragraphs(_board_text(page), _own_text(page)),
        (
            *_page_buttons(page),
            _contest_menu(page),
            *_game_menu(page),
            *_season_menu(page, seasons),
        ),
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
    name = _(CONTEST_NAMES[board.contest])
    return name if board.contest.games == [EVERY_GAME] else f"{name} · {game_title(board.game)}"


def _board_text(page: Page) -> str:
    contest, notes = page.board.contest, []
    if page.lines and contest in _NOTES:
        notes.append(_(_NOTES[contest]))
    elif contest in RATED_CONTESTS and any(
        line.standing.is_provisional for line in (*page.lines, page.own) if line
    ):
        notes.append(_("“?” marks fewer than {games} full games.", games=PROVISIONAL_GAMES))
    if page.has_gaps:
        notes.append(_("Members who have left the boards since keep their places, unseen."))
    if page.is_being_recounted:
        notes.append(_("The standings are being worked out afresh."))
    return lines(
        f"### {board_title(page.board)}",
        small(season_line(page.season)),
        [_line(page, line) for line in page.lines] or _nobody_text(page),
        prizes_line(page.terms.prizes) if page.season else None,
        map(small, notes),
    )


def _nobody_text(page: Page) -> str:
    return "" if page.has_gaps else _(_EMPTY.get(page.board.contest, _NOBODY_YET))


def _line(page: Page, line: Line) -> str:
    standing, who = line.standing, members_text(line.user_ids, page.names)
    medal = next((MEDALS[t.place] for t in page.titles if t.user_id in line.user_ids), "")
    return f"{line.place}\\. {medal}**{who}** {_figures(page.board.contest, standing)}"


def _figures(contest: Contest, standing: Standing) -> str:
    record = record_text(standing.wins, standing.games)
    if contest in RATED_CONTESTS:
        return f"{rating_text(standing)} · {record}"
    if contest in _BY_RECORD:
        return f"· {record}"
    figure = figure_text(contest, figure_of(contest, standing.points))
    return f"{figure} · {record}" if contest in TITLE_CONTESTS else figure


def _own_text(page: Page) -> str:
    """Name the asker rather than say “you”: the answer to the command is for all to see."""
    if page.is_asker_hidden:
        return small(_("You hide from the boards. `/privacy` changes that."))
    if page.own is None:
        is_near = _is_open(page) and page.board.contest in (
            *TITLE_CONTESTS,
            *RATED_CONTESTS,
            *_BY_RECORD,
        )
        return small(_("Finish a game of this kind to get on the board.")) if is_near else ""
    name, said = members_text(page.own.user_ids, page.names), []
    if page.own in page.lines:
        said.append(_("📍 {name}: place {place}", name=name, place=page.own.place))
    else:
        said.append(f"📍 {_line(page, page.own)}")
    return lines(
        said, map(small, _prospect_lines(page.prospect, page.own.standing) if page.prospect else ())
    )


def _prospect_lines(prospect: Prospect, standing: Standing) -> Iterator[str]:
    games, opponents = prospect.lacking
    if prospect.is_qualified:
        yield _("Qualified for the podium.")
    elif prospect.is_barred:
        # For all to see, so it does not say why.
        yield _("Not in the running for the podium at present.")
    elif games or opponents:
        if games:
            yield ngettext(
                "To qualify for the podium: {n} more game.",
                "To qualify for the podium: {n} more games.",
                games,
            )
        if games and standing.full_games < standing.games:
            yield _(
                "Some games counted for less: {games} played, {full} counted.",
                games=standing.games,
                full=standing.full_games,
            )
        if opponents:
            yield ngettext(
                "To qualify for the podium: {n} new opponent.",
                "To qualify for the podium: {n} new opponents.",
                opponents,
            )
    elif prospect.lacks_a_win:
        yield _("To qualify for the podium: a win.")
    else:
        yield _("To qualify for the podium: get out of last place.")


def _page_buttons(page: Page) -> tuple[Row, ...]:
    if len(page.pages) == 1:
        return ()
    board = *page.board, _season_number(page)
    id_of = partial(action, "board", *board)
    previous, following = page_buttons(id_of, page.number, page.pages)
    position = Button(f"{page.number} / {len(page.pages)}", id_of(page.number), is_enabled=False)
    return ((previous, position, following, Button(_("My place"), action("board place", *board))),)


def _contest_menu(page: Page) -> Menu:
    """Each item keeps to the game that is shown, if it has a board for it."""
    game = page.board.game
    boards = (Board(each, game if game in each.games else EVERY_GAME) for each in Contest)
    deciding = _("Decides the title") if page.season else None
    items = tuple(
        Item(
            _(CONTEST_NAMES[board.contest]),
            board.key,
            deciding if board.contest is page.terms.contest.deciding(game) else None,
            is_chosen=board == page.board,
        )
        for board in boards
    )
    return Menu(_("Another board"), action("board choice", _season_number(page)), items)


def _game_menu(page: Page) -> tuple[Row, ...]:
    contest, shown = page.board
    if len(contest.games) == 1:
        return ()
    items = tuple(Item(game_title(game), game, is_chosen=game == shown) for game in contest.games)
    return (Menu(_("Another game"), action("board game", contest, _season_number(page)), items),)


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
