"""`/league`, and the buttons of a league's entrants."""

import asyncio
from collections.abc import Iterable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.cogs import rights
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import GAME_CHOICES, show
from bot.cogs.league_manage import controls_of, requester
from bot.cogs.play import suggest_pace
from bot.cogs.rules_option import suggest_rules
from bot.cogs.showing import show_hand
from bot.cogs.time_options import suggest_start
from bot.delivery.reply import Reply
from bot.features.leagues import entries, service, terms
from bot.features.leagues.jobs import LeagueJob
from bot.features.leagues.messages.entry import entry_post, leaving_post, left_post
from bot.features.leagues.messages.manage import manage_post
from bot.features.leagues.messages.rules import rules_post
from bot.features.leagues.messages.sheet import (
    overview_post,
    sheet_post,
)
from bot.features.leagues.messages.state import (
    league_label,
)
from bot.features.leagues.positions import position_of
from bot.features.leagues.posting import draw_sheet, sheet_key
from bot.features.leagues.standings import standings
from bot.features.leagues.values import LEAGUE, LONGEST_NAME, SHEET, Kind, League
from bot.present.names import plain
from bot.present.post import Post, action, joined
from bot.present.reader import N_
from bot.present.settings import zone_question
from bot.present.typed_words import in_english
from bot.tables import plans, preferences
from bot.values.typed_starts import read_start
from bot.values.zones import COMMON_ZONES, zone_named
from bot.work.worker import WIDE, JobHandler
from engine.games import GAMES

_WHICH = N_("By default the latest")


