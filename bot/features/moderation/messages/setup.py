"""Messages about a server's settings, and about the permissions that they lack."""

from collections.abc import Sequence
from typing import Any

import msgspec

from bot.features.moderation.values import Problem, ProblemKind, Purpose
from bot.features.standings.messages.boards import CONTEST_NAMES
from bot.features.standings.messages.seasons import season_line
from bot.features.standings.values.contests import Contest
from bot.features.standings.values.seasons import LONGEST_PRIZES, Season
from bot.present.names import safe
from bot.present.post import Post, clipped, lines, paragraphs
from bot.present.reader import N_, _, ngettext, public_label
from bot.present.refusals import permission_names
from bot.present.rulebook import option_title, preset_title, rules_summary
from bot.present.times import duration
from bot.present.words import listed, small
from bot.values import rule_sets
from bot.values.language import LANGUAGES
from bot.values.server import LONGEST_RULES_NAME, SavedRules, SeasonKind, ServerSettings
from bot.values.table import LIVE
from engine.game import Game
from engine.games import GAMES
from engine.options import Rules, Value

CHANNEL_PURPOSES = {
    Purpose.TABLES: N_("Tables"),
    Purpose.ANNOUNCEMENTS: N_("Announcements"),
    Purpose.BOARD: N_("Pinned board"),
    Purpose.REPORTS: N_("Reports"),
}
ROLE_PURPOSES = {
    Purpose.MODERATORS: N_("Moderators"),
    Purpose.CHAMPION: N_("Champion"),
    Purpose.PING: N_("Lobby ping"),
}
DISCORDS_LANGUAGE = N_("As set in Discord")
SEASON_KINDS = {
    SeasonKind.MONTHLY: N_("Monthly"),
    SeasonKind.QUARTERLY: N_("Quarterly"),
    SeasonKind.OWN_DATES: N_("Own dates"),
    SeasonKind.NONE: N_("No seasons"),
}

_SECTIONS = (
    (
        N_("**Channels** `/setup channel`"),
        ("play_channel_ids", "announcement_channel_id", "board_channel_id", "report_channel_id"),
    ),
    (N_("**Roles** `/setup role`"), ("moderator_role_id", "champion_role_id", "ping_role_id")),
    (N_("**New tables** `/setup defaults`"), ("turn_seconds", "presets")),
    (N_("**Public messages** `/setup defaults`"), ("language",)),
    (N_("**Own rules** `/setup rules`"), ("saved_rules",)),
    (N_("**Rated games** `/setup rated`"), ("rated_rules",)),
    (
        N_("**Seasons** `/setup seasons`"),
        (
            "season_kind",
            "zone",
            "title_board",
            "prizes",
            "minimum_games",
            "minimum_opponents",
            "has_digest",
            "has_season_warning",
        ),
    ),
)
_LONGEST_CHANGES = 1200
_LONGEST_SUMMARY = 70


def settings_post(settings: ServerSettings, season: Season | None) -> Post:
    said = _setting_lines(settings)
    sections = (lines(_(title), (f"- {said[key]}" for key in keys)) for title, keys in _SECTIONS)
    now = _("Now: {season}. `/season` names, extends or ends it.", season=season_line(season))
    return Post(
        lines(
            _("### This server's settings"),
            paragraphs(*sections),
            _unrated_defaults(settings),
            small(now) if season else None,
        )
    )


def saved_post(
    changes: str,
    settings: ServerSettings,
    season: Season | None,
    problems: Sequence[Problem] | None,
) -> Post:
    """`changes` holds the settings that changed, as JSON. `season` is given if it may have."""
    said = changes_text(changes)
    saved = lines(_("**Saved.**"), said) if said else _("Nothing has changed.")
    now = _("Now: {season}", season=season_line(season)) if season else None
    if season and season.ends_at is None and settings.season_kind is SeasonKind.OWN_DATES:
        now = lines(now, _("It has no end until you set one with `/season extend`."))
    return Post(
        paragraphs(lines(saved, now, _unrated_defaults(settings)), problems_post(problems).text)
    )


