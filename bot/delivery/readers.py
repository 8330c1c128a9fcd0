"""Drawing a post for its reader: a member in private, or a server in public."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from bot.present.post import MOST_CHARACTERS, Post, length
from bot.present.reader import Reader, read_by
from bot.values.member import Member
from bot.values.server import Server

P = TypeVar("P", bound=Post | None)


class Readers:
    def for_member(self, member: Member, draw: Callable[[], P]) -> P:
        return _drawn(Reader(member.language, member.preferences.cards_in_words), draw)

    def for_server(self, server: Server, draw: Callable[[], P]) -> P:
        return _drawn(Reader(server.language), draw)


def _drawn(reader: Reader, draw: Callable[[], P]) -> P:
    """Fall back on plain cards where faces or words would make a message too long."""
    with read_by(reader):
        post = draw()
    if post is None or length(post.text) <= MOST_CHARACTERS:
        return post
    with read_by(replace(reader, cards_in_words=False, faces={})):
        return draw()
