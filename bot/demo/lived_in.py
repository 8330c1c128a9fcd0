"""A past for the demo's server, made by really playing the games on a clock set weeks back."""

from collections.abc import Sequence
from itertools import cycle
from random import Random

from bot.features.hooks import HOOKS
from bot.features.moderation.sql import audit, oversight
from bot.features.moderation.values import AuditAction, AuditEntry
from bot.features.standings import seasons, settings
from bot.features.standings.sql import ladders
from bot.store import servers
from bot.store.database import Database
from bot.tables import lobby, opening, plans
from bot.tables.change import Change
from bot.tables.service import Tables
from bot.values.clock import DAY, HOUR, MINUTE, NO_PAUSES, Clock
from bot.values.member import Person
from bot.values.server import SeasonKind, Server, ServerSettings
from bot.values.table import Status
from engine.games import GAMES

_SEASONS = (("Opening season", 21), (None, 21))
"""The name of each, and the evenings played in it."""
_GAMES_AN_EVENING = 3
_RANDOM_SHARES = (0.15, 0.0, 0.4, 0.05, 0.65, 0.25, 0.9)
"""For each member in turn, the share of moves made at random instead of by rule of thumb."""


async def live_in(
    database: Database,
    server: Server,
    people: Sequence[Person],
    now: float,
    *,
    play_channel_id: int,
    news_channel_id: int,
    champion_role_id: int,
    seed: int = 1,
) -> None:
    """Play a closed season and a running one, unless the server has a past already.

    Call it before the bot starts, which then gives the titles and posts the podium and the board.
    The first of the people is the moderator.
    """
    if await ladders.open_season(database, server.id):
        return
    clock = Clock(lambda: now - sum(evenings for _, evenings in _SEASONS) * DAY)
    past = _Past(Tables(database, clock, NO_PAUSES, Random(seed), "past", HOOKS), server, people)
    await past.set_up(season_kind=SeasonKind.NONE)
    for number, (name, evenings) in enumerate(_SEASONS):
        if number:
            await past.end_season()
        if name:
            await past.name_season(name)
        for _ in range(evenings):
            await past.play_evening(play_channel_id)
    await past.set_up(
        season_kind=SeasonKind.MONTHLY,
        announcement_channel_id=news_channel_id,
        board_channel_id=news_channel_id,
        champion_role_id=champion_role_id,
    )


class _Past:
    def __init__(self, tables: Tables, server: Server, people: Sequence[Person]) -> None:
        self._tables = tables
        self._database = tables.database
        self._clock = tables.clock
        self._server = server
        self._people = people
        self._random_shares = {
            person.id: slip for person, slip in zip(people, cycle(_RANDOM_SHARES))
        }
        # Games with partners say least about one player, so they are played three times as often.
        paired = [game for game in GAMES.values() if game.has_partners(game.usual_seats)]
        self._games = cycle([*GAMES.values(), *paired * 2])

    async def set_up(self, **chosen: object) -> None:
        async with (
            self._database.transaction() as tx,
            settings.changing(tx, self._server, self._clock.now()) as server,
        ):
            for field, value in chosen.items():
                setattr(server.settings, field, value)

    async def name_season(self, name: str) -> None:
        async with self._database.transaction() as tx:
            server = await servers.upsert(tx, self._server)
            season = await seasons.rename(tx, server, name, self._clock.now())
            await audit.add(tx, self._entry(AuditAction.NAMED_SEASON, season.number, name))

    async def end_season(self) -> None:
        async with self._database.transaction() as tx:
            server = await servers.upsert(tx, self._server)
            season = await seasons.end(tx, server, self._clock.now())
            await audit.add(tx, self._entry(AuditAction.ENDED_SEASON, season.number))

    async def play_evening(self, channel_id: int) -> None:
        ends_at = self._clock.now() + DAY
        self._clock.skip(20 * HOUR)
        for _ in range(_GAMES_AN_EVENING):
            await self._play_game(channel_id)
        self._clock.skip(ends_at - self._clock.now())

    async def _play_game(self, channel_id: int) -> None:
        tables, game = self._tables, next(self._games)
        # A race to the target takes too long in all but the partners' game.
        length = None if game.has_partners(game.usual_seats) else game.usual_seats
        plan = plans.plan_for(game, ServerSettings(), length=length)
        opener, *others = tables.rng.sample(self._people, plan.seats)
        table = (await opening.open_lobby(tables, opener, self._server, channel_id, plan)).table
        await tables.do(table.id, _sit_down, opener, others)
        while table.status is not Status.FINISHED:
            self._clock.skip(3 * MINUTE)
            table = (await tables.do(table.id, self._play_deal)).table
        async with self._database.transaction() as tx:
            oversight.silence(tx, table.id)

    def _play_deal(self, change: Change) -> None:
        table, rng, number = change.table, change.rng, min(change.match.live)
        while number in change.match.live:
            deal = change.match.live[number].deal
            seat = min(deal.awaited)
            player = table.holder(seat)
            assert player is not None
            legal = deal.legal(seat)
            # A bid at random would throw the whole game away.
            is_random = legal[0].verb == "play" and rng.random() < self._random_shares[player.id]
            if is_random or len(legal) == 1:
                move = rng.choice(legal)
            else:
                move = table.game.rule_of_thumb(change.match.view(number, seat), rng)
            change.make(number, seat, move, is_own=True)

    def _entry(self, act: AuditAction, season: int, detail: str = "") -> AuditEntry:
        moderator_id, now = self._people[0].id, self._clock.now()
        return AuditEntry(self._server.id, now, act, moderator_id, count=season, detail=detail)


async def _sit_down(change: Change, opener: Person, others: Sequence[Person]) -> None:
    for person in others:
        await lobby.join(change, person)
    await lobby.start(change, opener.id)
