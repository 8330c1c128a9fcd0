"""A member's profile."""

from bot.features.standings.messages.chart import rating_chart
from bot.features.standings.messages.seasons import (
    MEDALS,
    game_title,
    per_deal_text,
    podium_title,
    rating_text,
    record_text,
    season_title,
)
from bot.features.standings.values.contests import EVERY_GAME
from bot.features.standings.values.profiles import Career, Profile
from bot.present.games.statistics import statistics_lines
from bot.present.names import safe
from bot.present.post import Button, Item, Menu, Post, Row, action, lines, paragraphs
from bot.present.reader import _, ngettext
from bot.present.words import small
from bot.values.par import Fortune
from bot.values.rating_change import RatingChange
from bot.values.variants import VARIANTS

_TITLES_SHOWN = 4
_RATINGS_DRAWN = 20
_BARS = "▁▂▃▄▅▆▇█"
_FORM = {1: "✅", 0: "➖", -1: "❌"}


def profile_post(profile: Profile) -> Post:
    heading = f"### {safe(profile.name, 32)}"
    if profile.game is None:
        return Post(lines(heading, _("No finished game here yet. `/play` opens a table.")))
    careers = (_career_text(game, career) for game, career in profile.careers.items())
    unplayed = _("No finished game of {game} here yet.", game=game_title(profile.game))
    text = paragraphs(
        lines(heading, _title_lines(profile), careers),
        None if profile.game in profile.careers else unplayed,
        _details(profile, profile.game) if profile.form else None,
        _companions(profile),
    )
    rows: list[Row] = [(Button(_("Past games"), action("past", profile.user_id, EVERY_GAME, 1)),)]
    if profile.careers.keys() - {profile.game}:
        items = tuple(Item(game_title(g), g, is_chosen=g == profile.game) for g in profile.careers)
        rows.insert(0, Menu(_("Another game"), action("profile", profile.user_id), items))
    chart = rating_chart(profile.name, game_title(profile.game), _ratings(profile.history))
    return Post(text, tuple(rows), picture=chart)


def _title_lines(profile: Profile) -> list[str]:
    shown = [
        f"{MEDALS[title.place]} {season_title(season)} · {podium_title(season, title.game)}"
        for title, season in profile.titles[:_TITLES_SHOWN]
    ]
    if more := len(profile.titles) - len(shown):
        shown.append(small(ngettext("and {n} more title", "and {n} more titles", more)))
    return shown


def _career_text(game: str, career: Career) -> str:
    rated, place, practice, challenges = career
    title, notes = f"**{game_title(game)}**", []
    if place:
        notes.append(_("Place {place} this season", place=place))
    if challenges:
        record = record_text(challenges.wins, challenges.games)
        notes.append(
            _("In challenges: {rating} · {record}", rating=rating_text(challenges), record=record)
        )
    if practice:
        notes.append(_("In practice: {record}", record=record_text(practice.wins, practice.games)))
    if rated is None:
        return lines(title if challenges else _("{game} unrated", game=title), map(small, notes))
    figures = f"{title} {rating_text(rated)} · {record_text(rated.wins, rated.games)}"
    return lines(figures, map(small, notes))


def _details(profile: Profile, game: str) -> str:
    return lines(
        ngettext(
            "**{game}, over {n} deal**",
            "**{game}, over {n} deals**",
            profile.stats["deals"],
            game=game_title(game),
        ),
        _trend(profile, game),
        _("Form: {games}", games="".join(_FORM[entry.balance] for entry in profile.form)),
        _fortune_line(profile.fortune),
        statistics_lines(VARIANTS[game].game.key, profile.stats),
    )


def _fortune_line(fortune: Fortune) -> str | None:
    if not fortune.deals:
        return None
    return _(
        "Points a deal: {luck} by luck, {above_par} above par",
        luck=per_deal_text(fortune.luck / fortune.deals),
        above_par=per_deal_text(fortune.above_par / fortune.deals),
    )


def _ratings(history: list[RatingChange]) -> list[int]:
    """Return the rating before the first of these games, and after each."""
    return [*(first.before for first in history[:1]), *(change.after for change in history)]


def _trend(profile: Profile, game: str) -> str | None:
    if not (ratings := _ratings(profile.history[-_RATINGS_DRAWN:])):
        return None
    # A season's end may have decayed the rating since the last game.
    if (now := profile.careers[game].rated) and now.rating != ratings[-1]:
        ratings.append(now.rating)
    low, span = min(ratings), max(ratings) - min(ratings) or 1
    bars = "".join(_BARS[(rating - low) * (len(_BARS) - 1) // span] for rating in ratings)
    return _("Rating: {first} {chart} {last}", first=ratings[0], chart=bars, last=ratings[-1])


def _companions(profile: Profile) -> str:
    partners = [f"{safe(p.name)} · {record_text(p.wins, p.games)}" for p in profile.partners]
    rivals = [
        _("{wins}–{losses} against {name}", wins=r.wins, losses=r.losses, name=safe(r.name))
        for r in profile.rivals
    ]
    return paragraphs(
        lines(_("**Best partners**"), partners) if partners else None,
        lines(_("**Head to head**"), rivals) if rivals else None,
    )
