"""Drawing a post for its reader: a member in private, or a server in public."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from bot.present import faces
from bot.present.post import MOST_CHARACTERS, Post, length
from bot.present.reader import Reader, read_by
from bot.values.member import Member
from bot.values.server import Server

P = TypeVar("P", bound=Post | None)


class Renderer:
    def __init__(self) -> None:
        self.use_faces({})

    def use_faces(self, ids: Mapping[str, int]) -> None:
        """Show cards as these emoji, given by name, as far as they make a whole pack."""
        self._two_colours = faces.markup(ids, four_colours=False)
        self._four_colours = faces.markup(ids, four_colours=True) or self._two_colours

    def for_member(self, member: Member, draw: Callable[[], P]) -> P:
        likes = member.preferences
        pack = self._four_colours if likes.four_colours else self._two_colours
        return _drawn(Reader(member.language, likes.cards_in_words, pack), draw)

    def for_server(self, server: Server, draw: Callable[[], P]) -> P:
        return _drawn(Reader(server.language, faces=self._two_colours), draw)


def _drawn(reader: Reader, draw: Callable[[], P]) -> P:
    """Fall back on plain cards where faces or words would make a message too long."""
    with read_by(reader):
        post = draw()
    if post is None or length(post.text) <= MOST_CHARACTERS:
        return post
    with read_by(replace(reader, cards_in_words=False, faces={})):
        return draw()
