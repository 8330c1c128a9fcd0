"""A season's podium, the warning before it, the week's digest, and what the bot could not do."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.features.standings.messages.boards import board_title, leaders_text
from bot.features.standings.messages.seasons import (
    MEDALS,
    figure_text,
    game_title,
    members_text,
    prizes_line,
    season_label,
    season_title,
)
from bot.features.standings.values.bulletins import Task, TaskFailed
from bot.features.standings.values.contests import EVERY_GAME, Contest
from bot.features.standings.values.seasons import Minimums, Season
from bot.features.standings.values.standings import Board, Page, Title
from bot.present.names import safe
from bot.present.pictures.podium import Step, podium_picture
from bot.present.post import Button, Picture, Post, Row, action, lines, paragraphs
from bot.present.reader import _, ngettext
from bot.present.refusals import permission_names
from bot.present.times import moment, relative
from bot.present.words import small

_LEADERS_SHOWN = 3
# Those who are level share a place, so a podium can be crowded.
_TITLES_SHOWN = 5


def failure_post(failed: TaskFailed) -> Post:
    id = failed.channel_or_role_id
    if failed.task is Task.CHAMPION:
        text = _(
            "I could not pass on the champion's role, {role}. I need {permissions}, and the role "
            "must stand below mine. A moderator can try again with `/setup`.",
            role=f"<@&{id}>",
            permissions=permission_names(["manage_roles"]),
        )
    elif failed.task is Task.DELETED_ROLE:
        text = _(
            "I could not pass on the champion's role, because it has been deleted. A moderator can "
            "choose another with `/setup role`."
        )
    elif failed.task is Task.PIN:
        text = _(
            "I could not pin the leaderboard in {channel}. That takes {permissions} there, and "
            "room among the channel's pins.",
            channel=f"<#{id}>",
            permissions=permission_names(["pin_messages"]),
        )
    else:
        text = _(
            "I cannot post the standings in {channel}: it is gone, or I lack {permissions} there. "
            "A moderator can put that right with `/setup`.",
            channel=f"<#{id}>",
            permissions=permission_names(["view_channel", "send_messages"]),
        )
    return Post(text)


def podium_post(
    season: Season, main: Board, won: Sequence[Title], names: Mapping[int, str]
) -> Post:
    """`main` is the board that gives the overall title."""
    by_game = dict[str, list[Title]]()
    for title in sorted(won, key=lambda title: title.game != main.game):
        if title.game != EVERY_GAME or EVERY_GAME in main.contest.games:
            by_game.setdefault(title.game, []).append(title)
    if len(by_game) == 2 and _are_alike(*by_game.values()):
        by_game.pop(EVERY_GAME, None)
    steps = [_steps(season, game, titles, names) for game, titles in by_game.items()]
    if not steps and season.minimums:
        steps = [lines(_("Nobody qualified for the podium."), _minimums_line(season.minimums))]
    text = paragraphs(
        _("## 🏆 {season} is over", season=season_title(season)),
        *steps,
        prizes_line(season.prizes),
        lines(
            _deciding_line(main),
            small(_("A new season has begun. Every rating has gone halfway back to 1000.")),
        ),
    )
    pictures = (_picture(season, game, titles, names) for game, titles in by_game.items())
    return Post(
        text, _board_button(_("Final standings"), season, main), picture=next(pictures, None)
    )


def _picture(
    season: Season, game: str, titles: Sequence[Title], names: Mapping[int, str]
) -> Picture | None:
    steps = [
        Step(
            t.place, names.get(t.user_id, ""), figure_text(season.contest.deciding(game), t.figure)
        )
        for t in titles
    ]
    heading = f"{season_label(season)} · {game_title(game)}"
    return podium_picture(heading, steps[:_TITLES_SHOWN])


def _figure(contest: Contest, figure: int) -> str:
    """A rating is known by its looks. The others need a word, for which a picture has no room."""
    shown = figure_text(contest, figure)
    if contest is Contest.SKILL:
        return _("{points} above par a deal", points=shown)
    if contest is Contest.POINTS:
        return ngettext("{points} point", "{points} points", abs(figure), points=shown)
    return shown


def _are_alike(first: Sequence[Title], second: Sequence[Title]) -> bool:
    return [title[2:] for title in first] == [title[2:] for title in second]


def _steps(season: Season, game: str, titles: Sequence[Title], names: Mapping[int, str]) -> str:
    more = len(titles) - _TITLES_SHOWN
    return lines(
        f"**{game_title(game)}**",
        (
            f"{MEDALS[t.place]} {members_text([t.user_id], names)} · "
            + _figure(season.contest.deciding(game), t.figure)
            for t in titles[:_TITLES_SHOWN]
        ),
        small(ngettext("and {n} more", "and {n} more", more)) if more > 0 else None,
    )


def season_ending_post(season: Season, board: Page) -> Post:
    assert season.ends_at is not None
    text = paragraphs(
        lines(
            _(
                "### {season} ends {when}",
                season=season_title(season),
                when=relative(season.ends_at),
            ),
            _("Games count for it if they end before {time}.", time=moment(season.ends_at)),
            _minimums_line(board.terms.minimums),
        ),
        leaders_text(board, _LEADERS_SHOWN),
        prizes_line(board.terms.prizes),
    )
    return Post(text, _board_button(_("My place"), season, Board(board.terms.contest)))


def digest_post(
    games: Counter[str],
    most_played: list[tuple[str, int]],
    most_gained: list[tuple[str, int]],
    board: Page,
) -> Post:
    """Word a week: its finished games by game, and by name who played and gained the most."""
    played = ngettext("{n} game was played.", "{n} games were played.", games.total())
    by_game = " · ".join(f"{game_title(game)} {n}" for game, n in games.most_common())
    busiest = [
        ngettext("{name} · {n} game", "{name} · {n} games", n, name=safe(name))
        for name, n in most_played
    ]
    climbers = [f"{safe(name)} · {gain:+}" for name, gain in most_gained]
    return Post(
        paragraphs(
            lines(_("### Last week at the tables"), played, small(by_game)),
            lines(_("**Busiest**"), busiest) if busiest else None,
            lines(_("**Biggest climbers**"), climbers) if climbers else None,
            leaders_text(board, _LEADERS_SHOWN),
        )
    )


def _minimums_line(minimums: Minimums) -> str:
    return small(
        _(
            "Needed for the podium: a win, full rated games {games}, different opponents "
            "{opponents}. A short game counts as part of one.",
            games=minimums.games,
            opponents=minimums.opponents,
        )
    )


def _deciding_line(main: Board) -> str | None:
    if main.game == EVERY_GAME:
        return None
    if main.contest is Contest.SKILL:
        return small(_("The title goes by: {board}", board=board_title(main)))
    return small(_("The title goes by {board}, the game played most.", board=board_title(main)))


def _board_button(label: str, season: Season, board: Board) -> tuple[Row, ...]:
    return ((Button(label, action("board place", *board, season.number)),),)
