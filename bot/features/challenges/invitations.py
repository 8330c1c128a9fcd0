"""Making a challenge, and answering one: who may, and how many."""

from random import Random

from bot.features.challenges import endings, sql
from bot.features.challenges.refusals import ChallengeRefusal
from bot.features.challenges.values import (
    CHALLENGE_CLOCK,
    OPEN_FOR,
    TIME_TO_PLAY,
    Challenge,
    Place,
    Side,
    Status,
)
from bot.features.duplicate.deals import shuffled
from bot.store import counters, jobs, members, restrictions, servers
from bot.store.database import Source, Transaction
from bot.tables import lobby, plans, rest, server_rules
from bot.tables.service import Tables
from bot.values.clock import DAY
from bot.values.jobs import Job
from bot.values.member import Person
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import Server
from bot.values.variants import Variant
from engine.history import History

MOST_OPEN = 10
"""Of those that a member has made or accepted in one server."""
MOST_SEARCHED = 50
"""Of a server's challenges that wait for anybody."""
_QUIET_FOR = DAY
"""After a challenge that was not accepted, the next between the same two pings nobody."""


async def make(
    tables: Tables, person: Person, seen: Server, place: Place, game: Variant, guest: Person | None
) -> int:
    """Make a challenge and return its id, or that of a like one which is open already."""
    async with tables.database.transaction() as tx:
        return await _make(tx, tables, person, seen, place, game, guest)


async def instead_of_lobby(tables: Tables, person: Person, table_id: int) -> int:
    """Challenge the other member of a lobby or, if there is not just one, anybody.

    A like challenge that waits for anybody is taken in place of a second one. The lobby closes if
    nobody else sits there.
    """
    async with tables.database.transaction() as tx, tables.change(tx, table_id) as change:
        table = change.table
        if table.started_at is not None:
            raise Refusal(TableRefusal.ALREADY_STARTED if table.is_open else TableRefusal.CLOSED)
        person = person._replace(name=change.seated(person.id).name)
        others = table.guest_names | {player.id: player.name for player in table.players}
        guests = [Person(id, name) for id, name in others.items() if id != person.id and id > 0]
        guest = guests[0] if len(guests) == 1 else None
        if table.is_open and len(table.players) == 1:
            await lobby.cancel(change, person.id)
        place = Place(table.channel_id, table.parent_id)
        game = Variant.of(table.game, table.plan.seats)
        server = change.state.server
        if not guest and (like := await _like_for_anybody(tx, person, server, place, game)):
            return like
        return await _make(tx, tables, person, server, place, game, guest)


async def rematch(tables: Tables, person: Person, id: int) -> int:
    """Challenge the same member to the same game or, if they asked first, accept."""
    old = await endings.get(tables.database, id)
    if old.status is not Status.DECIDED or not old.player(person.id):
        raise Refusal(ChallengeRefusal.PLAYERS_ONLY)
    names = await sql.names(tables.database, id)
    person = person._replace(name=names.pop(person.id))
    if not names:
        raise Refusal(ChallengeRefusal.OPPONENT_IS_GONE)
    server = await tables.server(old.guild_id)
    return await make(tables, person, server, old.place, old.variant, Person(*names.popitem()))


async def anew(tables: Tables, person: Person, old: Challenge, game: Variant) -> int:
    """Challenge anybody in the channel of an earlier challenge of the member's."""
    if not (name := (await sql.names(tables.database, old.id)).get(person.id)):
        raise Refusal(ChallengeRefusal.PLAYERS_ONLY)
    server = await tables.server(old.guild_id)
    return await make(tables, person._replace(name=name), server, old.place, game, None)


async def accept(tx: Transaction, challenge: Challenge, person: Person, now: float) -> None:
    """Accept a challenge that is locked, or refuse."""
    _require_offered(challenge, now)
    if why := await why_not_for(tx, challenge, person.id):
        raise Refusal(why)
    await _require_room(tx, challenge.guild_id, person)
    if challenge.is_for_anybody:
        challenge.sides.append(Side(person.id))
        sql.add_member(tx, challenge.id, person)
    challenge.status, challenge.accepted_at, challenge.is_ping_owed = Status.ACCEPTED, now, False
    for side in challenge.sides:
        side.deadline = await after_holidays(tx, side.user_id, now, TIME_TO_PLAY)
    await members.count_game(tx, person.id, challenge.variant.game.key)
    sql.save(tx, challenge)
    jobs.schedule(tx, Job(CHALLENGE_CLOCK, challenge.id), endings.redrawing(challenge))


async def decline(tables: Tables, id: int, user_id: int) -> None:
    async with tables.database.transaction() as tx:
        challenge = await endings.get(tx, id, lock=True)
        if challenge.is_open and challenge.accepted_at and challenge.player(user_id):
            raise Refusal(ChallengeRefusal.ALREADY_ACCEPTED)
        _require_offered(challenge, tables.clock.now())
        if challenge.guest != user_id:
            raise Refusal(ChallengeRefusal.FOR_ANOTHER)
        endings.close(tx, challenge, Status.DECLINED, actor=user_id)


