"""A server whose members really play, through the table service, the database and the jobs."""

from datetime import UTC, datetime
from random import Random

from bot.features.hooks import HOOKS
from bot.features.standings import boards, corrections, recount, results, seasons, settings
from bot.features.standings.sql import ladders
from bot.features.standings.sql import results as stored
from bot.store import servers
from bot.tables import lobby, opening, plans
from bot.tables.service import Tables
from bot.values.clock import HOUR, NO_PAUSES
from bot.values.member import Person
from bot.values.server import Server, ServerSettings
from engine.games import GAMES

ANN, BOB, CY, DI, ED, FAY, GUS, HAL = range(101, 109)
NAMES = dict(enumerate(["Ann", "Bob", "Cy", "Di", "Ed", "Fay", "Gus", "Hal"], ANN))
FOUR = (ANN, BOB, CY, DI)


def at(*when, zone=UTC):
    return datetime(*when, tzinfo=zone).timestamp()


def person(user_id):
    return Person(user_id, NAMES.get(user_id, f"Member {user_id}"))


def play_deals(change, count=None, until=None):
    """Let everybody play by rule of thumb, for so many deals or to the end.

    With `until`, a deal is played again, card by card at random, until its scores please it.
    """
    while change.match.live and count != 0:
        number = min(change.match.live)
        for seat, move in _line_of_play(change, number, until):
            if (owner := change.table.owner(seat)) and owner.is_away:
                owner.moves += 1
                owner.moves_by_computer += 1
            change.make(number, seat, move)
        count = count and count - 1


def _line_of_play(change, number, until):
    game, rng = change.table.game, change.rng
    for _ in range(2000):
        deal, moves = change.match.live[number].deal, []
        while deal.awaited:
            seat = min(deal.awaited)
            move = (
                rng.choice(deal.legal(seat)) if until else game.rule_of_thumb(deal.view(seat), rng)
            )
            moves.append((seat, move))
            deal, _ = deal.apply(seat, move)
        if not until or until(deal.scores):
            return moves
    raise AssertionError("no line of play gives such scores")


def won_by(seat):
    return lambda scores: scores[seat] == max(scores) > min(scores)


class Club:
    def __init__(self, database, clock, worker, guild_id=1):
        self.database, self.clock, self.worker, self.id = database, clock, worker, guild_id
        self.tables = Tables(database, clock, NO_PAUSES, Random(1), "test", HOOKS)

    def next_door(self):
        return Club(self.database, self.clock, self.worker, self.id + 1)

    async def server(self):
        return await servers.get(self.database, self.id)

    async def lobby(self, *players, game="euchre", **plan):
        """Open a table with the players in their seats, in order."""
        plan.setdefault("length", plan.get("players", GAMES[game].usual_seats))
        planned = plans.plan_for(GAMES[game], ServerSettings(), **plan)
        first = person(players[0])
        table = (await opening.open_lobby(self.tables, first, Server(self.id), 7, planned)).table
        for player in players[1:]:
            await self.tables.do(table.id, lobby.join, person(player))
        return table.id

    async def start(self, *players, origin=None, **plan):
        async def deal(change):
            change.table.draws_seats, change.table.origin = False, origin
            await lobby.start(change, players[0])

        table_id = await self.lobby(*players, **plan)
        await self.tables.do(table_id, deal)
        return table_id

    async def play(self, *players, winner=0, after=HOUR, **plan):
        """Play a whole game in which the seat `winner` wins every deal, or whoever may."""
        self.clock.skip(after)
        table_id = await self.start(*players, **plan)
        await self.tables.do(table_id, play_deals, until=None if winner is None else won_by(winner))
        return table_id

    async def do(self, service, *args, **kwargs):
        """Call a service as a moderator's command would, and let the jobs run."""
        async with self.database.transaction() as tx:
            answer = await service(tx, await self.server(), *args, self.clock.now(), **kwargs)
        await self.worker.settle()
        return answer

    async def set(self, **values):
        async with (
            self.database.transaction() as tx,
            settings.changing(tx, Server(self.id), self.clock.now()) as server,
        ):
            for name, value in values.items():
                setattr(server.settings, name, value)
        await self.worker.settle()

    async def void(self, table_id, is_void=True, **how):
        await self.do(corrections.correct_result, table_id, is_void=is_void, **how)

    async def end_season(self):
        return await self.do(seasons.end)

    async def skip_to(self, moment):
        self.clock.skip(moment - self.clock.now())
        await self.worker.settle()

    async def ask_for_recount(self):
        async with self.database.transaction() as tx:
            recount.request(tx, await ladders.lock(tx, self.id), 1, self.clock.now())

    async def recount(self):
        await self.ask_for_recount()
        await self.worker.settle()

    async def seasons(self):
        return await ladders.seasons(self.database, self.id)

    async def result(self, table_id):
        return await stored.get(self.database, self.id, table_id)

    async def changes(self, table_id):
        return await results.rating_changes(self.database, table_id)

    async def gains(self, table_id):
        return {id: c.after - c.before for id, c in (await self.changes(table_id)).items()}

    async def page(self, **which):
        return await boards.page_of(self.database, await self.server(), **which)

    async def ratings(self, **which):
        page = await self.page(contest=boards.Contest.RATINGS, **which)
        return {line.user_ids[0]: line.standing.rating for line in page.lines}

    async def figures(self, *, with_times=True, with_sums=True):
        """Every figure that is stored for the server, whatever its edition.

        The sums depend on the cards that were dealt, and not only on who won.
        """
        rows = await self.database.fetch(
            f"""SELECT season, board, user_id, partner_id, points, skill, certainty, games, wins,
                counted {", played_at" * with_times} FROM standings WHERE guild_id = ?""",
            self.id,
        )
        rows = [
            r for r in rows if with_sums or not r[1].startswith(("points", "loners", "euchres"))
        ]
        sql = "SELECT changes FROM rating_steps WHERE guild_id = ? ORDER BY number"
        steps = await self.database.fetch(sql, self.id)
        sql = "SELECT season, game, user_id, place, rating FROM titles WHERE guild_id = ?"
        titles = await self.database.fetch(sql, self.id)
        return sorted(map(tuple, rows)), list(map(tuple, steps)), sorted(map(tuple, titles))
