"""Seasons, games and members as the standings name them."""

from collections.abc import Iterable, Mapping

from babel.numbers import format_decimal

from bot.features.standings.values.contests import EVERY_GAME, Contest
from bot.features.standings.values.seasons import LONGEST_NAME, LONGEST_PRIZES, Season
from bot.features.standings.values.standings import Standing, shown_figure
from bot.present.names import member_name, plain, safe
from bot.present.reader import _, ngettext, reader
from bot.present.times import moment, relative
from bot.present.words import variant_title
from bot.values.variants import VARIANTS

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def season_label(season: Season | None) -> str:
    """Name a season, or all time, for a menu. `season_title` is for a message."""
    if season is None:
        return _("All time")
    if season.name:
        return plain(season.name, LONGEST_NAME)
    return _("Season {number}", number=season.number)


def season_title(season: Season | None) -> str:
    return safe(season_label(season), LONGEST_NAME)


def season_line(season: Season | None) -> str:
    title = season_title(season)
    if season is None or season.ends_at is None:
        return title
    if season.is_closed:
        return _("{season} · ended {when}", season=title, when=moment(season.ends_at))
    return _("{season} · ends {when}", season=title, when=relative(season.ends_at))


def game_title(game: str) -> str:
    return _("All games") if game == EVERY_GAME else variant_title(VARIANTS[game])


def podium_title(season: Season, game: str) -> str:
    """Where games cannot be added up, the overall podium is not one of all games."""
    return game_title(game) if game in (*season.contest.games, *VARIANTS) else _("Overall")


def prizes_line(prizes: str | None) -> str | None:
    return _("🎁 Prizes: {prizes}", prizes=safe(prizes, LONGEST_PRIZES)) if prizes else None


def figure_text(contest: Contest, figure: int) -> str:
    if contest is Contest.SKILL:
        return per_deal_text(shown_figure(contest, figure))
    return str(figure).replace("-", "−")


def per_deal_text(points: float) -> str:
    pattern = "+0.00;−0.00" if round(points, 2) else "0.00;0.00"
    return format_decimal(points, pattern, locale=reader().language)


def members_text(user_ids: Iterable[int], names: Mapping[int, str]) -> str:
    return " & ".join(member_name(id, names) for id in user_ids)


def rating_text(standing: Standing) -> str:
    return f"{standing.rating}{'?' * standing.is_provisional}"


def record_text(wins: int, games: int) -> str:
    return ngettext("won {wins} of {n} game", "won {wins} of {n} games", games, wins=wins)
