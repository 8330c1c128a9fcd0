"""The card, and the choices of a game that follow it."""

from bot.present.lobby import dm_notice
from bot.present.post import Button, Item, Menu, Post, Row, Style, action, lines, rows_of
from bot.present.reader import _
from bot.present.words import listed, small
from engine.games import GAMES


def card_post() -> Post:
    text = lines(
        _("### Pull up a chair"),
        _(
            "Play {games} with friends or against computers, live or over days.",
            games=listed((game.title for game in GAMES.values()), "or"),
        ),
        small(_("`/help` brings this card back.")),
    )
    playing = (
        Button(_("Play"), action("choose game"), Style.MAIN),
        Button(_("Learn"), action("choose lesson")),
        Button(_("Today's deal"), action("daily")),
    )
    others = (
        Button(_("Challenge"), action("challenge")),
        Button(_("Leaderboard"), action("leaderboard")),
        Button(_("More"), action("commands")),
    )
    return Post(text, (playing, others))


def games_post(*, is_in_server: bool) -> Post:
    ask = _("**Which game?** A tap deals you in against computers, with no hurry.")
    rows = _game_rows("play", 1)
    if not is_in_server:
        return Post(
            lines(ask, small(_("To play with people, use `/play` in a server's channel."))), rows
        )
    items = tuple(Item(game.title, key) for key, game in GAMES.items())
    together = Menu(_("Or open a table for others"), action("play choice"), items)
    return Post(lines(ask, dm_notice()), (*rows, together))


def lessons_post() -> Post:
    return Post(
        _("**Which game?** Each has a few short lessons, a move each."), _game_rows("learn")
    )


def _game_rows(verb: str, *args: object) -> tuple[Row, ...]:
    buttons = [Button(game.title, action(verb, key, *args)) for key, game in GAMES.items()]
    return rows_of(buttons, 3)
