"""`/setup`: a server's settings, each change answered with a check of the bot's permissions."""

import asyncio
from collections.abc import Callable
from typing import Any

import discord
from discord import ChannelType, app_commands
from discord.app_commands import AppCommandChannel, Choice, Range

from bot.cogs import rights
from bot.cogs.access import require_moderator
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import GAME_CHOICES
from bot.cogs.channel_option import TEXT, OfKinds
from bot.cogs.play import suggest_pace
from bot.cogs.rules_option import suggest_rules
from bot.cogs.time_options import suggest_zone
from bot.delivery.checks import can_ping
from bot.delivery.reply import Reply
from bot.features.moderation import saved_rules, setup
from bot.features.moderation.messages import setup as words
from bot.features.moderation.problems import problems
from bot.features.moderation.values import (
    ModerationRefusal,
    Problem,
    Purpose,
)
from bot.features.standings.messages.boards import CONTEST_NAMES
from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.settings import HIGHEST_MINIMUM, read_prizes
from bot.features.standings.values.contests import TITLE_CONTESTS, Contest
from bot.features.standings.values.seasons import LONGEST_PRIZES
from bot.present.post import joined, joined_if_they_fit
from bot.present.reader import N_
from bot.present.rules_form import saving_form
from bot.present.typed_words import in_english
from bot.tables import plans, typed_rules
from bot.values.language import LANGUAGES
from bot.values.refusals import Refusal
from bot.values.server import LONGEST_RULES_NAME, SeasonKind, Server, ServerSettings
from bot.values.zones import zone_named
from engine.game import Game
from engine.games import GAMES
from engine.options import Rules, letters

Minimum = Range[int, 1, HIGHEST_MINIMUM]
_FOR_TABLES = OfKinds(*TEXT, ChannelType.voice, ChannelType.stage_voice, ChannelType.forum)
ForTables = app_commands.Transform[AppCommandChannel, _FOR_TABLES]

_CHANNEL_FIELDS = {
    Purpose.ANNOUNCEMENTS: "announcement_channel_id",
    Purpose.BOARD: "board_channel_id",
    Purpose.REPORTS: "report_channel_id",
}
_PRESETS = [
    Choice(name=f"{game.title}: {preset.capitalize()}", value=f"{game.key} {preset}")
    for game in GAMES.values()
    for preset in game.presets
]
_LANGUAGES = [
    *(Choice(name=name, value=code) for code, name in LANGUAGES.items()),
    Choice(name=words.DISCORDS_LANGUAGE, value="discord"),
]


