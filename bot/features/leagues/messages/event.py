"""A club night as its server's list of events shows it. No member is named there."""

from bot.features.leagues.values import CHECK_IN_LASTS, LONGEST_NAME, League
from bot.present.names import plain
from bot.present.post import lines
from bot.present.reader import _
from bot.present.times import duration


def event_name(league: League) -> str:
    if league.name:
        return plain(league.name, LONGEST_NAME)
    if league.is_cup:
        return _("{game} cup", game=league.game.title)
    return _("{game} night", game=league.game.title)


def event_description(league: League) -> str:
    said = _(
        "{game} in {channel}. To play, join there and check in during the last {time}: marking "
        "yourself as interested is not enough.",
        game=league.game.title,
        channel=f"<#{league.channel_id}>",
        time=duration(CHECK_IN_LASTS),
    )
    return lines(said, event_mark(league.id))


def event_mark(league_id: int) -> str:
    """The last line of a description, by which an event is known again in any language."""
    return f"🏆 #{league_id}"