class Leagues(Cog):
    group = app_commands.Group(
        name="league", description=N_("Leagues, club nights and cups"), guild_only=True
    )

    def job_handlers(self) -> Iterable[JobHandler]:
        services = self.services
        draw = partial(draw_sheet, self.database, services.panels, services.renderer)
        return (
            JobHandler(LEAGUE, LeagueJob(self.tables, services.search_pool, services.heartbeat)),
            JobHandler(SHEET, draw, width=WIDE, rest=services.tempo.table_rests),
        )

    @group.command(description=N_("Open the sign-up for a league, a club night or a cup"))
    @app_commands.describe(
        game=N_("What is played"),
        kind=N_("How it is decided; a league unless you say"),
        rounds=N_("How many rounds; 4 unless you say"),
        starts=N_(
            "Such as Friday 20:00 or every Thursday 7pm; without it, you start it by a button"
        ),
        pace=N_("Live, relaxed, daily, or the time for a move, such as 90s or 12h"),
        partners=N_("In a partnership game; changing unless you say"),
        name=N_("What the league is called"),
        rules=N_("A preset or saved rules, and house rules, such as: american, bottoms"),
        deals=N_("How many deals a round has. Or give a target under rules, such as: to 10"),
        players=N_("How many seats each table has"),
        leftovers=N_("When the entrants do not fill the tables; computers unless you say"),
    )
    @app_commands.choices(
        game=GAME_CHOICES,
        kind=[
            Choice(name=N_("League: most wins"), value=Kind.LEAGUE.value),
            Choice(name=N_("Progressive: most points scored"), value=Kind.PROGRESSIVE.value),
            Choice(name=N_("Cup: knock-out"), value=Kind.CUP.value),
        ],
        partners=[
            Choice(name=N_("Changing partners"), value="changing"),
            Choice(name=N_("Fixed pairs"), value="fixed"),
        ],
        leftovers=[
            Choice(name=N_("Computers fill the seats"), value="computers"),
            Choice(name=N_("Byes, in turn"), value="byes"),
        ],
    )
    @app_commands.autocomplete(pace=suggest_pace, starts=suggest_start)
    async def create(
        self,
        interaction: discord.Interaction,
        game: str,
        kind: str = Kind.LEAGUE.value,
        rounds: Range[int, 1, terms.MOST_ROUNDS] | None = None,
        starts: str | None = None,
        pace: str | None = None,
        partners: str | None = None,
        name: Range[str, 1, LONGEST_NAME] | None = None,
        rules: Range[str, 1, 300] | None = None,
        deals: Range[int, 1, plans.MOST_DEALS] | None = None,
        players: Range[int, 2, 7] | None = None,
        leftovers: str | None = None,
    ) -> None:
        reply, now = Reply.to(interaction), self.clock.now()
        server = await rights.require_room(self.tables, reply)
        plan = terms.plan_for(
            GAMES[game],
            server.settings,
            rules=in_english(GAMES[game], rules or "", server.settings),
            pace=pace,
            players=players,
            deals=deals,
            kind=Kind(kind),
        )
        own_zone = (await self.tables.member(reply.person.id)).preferences.zone
        zone, start = own_zone or server.settings.zone, None
        if starts:
            start = await asyncio.to_thread(read_start, starts, zone, now, reply.person.language)
        is_assumed = start and start.is_on_wall_clock and not (start.zone or own_zone)
        league = League(
            guild_id=server.id,
            channel_id=reply.channel_id,
            parent_id=rights.parent_id(interaction),
            name=plain(name, LONGEST_NAME) if name else "",
            organiser=reply.person.id,
            kind=Kind(kind),
            plan=plan,
            length=terms.rounds_for(Kind(kind), rounds, has_chosen_leftovers=bool(leftovers)),
            round_seconds=terms.round_seconds(plan),
            has_fixed_pairs=terms.has_fixed_pairs(
                Kind(kind), plan, partners == "fixed" if partners else None
            ),
            has_byes=leftovers == "byes",
            wants_threads=rights.can_start_threads(interaction),
            opened_at=now,
            starts_at=start.at if start else None,
            assumed_zone=zone if is_assumed else None,
            repeat=start.usual_time(zone) if start else None,
            is_repeating=bool(start and start.repeat),
        )
        await service.create(
            self.database, reply.server, await requester(self, interaction), league
        )
        await self._post_sheet(reply, league)

    @create.autocomplete("rules")
    async def suggest_rules(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await suggest_rules(self.tables, interaction, typed)

    @group.command(name="show", description=N_("A league's entrants and standings"))
    @app_commands.describe(league=_WHICH)
    async def show_league(
        self, interaction: discord.Interaction, league: int | None = None
    ) -> None:
        reply = Reply.to(interaction)
        await self.overview(reply, league or (await self._find(reply, None)).id)

    @group.command(description=N_("For its organiser: start, extend, move or cancel a league"))
    @app_commands.describe(league=_WHICH)
    async def manage(self, interaction: discord.Interaction, league: int | None = None) -> None:
        reply = Reply.to(interaction)
        controls = await controls_of(self, reply, league or (await self._find(reply, None)).id)
        await reply.private(manage_post(controls.league))

    @show_league.autocomplete("league")
    @manage.autocomplete("league")
    async def suggest_league(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[int]]:
        found = await service.listed(self.database, await requester(self, interaction))
        labels = {each.id: f"{league_label(each)} · {each.game.title}" for each in found}
        wanted = typed.strip().casefold()
        return [
            Choice(name=label, value=id)
            for id, label in labels.items()
            if wanted in label.casefold()
        ]

    @on_click("league")
    async def overview(self, reply: Reply, league: int, page: int = 0) -> None:
        by = await requester(self, reply.interaction)
        found = await service.find(self.database, by, league)
        others = await service.listed(self.database, by)
        table = await standings(self.database, found, asker=by.user_id)
        position = await position_of(self.database, found, by.user_id)
        post = overview_post(found, table, page, by.user_id, position, others)
        await self.services.pictures.add_to(await show(reply, post), post)
        await service.retry_news(self.database, found)

    @on_click("leagues")
    async def another(self, reply: Reply) -> None:
        await self.overview(reply, int(reply.values[0]))

    @on_click("league-rules")
    async def explain(self, reply: Reply, league: int) -> None:
        await reply.private(rules_post(await self._find(reply, league)))

    @on_click("league-join")
    async def join(self, reply: Reply, league: int) -> None:
        await self._find(reply, league)
        found = await entries.join(self.tables, league, reply.person)
        await reply.private(await self._entry(reply, found))

    @on_click("league-zone")
    async def choose_zone(self, reply: Reply, league: int) -> None:
        await preferences.choose(self.tables, reply.person, zone=zone_named(reply.values[0]))
        await reply.update(await self._entry(reply, await self._find(reply, league)))

    @on_click("league-leave")
    async def leave(self, reply: Reply, league: int, is_sure: bool = False) -> None:
        found, has_left = await entries.leave(self.tables, league, reply.person.id, is_sure=is_sure)
        position = await position_of(self.database, found, reply.person.id)
        post = (
            left_post(found, reply.person.id, position)
            if has_left
            else leaving_post(found, position)
        )
        await (reply.update if is_sure else reply.private)(post)

    @on_click("league-hand")
    async def show_own_hand(self, reply: Reply, league: int) -> None:
        found = await self._find(reply, league)
        await show_hand(self.services, reply, entries.table_of(found, reply.person.id))

    @on_click("league-partners")
    async def partners(self, reply: Reply, league: int) -> None:
        found = await self._find(reply, league)
        await reply.private(await self._entry(reply, found))

    @on_click("league-partner")
    async def choose_partner(self, reply: Reply, league: int) -> None:
        partner = next(map(int, reply.values), None)
        found = await entries.choose_partner(self.database, league, reply.person.id, partner)
        await reply.update(await self._entry(reply, found))

    async def _entry(self, reply: Reply, league: League) -> Post:
        entrant = entries.require_entrant(league, reply.person.id)
        zone = (await self.tables.member(reply.person.id)).preferences.zone
        post = entry_post(
            league, entrant, await position_of(self.database, league, reply.person.id)
        )
        if zone or not league.plan.is_slow:
            return post
        answer = action("league-zone", league.id)
        return joined(post, zone_question(COMMON_ZONES, self.clock.now(), answer))

    async def _post_sheet(self, reply: Reply, league: League) -> None:
        panels = self.services.panels
        # Nothing has been awaited since the commit, so no job can have posted the sheet yet.
        key = sheet_key(league.guild_id, league.id)
        async with panels.answering(key) as cache:
            post = self.services.renderer.for_server(reply.server, partial(sheet_post, league))
            shown = await reply.public(post)
            if not shown.is_private:
                await panels.place(
                    key, await panels.location(key), reply.channel_id, shown.message_id
                )
            cache.note(shown, post)

    async def _find(self, reply: Reply, league_id: int | None) -> League:
        by = await requester(self, reply.interaction)
        return await service.find(self.database, by, league_id)