def rules_saved_post(game: Game[Any], name: str, rules: Rules, settings: ServerSettings) -> Post:
    own = rule_sets.own_default(game, settings)
    if own and own.name == name:
        use = _("New tables, leagues and daily deals start from them.")
    else:
        use = _(
            "A lobby's **{rules}** and `/league create` offer them. "
            "`default:True` makes them the usual ones.",
            rules=public_label("Rules"),
        )
    is_rated = rule_sets.are_rated(game, rules, game.options, settings)
    text = lines(
        _("**Saved as {name}.**", name=safe(name, LONGEST_RULES_NAME)),
        f"{game.title}: {rules_summary(game, rules)}",
        use,
        None if is_rated else _("⚠️ This server does not rate these rules. See `/setup rated`."),
    )
    return Post(text)


def changes_text(changes: str) -> str:
    said = _setting_lines(msgspec.json.decode(changes, type=ServerSettings))
    changed = (f"- {said[key]}" for key in msgspec.json.decode(changes) if key in said)
    return clipped(lines(changed), _LONGEST_CHANGES)


def problems_post(problems: Sequence[Problem] | None) -> Post:
    if problems is None:
        return Post(_("I cannot check my permissions just now. Try `/setup show` in a minute."))
    if not problems:
        return Post(_("✅ I have every permission that these settings need."))
    return Post(lines(map(_problem_line, problems)))


def no_events_post() -> Post:
    said = _(
        "With {permissions}, I would list club nights among this server's events.",
        permissions=permission_names(["create_events"]),
    )
    return Post(small(said))


def _setting_lines(settings: ServerSettings) -> dict[str, str]:
    """Return a line of text for each setting, by the name of its field."""
    none = _("none")

    def line(purpose: Purpose, value: str) -> str:
        return f"{_purpose(purpose)}: {value}"

    defaults = {key: preset_title(preset) for key, preset in settings.presets.items()} | {
        each.game: safe(each.name, LONGEST_RULES_NAME)
        for each in settings.saved_rules
        if each.is_default
    }
    presets = (f"{GAMES[key].title} {name}" for key, name in defaults.items())
    rated = (_rated_text(GAMES[key], settings) for key in settings.rated_rules)
    managers = [_("whoever has Manage Server"), *filter(None, [_role(settings.moderator_role_id)])]
    return {
        "play_channel_ids": line(
            Purpose.TABLES, ", ".join(map(_channel, settings.play_channel_ids)) or _("anywhere")
        ),
        "announcement_channel_id": line(
            Purpose.ANNOUNCEMENTS,
            _channel(settings.announcement_channel_id) or _("where the last game was"),
        ),
        "board_channel_id": line(Purpose.BOARD, _channel(settings.board_channel_id) or none),
        "report_channel_id": line(
            Purpose.REPORTS, _channel(settings.report_channel_id) or _("only in the audit log")
        ),
        "moderator_role_id": line(Purpose.MODERATORS, listed(managers)),
        "champion_role_id": line(Purpose.CHAMPION, _role(settings.champion_role_id) or none),
        "ping_role_id": line(Purpose.PING, _role(settings.ping_role_id) or none),
        "language": _(
            "Language: {language}",
            language=LANGUAGES.get(settings.language or "") or _(DISCORDS_LANGUAGE),
        ),
        "turn_seconds": _("Pace: {time} a move", time=duration(settings.turn_seconds or LIVE)),
        "presets": _("Rules: {rules}", rules=", ".join(presets) or _("standard")),
        "saved_rules": "\n- ".join(map(_saved_text, settings.saved_rules)) or _("None are saved"),
        "rated_rules": _("Rated rules: {rules}", rules="; ".join(rated) or _("any")),
        "season_kind": _("Kind: {kind}", kind=_(SEASON_KINDS[settings.season_kind])),
        "zone": _("Time zone: {zone}", zone=settings.zone.replace("_", " ")),
        "title_board": _(
            "The title goes by: {board}", board=_(CONTEST_NAMES[Contest(settings.title_board)])
        ),
        "prizes": _("Prizes: {prizes}", prizes=safe(settings.prizes or none, LONGEST_PRIZES)),
        "minimum_games": ngettext(
            "The podium takes {n} game", "The podium takes {n} games", settings.minimum_games
        ),
        "minimum_opponents": ngettext(
            "The podium takes {n} opponent",
            "The podium takes {n} opponents",
            settings.minimum_opponents,
        ),
        "has_digest": _("Weekly digest: {state}", state=_value_text(settings.has_digest)),
        "has_season_warning": _(
            "Warning before the end: {state}", state=_value_text(settings.has_season_warning)
        ),
    }


