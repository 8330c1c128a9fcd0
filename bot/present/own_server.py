"""Messages in a DM that are about one of the member's servers."""

from collections.abc import Sequence
from dataclasses import replace

from bot.present.names import plain, safe
from bot.present.post import (
    MOST_IN_A_ROW,
    MOST_ROWS,
    Button,
    MemberMenu,
    Menu,
    Post,
    Row,
    for_server,
    lines,
    rows_of,
)
from bot.present.reader import _
from bot.present.words import small
from bot.values.server import Server

_LONGEST_NAME = 32


def which_server_post(servers: Sequence[Server], then: str) -> Post:
    """Offer a button for each server, which does the action `then` for it."""
    buttons = [
        Button(plain(_name(server), _LONGEST_NAME), for_server(server.id, then))
        for server in servers[: MOST_ROWS * MOST_IN_A_ROW]
    ]
    return Post(_("For which server?"), rows_of(buttons))


def about_server(server: Server, post: Post) -> Post:
    """Name the server under a post, and keep every click on the post with that server."""

    def kept(row: Row) -> Row:
        if isinstance(row, Menu | MemberMenu):
            return row._replace(id=for_server(server.id, row.id))
        return tuple(button._replace(id=for_server(server.id, button.id)) for button in row)

    text = lines(post.text, small(_("In {server}", server=safe(_name(server), _LONGEST_NAME))))
    return replace(post, text=text, rows=tuple(map(kept, post.rows)))


def _name(server: Server) -> str:
    """Earlier releases did not store every server's name."""
    return server.name or str(server.id)
