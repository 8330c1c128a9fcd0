"""One challenge at Squint on the real service, between the model's Tokyo and Chicago players."""

import asyncio
from heapq import merge
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.pace_foresight import rule_of_thumb
from benchmarks.pace_players import ZONES, Unfaithful, looks, start_of
from bot.features.challenges import endings, invitations, sql
from bot.features.challenges.attempts import ChallengeAttempts
from bot.features.challenges.values import Place, Status
from bot.features.duplicate.values import DEALS, SEAT
from bot.features.hooks import HOOKS
from bot.store.database import Database
from bot.store.opening import open_database
from bot.tables.search_pool import SearchPool
from bot.tables.service import Tables
from bot.values.clock import DAY, NO_PAUSES, Clock
from bot.values.member import Person
from bot.values.player_state import Choice
from bot.values.server import Server
from bot.values.variants import VARIANTS

_PLAYERS = ZONES.index("Asia/Tokyo"), ZONES.index("America/Chicago")


def challenge_days(seed: int) -> float:
    """Count from the same moment as for a table. Whoever looks first after it challenges."""

    async def on_a_new_database(folder: str) -> float:
        async with open_database(f"sqlite:///{folder}/pace.db") as database:
            return await _play(database, seed)

    with TemporaryDirectory(prefix="leftbower-pace-") as folder:
        return asyncio.run(on_a_new_database(folder))


async def _play(database: Database, seed: int) -> float:
    start, id = start_of(seed), 0
    clock = Clock(lambda: start)
    tables = Tables(database, clock, NO_PAUSES, Random(f"cards {seed}"), "pace", HOOKS)
    attempts = ChallengeAttempts(tables, SearchPool(0))
    people = {who: Person(who + 1, ZONES[who]) for who in _PLAYERS}
    for when, who in merge(*(looks(who, seed) for who in people)):
        if when < start:
            continue
        clock.skip(when - clock.now())
        if not id:
            (guest,) = (person for person in people.values() if person != people[who])
            game = VARIANTS["squint"]
            id = await invitations.make(tables, people[who], Server(1), Place(1), game, guest)
        await _visit(database, attempts, id, people[who])
        if not (challenge := await endings.get(database, id)).is_open:
            break
    if challenge.status is not Status.DECIDED:
        raise Unfaithful("the challenge was not played to its end")
    return (clock.now() - start) / DAY


async def _visit(database: Database, attempts: ChallengeAttempts, id: int, person: Person) -> None:
    """As at a table, a player makes every move that waits for them."""
    await attempts.begin(id, person)
    for number in range(1, DEALS + 1):
        await attempts.go_on(id, person.id, number)
        await attempts.catch_up(id, person.id)
        while (history := (await sql.DEALT.plays(database, id, person.id))[-1]).deal.awaited:
            move = rule_of_thumb(history.game, history.deal.view(SEAT))
            await attempts.move(id, person.id, Choice(number, history.prompt(SEAT), str(move)))
            await attempts.catch_up(id, person.id)