class Setup(Cog):
    group = app_commands.Group(
        name="setup", description=N_("For moderators: this server's settings"), guild_only=True
    )

    @group.command(description=N_("Moderators: show the settings, and check my permissions"))
    async def show(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        settings = (server := await rights.moderated(reply, self.tables)).settings
        season = await setup.stored_season(self.database, server.id)
        rights_post = words.problems_post(_problems(reply, settings))
        if (
            (guild := interaction.guild)
            and guild.me
            and not guild.me.guild_permissions.create_events
        ):
            rights_post = joined(rights_post, words.no_events_post())
        for post in joined_if_they_fit(words.settings_post(settings, season), rights_post):
            await reply.private(post)

    @group.command(description=N_("Moderators: choose where tables, news, board and reports go"))
    @app_commands.describe(
        purpose=N_("What the channel is for; tables can have several"),
        channel=N_("By default this one"),
        remove=N_("Stop using a channel for this; for tables, the one named or else all"),
    )
    @app_commands.choices(
        purpose=[Choice(name=name, value=str(key)) for key, name in words.CHANNEL_PURPOSES.items()]
    )
    async def channel(
        self,
        interaction: discord.Interaction,
        purpose: str,
        channel: ForTables | None = None,
        remove: bool = False,
    ) -> None:
        def alter(server: Server) -> None:
            settings = server.settings
            if purpose != Purpose.TABLES:
                chosen = None if remove else _text_channel_id(interaction, channel)
                setattr(settings, _CHANNEL_FIELDS[Purpose(purpose)], chosen)
            elif remove and channel is None:
                settings.play_channel_ids = []
            else:
                chosen = channel.id if channel else _home_id(Reply.to(interaction))
                kept = set(self.tables.places.kept(server))
                settings.play_channel_ids = sorted(kept - {chosen} if remove else kept | {chosen})

        await self._change(interaction, alter)

    @group.command(
        description=N_("Moderators: choose a role for moderators, the champion or lobby pings")
    )
    @app_commands.describe(purpose=N_("What the role is for"), role=N_("Leave it out to have none"))
    @app_commands.choices(
        purpose=[Choice(name=name, value=str(key)) for key, name in words.ROLE_PURPOSES.items()]
    )
    async def role(
        self, interaction: discord.Interaction, purpose: str, role: discord.Role | None = None
    ) -> None:
        def alter(server: Server) -> None:
            settings = server.settings
            if role and (role.is_default() or role.managed):
                raise Refusal(ModerationRefusal.UNFIT_ROLE)
            if purpose == Purpose.MODERATORS:
                if not interaction.permissions.manage_guild:
                    raise Refusal(ModerationRefusal.MANAGERS_ONLY)
                settings.moderator_role_id = role.id if role else None
            elif purpose == Purpose.PING:
                if role and not can_ping(role, interaction.permissions):
                    raise Refusal(ModerationRefusal.ROLE_NOT_MENTIONABLE)
                settings.ping_role_id = role.id if role else None
            else:
                if role and not rights.could_hand_out(interaction, role):
                    raise Refusal(ModerationRefusal.ROLE_OUT_OF_REACH)
                settings.champion_role_id = role.id if role else None

        await self._change(interaction, alter)

    @group.command(description=N_("Moderators: choose the language, and the usual pace and rules"))
    @app_commands.describe(
        pace=N_("Live, relaxed, daily, or the time for a move, such as 90s or 12h"),
        preset=N_("A customary set of rules"),
        language=N_("The language of my public messages"),
    )
    @app_commands.choices(preset=_PRESETS, language=_LANGUAGES)
    @app_commands.autocomplete(pace=suggest_pace)
    async def defaults(
        self,
        interaction: discord.Interaction,
        pace: str | None = None,
        preset: str | None = None,
        language: str | None = None,
    ) -> None:
        def alter(server: Server) -> None:
            settings = server.settings
            if language:
                settings.language = language if language in LANGUAGES else None
            if pace:
                settings.turn_seconds = plans.read_pace(pace)
            if preset:
                game, name = preset.split()
                settings.presets[game] = name
                saved_rules.drop_default(settings, game)

        await self._change(interaction, alter)

    @group.command(description=N_("Moderators: fix the rules by which a game counts as rated"))
    @app_commands.describe(
        game=N_("Which game"), rules=N_("A preset, options such as target=10, both, or any")
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def rated(
        self, interaction: discord.Interaction, game: str, rules: Range[str, 1, 400]
    ) -> None:
        def alter(server: Server) -> None:
            settings = server.settings
            typed = in_english(GAMES[game], rules, settings)
            if required := typed_rules.read(GAMES[game], typed, settings).fixed:
                settings.rated_rules[game] = required
            else:
                settings.rated_rules.pop(game, None)

        await self._change(interaction, alter)

    @rated.autocomplete("rules")
    async def suggest_rated_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await suggest_rules(self.tables, interaction, typed, typed_rules.ANY)

    @group.command(description=N_("Moderators: save this server's own rules under a name"))
    @app_commands.describe(
        game=N_("Which game"),
        name=N_("What the rules are called, such as Thursday rules"),
        default=N_("Use them for new tables, leagues and the daily deal"),
        rules=N_("Leave it out to get a form, or type them, such as: american, bottoms"),
        remove=N_("Delete the rules of this name"),
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def rules(
        self,
        interaction: discord.Interaction,
        game: str,
        name: Range[str, 1, LONGEST_RULES_NAME],
        default: bool | None = None,
        rules: Range[str, 1, 400] | None = None,
        remove: bool = False,
    ) -> None:
        reply, played = Reply.to(interaction), GAMES[game]
        if remove:
            await self._change(interaction, lambda s: saved_rules.remove(s.settings, played, name))
            return
        settings = (await rights.moderated(reply, self.tables)).settings
        name = saved_rules.read_name(played, name)
        old = saved_rules.find(settings, played, name)
        is_default = bool(old and old.is_default) if default is None else default
        offer = saved_rules.offer(settings, played, name)
        if rules:
            typed = typed_rules.read(played, in_english(played, rules, settings), settings)
            changed = played.rules({**offer.rules, **typed.fixed})
            await self._save(reply, played, name, changed, is_default)
        elif old and is_default != old.is_default:
            await self._save(reply, played, old.name, played.rules(old.rules), is_default)
        else:
            saved_rules.require_room(settings, played, name)
            await reply.form(saving_form(name, offer, is_default=is_default))

    @on_click("rules saved")
    async def answer_form(self, reply: Reply, game: str, is_default: bool, name: str) -> None:
        settings = (await rights.moderated(reply, self.tables)).settings
        rules = saved_rules.offer(settings, GAMES[game], name).rules_after(reply.answers)
        await self._save(reply, GAMES[game], name, rules, is_default)

    @rules.autocomplete("rules")
    async def suggest_own_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await suggest_rules(self.tables, interaction, typed)

    @rules.autocomplete("name")
    async def suggest_name(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        settings = (await self.tables.server(interaction.guild_id or 0)).settings
        names = (
            each.name for each in settings.saved_rules if each.game == interaction.namespace.game
        )
        return [Choice(name=name, value=name) for name in names if letters(typed) in letters(name)]

    @group.command(description=N_("Moderators: choose how seasons run, and who makes the podium"))
    @app_commands.describe(
        kind=N_("How long a season lasts; with own dates, /season extend sets each end"),
        zone=N_("The server's time zone: a city, or an offset such as UTC+2"),
        games=N_("How many rated games it takes to make the podium"),
        opponents=N_("How many different opponents it takes to make the podium"),
        title=N_("Which board decides the title"),
        prizes=N_("A line about the prizes, for the board and the podium; - removes it"),
        digest=N_("Post a digest of each week"),
        warning=N_("Post a warning before a season ends"),
    )
    @app_commands.choices(
        kind=[Choice(name=name, value=str(kind)) for kind, name in words.SEASON_KINDS.items()],
        title=[Choice(name=CONTEST_NAMES[each], value=each.value) for each in TITLE_CONTESTS],
    )
    @app_commands.autocomplete(zone=suggest_zone)
    async def seasons(
        self,
        interaction: discord.Interaction,
        kind: str | None = None,
        zone: str | None = None,
        games: Minimum | None = None,
        opponents: Minimum | None = None,
        title: str | None = None,
        prizes: Range[str, 1, LONGEST_PRIZES] | None = None,
        digest: bool | None = None,
        warning: bool | None = None,
    ) -> None:
        meant = await asyncio.to_thread(zone_named, zone) if zone else None

        def alter(server: Server) -> None:
            if title == Contest.SKILL and not self.services.search_pool.workers:
                raise Refusal(StandingsRefusal.SKILL_NEEDS_WORKERS)
            settings = server.settings
            given = {
                "season_kind": kind and SeasonKind(kind),
                "zone": meant,
                "minimum_games": games,
                "minimum_opponents": opponents,
                "title_board": title,
                "has_digest": digest,
                "has_season_warning": warning,
            }
            for field, value in given.items():
                if value is not None:
                    setattr(settings, field, value)
            if prizes is not None:
                settings.prizes = read_prizes(prizes)

        await self._change(interaction, alter, shows_season=True)

    async def _save(
        self, reply: Reply, game: Game[Any], name: str, rules: Rules, is_default: bool
    ) -> None:
        def alter(server: Server) -> None:
            saved_rules.save(server.settings, game, name, rules, is_default=is_default)

        actor = await require_moderator(self.services, reply)
        settings, _changes = await setup.change_settings(self.database, actor, alter)
        await reply.private(words.rules_saved_post(game, name, rules, settings))

    async def _change(
        self,
        interaction: discord.Interaction,
        alter: Callable[[Server], None],
        *,
        shows_season: bool = False,
    ) -> None:
        reply = Reply.to(interaction)
        actor = await require_moderator(self.services, reply)
        settings, changes = await setup.change_settings(self.database, actor, alter)
        season = await setup.stored_season(self.database, actor.server.id) if shows_season else None
        await reply.private(words.saved_post(changes, settings, season, _problems(reply, settings)))


def _problems(reply: Reply, settings: ServerSettings) -> list[Problem] | None:
    """Return `None` while Discord has not yet said what the server's channels and roles are."""
    guild = reply.interaction.guild
    if guild is None or guild.unavailable:
        return None
    return problems(guild, settings, _home_id(reply))


def _home_id(reply: Reply) -> int:
    return rights.parent_id(reply.interaction) or reply.channel_id


def _text_channel_id(interaction: discord.Interaction, named: ForTables | None) -> int:
    channel = named or interaction.channel
    if channel is None or channel.type not in TEXT:
        raise Refusal(ModerationRefusal.WHICH_CHANNEL)
    return channel.id
