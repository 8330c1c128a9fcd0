"""The real table service, database and job loop, without Discord."""

import asyncio
import contextlib
from datetime import datetime
from random import Random

import pytest

from bot.features.hooks import HOOKS
from bot.store import outbox
from bot.store.opening import open_database
from bot.tables import lobby, opening, plans, play, preferences, scenes
from bot.tables.computers import Computers
from bot.tables.deadlines import Deadlines
from bot.tables.search_pool import SearchPool
from bot.tables.service import Tables
from bot.values import jobs
from bot.values.clock import NO_PAUSES, Clock
from bot.values.member import Person
from bot.values.news import TableNotice
from bot.values.player_state import Choice, QueuedMove
from bot.values.refusals import Refusal
from bot.values.server import Server
from bot.work.heartbeat import Heartbeat
from bot.work.worker import JobHandler, Worker
from engine.games import GAMES

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus")
PEOPLE = ANN, BOB, CAT, DAN, EVE, FAY, GUS = [Person(id, n) for id, n in enumerate(NAMES, 101)]
FOUR = PEOPLE[:4]
SERVER = Server(1, "Card club")
CHANNEL = 2


def at(text):
    """Read a time such as `2027-03-01 12:00`, in UTC unless it has an offset."""
    moment = datetime.fromisoformat(text)
    return (moment if moment.tzinfo else datetime.fromisoformat(f"{text}Z")).timestamp()


def all_at(game):
    """Return as many people as usually play a game."""
    return PEOPLE[: GAMES[game].usual_seats]


@contextlib.contextmanager
def refused(reason):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.reason is reason


class Parlour:
    """It is noon on Monday, 1 March 2027, until a test moves the clock."""

    def __init__(self, database):
        self.database, self.rng = database, Random(1)
        self.clock = Clock(lambda: at("2027-03-01 12:00"))

    async def start(self):
        self._heartbeat = Heartbeat(self.database, self.clock)
        self._heartbeat.connect(0)
        await self._heartbeat.beat()
        self.tables = Tables(
            self.database, self.clock, NO_PAUSES, self.rng, self._heartbeat.process, HOOKS
        )
        self._worker = Worker(self.database, self.clock, self._heartbeat.process)
        self._worker.add(
            JobHandler(jobs.DEADLINE, Deadlines(self.tables, self._heartbeat)),
            JobHandler(jobs.COMPUTERS, Computers(self.tables, SearchPool(0))),
        )
        self._loop = asyncio.create_task(self._worker.run())
        await self.settle()

    async def stop(self):
        self._loop.cancel()
        await asyncio.gather(self._loop, return_exceptions=True)
        await self._heartbeat.stop()

    async def be_down_for(self, seconds):
        await self.stop()
        self.clock.skip(seconds)
        await self.start()

    async def settle(self):
        await self._worker.settle()

    async def skip(self, seconds):
        self.clock.skip(seconds)
        await self.settle()

    async def skip_to(self, time):
        await self.skip((at(time) if isinstance(time, str) else time) - self.clock.now())

    async def prefer(self, *people, **choices):
        for person in people:
            await preferences.choose(self.tables, person, **choices)
        await self.settle()

    async def lobby(self, game="euchre", people=FOUR, **asked):
        plan = plans.plan_for(GAMES[game], SERVER.settings, **asked)
        state = await opening.open_lobby(self.tables, people[0], SERVER, CHANNEL, plan)
        table = Table(self, state.table.id, people)
        for person in people[1:]:
            await table.do(lobby.join, person)
        return table

    async def table(self, game="euchre", people=FOUR, **asked):
        table = await self.lobby(game, people, **asked)
        if (await table.table()).started_at is None:
            await table.do(lobby.start, people[0].id)
        return table


class Table:
    def __init__(self, parlour, id, people):
        self.parlour, self.id, self.people = parlour, id, list(people)

    async def do(self, action, *args, **kwargs):
        await self.parlour.tables.do(self.id, action, *args, **kwargs)
        await self.parlour.settle()

    async def state(self):
        return await self.parlour.tables.get(self.id)

    async def table(self):
        return (await self.state()).table

    async def player(self, person):
        return (await self.table()).player(person.id)

    async def deadline(self, person):
        return (await self.player(person)).turn.deadline

    async def hand(self, person):
        return scenes.hand(await self.state(), person.id)

    async def awaited(self):
        table = await self.table()
        return [person for person in self.people if table.player(person.id).turn]

    async def first(self):
        return (await self.awaited())[0]

    async def from_eldest(self, deal=1):
        """Return the people in the order in which they speak."""
        state = await self.state()
        eldest, seats = state.match.live[deal].deal.setup.eldest, state.table.plan.seats
        return sorted(self.people, key=lambda p: (state.table.player(p.id).seat - eldest) % seats)

    async def moves(self, deal=1):
        return [str(move) for _, move in (await self.state()).match.live[deal].moves]

    async def news(self):
        announced = (await self.table()).announcements
        waiting = await outbox.waiting(self.parlour.database, self.id, up_to=announced)
        return list(waiting.values())

    async def topics(self):
        return [news.topic for news in await self.news() if isinstance(news, TableNotice)]

    async def move(self, move=None, person=None):
        """Make a move in the deal that the hand shows, by default by rule of thumb."""
        person = person or await self.first()
        hand = await self.hand(person)
        move = move or hand.scene.table.game.rule_of_thumb(hand.view, self.parlour.rng)
        await self.do(play.move, person, Choice(hand.view.place.number, hand.prompt, str(move)))
        return person

    async def wish(self, person, stage, move, deal=1):
        await self.do(play.queue_move, person.id, QueuedMove(deal, stage, str(move)))

    async def finish(self):
        while awaited := await self.awaited():
            await self.move(person=awaited[0])
        return await self.state()


@contextlib.asynccontextmanager
async def open_parlour(database_url):
    async with open_database(database_url) as database:
        parlour = Parlour(database)
        await parlour.start()
        try:
            yield parlour
        finally:
            await parlour.stop()
