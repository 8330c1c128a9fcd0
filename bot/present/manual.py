"""The rule pages and the help, as messages."""

from functools import partial
from typing import Any

from bot.present import frame
from bot.present.lobby import fine_print
from bot.present.pages import nearest_page, page_buttons
from bot.present.post import Button, Item, Menu, Post, Style, action, lines, paragraphs, rows_of
from bot.present.reader import _, public_label
from bot.present.rulebook import option_lines, pages
from bot.present.words import small
from bot.values.table import Table
from engine.game import Game
from engine.games import GAMES


def rules_post(game: Game[Any], number: int = 0, table: Table | None = None) -> Post:
    """Show one page of a game's rules, the first with a table's own options if there is one."""
    book = pages(game)
    number = nearest_page(number, range(len(book)))
    here = None
    if table and number == 0:
        here = lines(
            f"**{frame.title(table)}** · {frame.goal(table)}",
            frame.variant_line(table),
            fine_print(table),
            option_lines(table.plan),
        )
    page = book[number]
    place = small(_("Page {number} of {pages}", number=number + 1, pages=len(book)))
    text = paragraphs(here, lines(f"### {game.title}: {page.title}", page.text), place)
    where = game.key, table.id if table else 0
    contents = tuple(Item(p.title, str(at), None, at == number) for at, p in enumerate(book))
    buttons = (
        *page_buttons(partial(action, "page", *where), number, range(len(book))),
        Button(_("Learn by playing"), action("learn", game.key), Style.GOOD),
    )
    return Post(text, (buttons, Menu(_("Contents"), action("contents", *where), contents)))


def help_post(server_language: str | None = None) -> Post:
    text = lines(
        _(
            "`/play` opens a table. Others press **{join}**, or you press **{start}**. "
            "Your cards come by DM, or with `/hand`.",
            join=public_label("Join", server_language),
            start=public_label("Start with computers", server_language),
        ),
        _(
            "- **Learn** with `/learn` and `/rules`.\n"
            "- **Find a table** with `/games`, `/table` or `/one-more`.\n"
            "- **Take days** with `pace:daily`. `/settings` keeps your nights quiet, and "
            "`/holiday` stops your clocks.\n"
            "- **Compete** in the `/daily` deal or a `/league`, or `/challenge` somebody to the "
            "same deals, each in your own time.\n"
            "- **Compare** with `/leaderboard`, `/profile` and `/history`."
        ),
        small(
            _(
                "Trouble with a player: `/report`, `/avoid`. Your data: `/privacy`. "
                "Moderators: `/setup`, `/moderate`, `/season`, `/daily-setup`."
            )
        ),
        _("**The rules**"),
    )
    books = [Button(game.title, action("book", game.key)) for game in GAMES.values()]
    return Post(text, rows_of(books, 3))
