"""What the commands that browse games, seasons and boards share."""

from collections.abc import Mapping
from contextlib import AbstractContextManager

from discord.app_commands import Choice, locale_str

from bot.cogs.own_server import kept_to_server
from bot.delivery.reply import Reply, Shown
from bot.present.post import MOST_IN_A_MENU, Post
from bot.present.reader import N_, Reader, read_by, reader
from bot.values.variants import VARIANTS, Variant
from engine.games import GAMES


def _variant_name(variant: Variant) -> str | locale_str:
    if variant.seats is None:
        return variant.game.title
    message, values = N_("{game} for {seats}"), {"game": variant.game.title, "seats": variant.seats}
    return locale_str(message.format(**values), message=message, values=values)


GAME_CHOICES = [Choice(name=game.title, value=key) for key, game in GAMES.items()]
VARIANT_CHOICES = [Choice(name=_variant_name(v), value=key) for key, v in VARIANTS.items()]


def season_choices(labels: Mapping[int, str], typed: str) -> list[Choice[str]]:
    return [
        Choice(name=label, value=f"#{number}")
        for number, label in labels.items()
        if typed.strip().casefold() in f"{label} #{number}".casefold()
    ][:MOST_IN_A_MENU]


def read_in_public(reply: Reply) -> AbstractContextManager[None]:
    """Have a public answer worded in the server's language. In a DM it has only one reader."""
    return read_by(reader() if reply.is_in_dm else Reader(reply.server.language))


async def show_for_server(reply: Reply, post: Post) -> Shown:
    """Like `show`, for a post whose buttons and menus are about `reply.server`."""
    return await show(reply, kept_to_server(reply, post))


async def show(reply: Reply, post: Post) -> Shown:
    """Leave a public message as it is: whoever clicks on one goes on in a copy of their own."""
    return await (reply.update if reply.is_on_private_message else reply.private)(post)
