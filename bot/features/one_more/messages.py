"""The answers to `/one-more`, and the invitation to a lobby."""

from bot.present import frame
from bot.present.lobby import pace_text, rules_text
from bot.present.names import safe
from bot.present.post import Button, Post, action, lines
from bot.present.reader import _
from bot.present.times import duration
from bot.present.words import small
from bot.values.server import Server
from bot.values.table import Table
from engine.games import GAMES


def subscribed_post(guild_id: int, game: str | None, rest: int) -> Post:
    if game:
        said = _("I will DM you when a {game} lobby here needs one more.", game=GAMES[game].title)
    else:
        said = _("I will DM you when a lobby here needs one more.")
    limits = _(
        "Once in {time} at most, and never in your sleep hours, on holiday or during a live game.",
        time=duration(rest),
    )
    return Post(lines(said, small(limits)), _stop_rows(guild_id))


def unsubscribed_post() -> Post:
    return Post(
        _("I will no longer tell you of that server's lobbies. `/one-more` starts it again.")
    )


def invitation_post(table: Table, server: Server) -> Post:
    said = _(
        "**One more is needed** at {table} in {server}.",
        table=frame.linked_title(table),
        server=safe(server.name, 40),
    )
    return Post(
        lines(said, small(rules_text(table)), small(pace_text(table.plan))),
        _stop_rows(server.id),
        is_loud=True,
    )


def _stop_rows(guild_id: int) -> tuple[tuple[Button]]:
    return ((Button(_("Stop telling me"), action("no-more", guild_id)),),)