async def why_not_for(
    source: Source, challenge: Challenge, user_id: int
) -> ChallengeRefusal | TableRefusal | None:
    """Tell why a member may not accept a challenge that is on offer."""
    if not challenge.is_for_anybody and challenge.guest != user_id:
        return ChallengeRefusal.FOR_ANOTHER
    if await restrictions.is_barred(source, challenge.guild_id, user_id):
        return TableRefusal.BARRED
    both = user_id, challenge.challenger
    avoidances = await restrictions.avoidances_among(source, challenge.guild_id, both)
    if both in avoidances:
        return ChallengeRefusal.AVOIDS_CHALLENGER
    # Or else a challenger could take back a challenge that went badly, by avoiding its guest.
    return ChallengeRefusal.KEPT_APART if avoidances and challenge.is_for_anybody else None


async def after_holidays(source: Source, user_id: int, start: float, seconds: float) -> float:
    holidays = (await members.get(source, user_id)).preferences.holidays
    return rest.after(start, seconds, sorted(holidays))


async def _make(
    tx: Transaction,
    tables: Tables,
    person: Person,
    seen: Server,
    place: Place,
    game: Variant,
    guest: Person | None,
) -> int:
    """A guest who is barred or avoids the challenger is named like any other, and not pinged."""
    now, server = tables.clock.now(), await servers.upsert(tx, seen)
    tables.places.require(server, *place)
    if await restrictions.is_barred(tx, server.id, person.id):
        raise Refusal(TableRefusal.BARRED)
    dealt = _dealt(server, game, tables.rng)
    game = Variant.of(game.game, len(dealt[0].deal.setup.hands))
    if guest:
        await _require_invitable(tx, server.id, person.id, guest.id)
    for other in await sql.open_of_member(tx, person.id):
        if (other.guild_id, other.game) == (server.id, game.key) and _is_like(other, person, guest):
            return other.id
    id = await counters.next_id(tx, "table")
    await _require_room(tx, server.id, person)
    challenge = Challenge(
        id=id,
        guild_id=server.id,
        place=place,
        game=game.key,
        sides=[Side(each.id) for each in (person, guest) if each],
        opened_at=now,
        lapses_at=await after_holidays(tx, guest.id, now, OPEN_FOR) if guest else now + OPEN_FOR,
        is_for_anybody=guest is None,
        is_ping_owed=guest is not None and await _may_ping(tx, server.id, person, guest, now),
    )
    sql.save(tx, challenge)
    for each in filter(None, (person, guest)):
        sql.add_member(tx, challenge.id, each)
    sql.DEALT.add(tx, challenge.id, dealt)
    await members.count_game(tx, person.id, game.game.key)
    lapse = Job(CHALLENGE_CLOCK, challenge.id, due_at=challenge.lapses_at)
    jobs.schedule(tx, lapse, endings.redrawing(challenge))
    return challenge.id


async def _like_for_anybody(
    tx: Transaction, person: Person, server: Server, place: Place, game: Variant
) -> int | None:
    """Find a challenge to anybody here that the member has yet to play, or else could accept."""

    def suits(each: Challenge) -> bool:
        return each.is_for_anybody and (each.place, each.game) == (place, game.key)

    for own in filter(suits, await sql.open_of_member(tx, person.id)):
        if own.waits_for(person.id):
            return own.id
    for each in filter(suits, await sql.for_anybody(tx, server.id, most=MOST_SEARCHED)):
        if each.challenger != person.id and not await why_not_for(tx, each, person.id):
            await _require_room(tx, server.id, person)
            return each.id
    return None


def _is_like(other: Challenge, person: Person, guest: Person | None) -> bool:
    """Two members play one at a time. One for anybody is played before the next is made."""
    if guest:
        return {side.user_id for side in other.sides} == {person.id, guest.id}
    return len(other.sides) == 1 and other.waits_for(person.id)


def _dealt(server: Server, variant: Variant, rng: Random) -> list[History]:
    """Deal by the rules that a table of this server would get unasked."""
    game, seats = variant
    plan = plans.plan_for(game, server.settings, players=seats)
    plan = server_rules.rated(plan, server.settings, (), seats=seats)
    return shuffled(game, plan.terms.rules, plan.seats, rng)


async def _require_invitable(source: Source, guild_id: int, user_id: int, guest: int) -> None:
    if guest == user_id:
        raise Refusal(ChallengeRefusal.CHALLENGES_SELF)
    if (user_id, guest) in await restrictions.avoidances_among(source, guild_id, (user_id, guest)):
        raise Refusal(TableRefusal.AVOIDS_GUEST)


async def _may_ping(
    source: Source, guild_id: int, person: Person, guest: Person, now: float
) -> bool:
    last = await sql.latest_between(source, guild_id, person.id, guest.id)
    return not (last and last.guest == guest.id and now < last.opened_at + _QUIET_FOR)


async def _require_room(tx: Transaction, guild_id: int, person: Person) -> None:
    # The member's row is locked, so that two at once cannot both be the last.
    await members.upsert(tx, person)
    own = await sql.open_of_member(tx, person.id)
    if sum(each.guild_id == guild_id and bool(each.player(person.id)) for each in own) >= MOST_OPEN:
        raise Refusal(ChallengeRefusal.TOO_MANY, most=MOST_OPEN)


def _require_offered(challenge: Challenge, now: float) -> None:
    if challenge.status is Status.ACCEPTED:
        is_taken = challenge.is_for_anybody
        raise Refusal(ChallengeRefusal.TAKEN if is_taken else ChallengeRefusal.FOR_ANOTHER)
    if challenge.status is not Status.OFFERED or now >= challenge.lapses_at:
        raise Refusal(ChallengeRefusal.OVER)
