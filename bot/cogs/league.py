"""`/league`, and the buttons of a league's entrants."""

from collections.abc import Iterable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.cogs import access, rights
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import GAME_CHOICES, show
from bot.cogs.league_manage import managed
from bot.cogs.play import suggest_pace
from bot.cogs.showing import show_hand
from bot.delivery.reply import Reply
from bot.features.leagues import entries, service, terms
from bot.features.leagues import messages as words
from bot.features.leagues import sql as leagues
from bot.features.leagues.jobs import LeagueJob
from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.standings import standings
from bot.features.leagues.values import LEAGUE, LONGEST_NAME, League
from bot.features.news import sheet_key
from bot.present.names import plain
from bot.present.post import MOST_IN_A_MENU, Post, action, joined
from bot.present.reader import N_
from bot.present.settings import zone_question
from bot.store import club_outbox, members
from bot.store.panels import PanelLocation
from bot.tables import plans, preferences
from bot.values.refusals import Refusal
from bot.values.typed_times import read_start
from bot.values.zones import zone_named, zones_like
from bot.work.worker import JobHandler
from engine.games import GAMES

_WHICH = N_("By default the latest")


class Leagues(Cog):
    group = app_commands.Group(
        name="league", description=N_("Leagues and club nights"), guild_only=True
    )

    def job_handlers(self) -> Iterable[JobHandler]:
        return (
            JobHandler(
                LEAGUE, LeagueJob(self.tables, self.services.search_pool, self.services.heartbeat)
            ),
        )

    @group.command(description=N_("Open the sign-up for a league or a club night"))
    @app_commands.describe(
        game=N_("What is played"),
        rounds=N_("How many rounds; 4 unless you say"),
        starts=N_("Such as Friday 20:00, in your zone; without it, you start it by a button"),
        pace=N_("Live, relaxed, daily, or the time for a move, such as 90s or 12h"),
        partners=N_("In a partnership game; changing unless you say"),
        name=N_("What the league is called"),
        rules=N_("A preset or options, such as: american, joker"),
        deals=N_("How many deals a round has"),
        players=N_("How many seats each table has"),
        leftovers=N_("When the entrants do not fill the tables; computers unless you say"),
    )
    @app_commands.choices(
        game=GAME_CHOICES,
        partners=[
            Choice(name=N_("Changing partners"), value="changing"),
            Choice(name=N_("Fixed pairs"), value="fixed"),
        ],
        leftovers=[
            Choice(name=N_("Computers fill the seats"), value="computers"),
            Choice(name=N_("Byes, in turn"), value="byes"),
        ],
    )
    @app_commands.autocomplete(pace=suggest_pace)
    async def create(
        self,
        interaction: discord.Interaction,
        game: str,
        rounds: Range[int, 1, terms.MOST_ROUNDS] = 4,
        starts: str | None = None,
        pace: str | None = None,
        partners: str | None = None,
        name: Range[str, 1, LONGEST_NAME] | None = None,
        rules: Range[str, 1, 300] | None = None,
        deals: Range[int, 1, plans.MOST_DEALS] | None = None,
        players: Range[int, 2, 7] | None = None,
        leftovers: str | None = None,
    ) -> None:
        reply, now, played = Reply.to(interaction), self.clock.now(), GAMES[game]
        server = await rights.require_room(self.tables, reply)
        plan = terms.plan_for(
            played, server.settings, rules=rules or "", pace=pace, players=players, deals=deals
        )
        if partners == "fixed" and not played.has_partners(plan.seats):
            raise Refusal(LeagueRefusal.NO_PARTNERS, game=played.title)
        own_zone = (await members.get(self.database, reply.person.id)).preferences.zone
        league = League(
            guild_id=server.id,
            channel_id=reply.channel_id,
            parent_id=rights.parent_id(interaction),
            name=plain(name, LONGEST_NAME) if name else "",
            organiser=reply.person.id,
            plan=plan,
            length=rounds,
            round_seconds=terms.round_seconds(plan),
            has_fixed_pairs=partners == "fixed",
            has_byes=leftovers == "byes",
            wants_threads=rights.can_start_threads(interaction),
            opened_at=now,
            starts_at=read_start(starts, own_zone or server.settings.zone, now) if starts else None,
            assumed_zone=server.settings.zone if starts and not own_zone else None,
        )
        await self._open(reply, league, is_moderator=rights.is_moderator(interaction, server))

    @group.command(name="show", description=N_("A league's entrants and standings"))
    @app_commands.describe(league=_WHICH)
    async def show_league(
        self, interaction: discord.Interaction, league: int | None = None
    ) -> None:
        reply = Reply.to(interaction)
        await self.overview(reply, league or await self._latest(interaction))

    @group.command(description=N_("For its organiser: start, extend, move or cancel a league"))
    @app_commands.describe(league=_WHICH)
    async def manage(self, interaction: discord.Interaction, league: int | None = None) -> None:
        reply = Reply.to(interaction)
        found = await managed(self.database, reply, league or await self._latest(interaction))
        await reply.private(words.manage_post(found))

    @show_league.autocomplete("league")
    @manage.autocomplete("league")
    async def suggest_league(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[int]]:
        found = await self._listed(interaction)
        labels = {each.id: f"{words.league_label(each)} · {each.game.title}" for each in found}
        wanted = typed.strip().casefold()
        return [
            Choice(name=label, value=id)
            for id, label in labels.items()
            if wanted in label.casefold()
        ]

    @on_click("league")
    async def overview(self, reply: Reply, league: int, page: int = 0) -> None:
        found, others = await self._find(reply, league), await self._listed(reply.interaction)
        table = await standings(self.database, found)
        await show(reply, words.overview_post(found, table, page, reply.person.id, others))
        if await club_outbox.waiting(self.database, found.guild_id, found.id):
            async with self.database.transaction() as tx:
                club_outbox.wake(tx, found.guild_id, found.id)

    @on_click("leagues")
    async def another(self, reply: Reply) -> None:
        await self.overview(reply, int(reply.values[0]))

    @on_click("league-rules")
    async def explain(self, reply: Reply, league: int) -> None:
        await reply.private(words.rules_post(await self._find(reply, league)))

    @on_click("league-join")
    async def join(self, reply: Reply, league: int) -> None:
        await self._find(reply, league)
        async with self.database.transaction() as tx, service.changing(tx, league) as found:
            await entries.join(tx, found, reply.person, self.clock.now())
        await reply.private(await self._entry(reply, found))

    @on_click("league-zone")
    async def choose_zone(self, reply: Reply, league: int) -> None:
        await preferences.choose(self.tables, reply.person, zone=zone_named(reply.values[0]))
        await reply.update(await self._entry(reply, await self._find(reply, league)))

    @on_click("league-leave")
    async def leave(self, reply: Reply, league: int, is_sure: bool = False) -> None:
        async with self.database.transaction() as tx, service.changing(tx, league) as found:
            entries.entered(found, reply.person.id)
            needs_asking = found.under_way is not None and not is_sure
            if not needs_asking:
                await entries.drop_out(tx, self.tables, found, reply.person.id)
        post = words.leaving_post(found) if needs_asking else words.left_post(found)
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
        async with self.database.transaction() as tx, service.changing(tx, league) as found:
            entries.choose_partner(found, reply.person.id, next(map(int, reply.values), None))
        await reply.update(await self._entry(reply, found))

    async def _entry(self, reply: Reply, league: League) -> Post:
        entrant = entries.entered(league, reply.person.id)
        zone = (await members.get(self.database, reply.person.id)).preferences.zone
        post = words.entry_post(league, entrant)
        if zone or not league.plan.is_slow:
            return post
        answer = action("league-zone", league.id)
        return joined(post, zone_question(zones_like(""), self.clock.now(), answer))

    async def _open(self, reply: Reply, league: League, *, is_moderator: bool) -> None:
        panels = self.services.panels
        async with self.database.transaction() as tx:
            await service.create(tx, reply.server, league, is_moderator=is_moderator)
        # Nothing has been awaited since the commit, so no job can have posted the sheet yet.
        key = sheet_key(league.guild_id, league.id)
        async with panels.answering(key) as cache:
            post = self.services.renderer.for_server(
                reply.server, partial(words.sheet_post, league)
            )
            shown = await reply.public(post)
            if not shown.is_private:
                await panels.place(key, PanelLocation(), reply.channel_id, shown.message_id)
            cache.note(shown, post)

    async def _find(self, reply: Reply, league_id: int) -> League:
        found = await service.get(self.database, league_id)
        if not await self._is_shown(reply.interaction, found):
            raise Refusal(LeagueRefusal.NO_SUCH_LEAGUE)
        return found

    async def _latest(self, interaction: discord.Interaction) -> int:
        for league in await self._listed(interaction):
            return league.id
        raise Refusal(LeagueRefusal.NO_LEAGUE)

    async def _listed(self, interaction: discord.Interaction) -> list[League]:
        found = await leagues.of_server(
            self.database, interaction.guild_id or 0, most=MOST_IN_A_MENU
        )
        return [league for league in found if await self._is_shown(interaction, league)]

    async def _is_shown(self, interaction: discord.Interaction, league: League) -> bool:
        """A league in a closed channel is the business of those who have a part in it."""
        user_id = interaction.user.id
        return league.guild_id == interaction.guild_id and bool(
            access.can_see_channel(interaction, league.channel_id)
            or user_id == league.organiser
            or league.entrant(user_id)
            or await rights.moderated_or_none(interaction, self.database)
        )