def _unrated_defaults(settings: ServerSettings) -> str | None:
    unrated = [
        game.title
        for game in GAMES.values()
        if rule_sets.own_default(game, settings)
        and not rule_sets.are_rated(game, rule_sets.default(game, settings), game.options, settings)
    ]
    if not unrated:
        return None
    return _("⚠️ New tables of {games} start from rules that are not rated.", games=listed(unrated))


def _saved_text(saved: SavedRules) -> str:
    game, name = GAMES[saved.game], safe(saved.name, LONGEST_RULES_NAME)
    title = _("**{name}**, the default", name=name) if saved.is_default else f"**{name}**"
    summary = clipped(rules_summary(game, game.rules(saved.rules)), _LONGEST_SUMMARY)
    return f"{title}: {game.title} ({summary})"


def _rated_text(game: Game[Any], settings: ServerSettings) -> str:
    required = rule_sets.rated(game, settings)
    if len(required) == len(game.options):
        return f"{game.title} ({rules_summary(game, game.rules(required))})"
    fixed = (option for option in game.options if option.key in required)
    each = (f"{_(option_title(option))}: {_value_text(required[option.key])}" for option in fixed)
    return f"{game.title} ({' · '.join(each)})"


def _value_text(value: Value) -> str:
    if isinstance(value, bool):
        return _("on") if value else _("off")
    return str(value).replace("_", " ")


def _problem_line(problem: Problem) -> str:
    is_role = problem.purpose in ROLE_PURPOSES
    match problem.kind:
        case ProblemKind.GONE if is_role:
            said = _("⚠️ {purpose}: that role no longer exists.")
        case ProblemKind.GONE:
            said = _("⚠️ {purpose}: that channel no longer exists.")
        case ProblemKind.LACKING if is_role:
            said = _("⚠️ {purpose}: to hand out {subject} I need {permissions}.")
        case ProblemKind.LACKING:
            said = _("⚠️ {purpose}: in {subject} I need {permissions}.")
        case ProblemKind.NO_THREADS:
            said = _(
                "⚠️ {purpose}: for each to get its own thread in {subject} I need {permissions}."
            )
        case ProblemKind.TOO_HIGH:
            said = _("⚠️ {purpose}: drag my role above {subject} in the server's list of roles.")
        case ProblemKind.MUTE:
            said = _("⚠️ {purpose}: allow anyone to mention {subject}, in the role's settings.")
        case ProblemKind.PUBLIC:
            said = _("⚠️ {purpose}: every member can read {subject}. A private channel is better.")
    return said.format(
        purpose=_purpose(problem.purpose),
        subject=(_role if is_role else _channel)(problem.subject_id),
        permissions=permission_names(problem.permissions) if problem.permissions else "",
    )


def _purpose(purpose: Purpose) -> str:
    return _((CHANNEL_PURPOSES | ROLE_PURPOSES)[purpose])


def _channel(channel_id: int | None) -> str:
    return f"<#{channel_id}>" if channel_id else ""


def _role(role_id: int | None) -> str:
    return f"<@&{role_id}>" if role_id else ""
