"""A member's profile, worked out from their results."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.seasons import terms_of
from bot.features.standings.sql import ladders, pars, results, standings, titles
from bot.features.standings.sql.boards import Listing
from bot.features.standings.values.contests import Contest
from bot.features.standings.values.profiles import Career, Companion, Profile
from bot.features.standings.values.results import Entry, Kind, Result, Role
from bot.features.standings.values.seasons import ALL_TIME, Season
from bot.features.standings.values.standings import Board, StandingKey
from bot.present.names import labels
from bot.store import restrictions, servers
from bot.store.database import Source
from bot.values.par import Fortune
from bot.values.rating_change import RatingChange
from bot.values.refusals import Refusal
from bot.values.server import Server
from bot.values.variants import VARIANTS

_HISTORY = 100
_FORM = 10
_COMPANIONS = 3

_Played = list[tuple[Result, Entry]]


async def profile_of(
    source: Source,
    guild_id: int,
    user_id: int,
    name: str = "",
    *,
    asker: int,
    game: str | None = None,
) -> Profile:
    """Return a profile, with the details of one game: by default the one played most."""
    is_hidden = await restrictions.is_hidden(source, user_id)
    if is_hidden and asker != user_id:
        raise Refusal(StandingsRefusal.HIDDEN)
    played = [
        (result, entry)
        for result in await results.of_member_since(source, guild_id, user_id, 0.0)
        for entry in result.counting
        if entry.user_id == user_id and not result.is_void
    ]
    games = [key for key, _ in Counter(result.game for result, _ in played).most_common()]
    game = game if games and game in VARIANTS else next(iter(games), None)
    played = [
        (result, entry)
        for result, entry in played
        if result.game == game and result.kind is not Kind.CHALLENGE
    ]
    seasons = {season.number: season for season in await ladders.seasons(source, guild_id)}
    server = await servers.get(source, guild_id)
    stats = Counter[str]()
    for _, entry in played:
        stats.update(entry.stats)
    partners, rivals = await _companions(source, guild_id, played, asker)
    return Profile(
        user_id=user_id,
        name=name or (await results.names(source, guild_id, [user_id])).get(user_id, ""),
        is_hidden=is_hidden,
        titles=[(t, seasons[t.season]) for t in await titles.of_member(source, guild_id, user_id)],
        careers={
            key: await _career(source, server, user_id, key, seasons[max(seasons)]) for key in games
        },
        game=game,
        history=await _history(source, played),
        form=[entry for _, entry in played[-_FORM:]],
        stats=stats,
        fortune=await _fortune(source, played),
        partners=partners,
        rivals=rivals,
    )


async def _career(
    source: Source, server: Server, user_id: int, game: str, season: Season
) -> Career:
    contests = (Contest.RATINGS, Contest.PRACTICE, Contest.CHALLENGES)
    keys = [StandingKey(ALL_TIME, Board(each, game).key, user_id) for each in contests]
    rated, practice, challenges = map((await standings.get(source, server.id, keys)).get, keys)
    deciding = Board(terms_of(season, server).contest.deciding(game), game)
    line = await Listing(source, server.id, season, deciding).line_of(user_id)
    return Career(rated, line.place if line else None, practice, challenges)


async def _fortune(source: Source, played: _Played) -> Fortune:
    """Add up the games whose par is known, but for those that a computer finished for them."""
    known = await pars.of_tables(source, [result.table_id for result, _ in played])
    each = [
        Fortune.of(VARIANTS[result.game].game, known.get(result.table_id, ()), entry.seat)
        for result, entry in played
        if entry.role is not Role.LEFT
    ]
    return Fortune(*map(sum, zip(Fortune(0, 0, 0), *each, strict=True)))


async def _history(source: Source, played: _Played) -> list[RatingChange]:
    rated = [(result, entry) for result, entry in played if result.kind is Kind.RATED][-_HISTORY:]
    changes = await standings.rating_changes(source, [result.table_id for result, _ in rated])
    found = (changes[result.table_id].get(entry.user_id) for result, entry in rated)
    return [change for change in found if change]


async def _companions(
    source: Source, guild_id: int, played: _Played, asker: int
) -> tuple[list[Companion], list[Companion]]:
    """Return the best partners, and the opponents met most, with the asker first among them."""
    beside: dict[int, list[int]] = defaultdict(list)
    against: dict[int, list[int]] = defaultdict(list)
    for result, own in played:
        for other in result.counting if result.is_finished else ():
            if other.side != own.side:
                against[other.user_id].append(other.place - own.place)
            elif other is not own:
                beside[other.user_id].append(own.balance)
    hidden = await restrictions.hidden_among(source, {*beside, *against})
    partners = _first(sorted(beside, key=lambda id: (-sum(beside[id]), -len(beside[id]))), hidden)
    rivals = _first(sorted(against, key=lambda id: (id != asker, -len(against[id]))), hidden)
    names = labels(await results.names(source, guild_id, {*partners, *rivals}))
    return _records(partners, beside, names), _records(rivals, against, names)


def _first(user_ids: Iterable[int], hidden: set[int]) -> list[int]:
    return [id for id in user_ids if id > 0 and id not in hidden][:_COMPANIONS]


def _records(
    user_ids: Iterable[int], margins: Mapping[int, list[int]], names: Mapping[int, str]
) -> list[Companion]:
    return [
        Companion(
            name=names.get(id, ""),
            games=len(margins[id]),
            wins=sum(margin > 0 for margin in margins[id]),
            losses=sum(margin < 0 for margin in margins[id]),
        )
        for id in user_ids
    ]
