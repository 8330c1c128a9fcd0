"""A league's standings, worked out afresh from its tables' totals."""

from collections import Counter, defaultdict
from collections.abc import Collection
from math import floor

from bot.features.leagues.bracket import bracket_of
from bot.features.leagues.values import Entrant, Fixture, Kind, League, LeagueScore, Round, Standing
from bot.present.names import labels
from bot.store import restrictions
from bot.store.database import Source
from bot.values.scoring import PRECISION, margin, matchpoints, merits, places, rivals_of
from engine.moves import Seat

_Line = tuple[tuple[Entrant, ...], LeagueScore]


async def standings(
    source: Source, league: League, rounds: int | None = None, *, asker: int | None = None
) -> list[Standing]:
    """Return the standings as members see them: by default, after the last round scored.

    The `asker` of a private answer is named in it even if they hide.
    """
    user_ids = [each.user_id for each in league.entrants if each.user_id and each.user_id != asker]
    return ranked(league, rounds, await restrictions.hidden_among(source, user_ids))


def ranked(league: League, rounds: int | None, hidden: Collection[int] = ()) -> list[Standing]:
    lines = _cup_lines(league, rounds) if league.is_cup else _lines(league, rounds)
    names = labels(league.names)
    return [
        Standing(
            place,
            tuple(each.user_id for each in line),
            tuple(None if each.user_id in (None, *hidden) else names[each.number] for each in line),
            score,
            line[0].has_dropped_out,
        )
        for place, (line, score) in zip(places([score for _, score in lines]), lines, strict=True)
    ]


def _lines(league: League, rounds: int | None) -> list[_Line]:
    score, lines = _scores(league, rounds), list[_Line]()
    for number in sorted(score, key=lambda number: (score[number], -number), reverse=True):
        entrant = league.entrants[number]
        partner = league.partner_of(entrant) if not entrant.has_dropped_out else None
        if partner is None or score.get(partner.number) != score[number]:
            lines.append(((entrant,), score[number]))
        elif number < partner.number:
            lines.append(((entrant, partner), score[number]))
    return lines


def _cup_lines(league: League, rounds: int | None) -> list[_Line]:
    """A side has a point for each round that it has come through."""
    heats = (heat for heats in bracket_of(league, rounds) for heat in heats)
    through = Counter(side.unit for heat in heats for side in heat.sides if side.is_through)
    return [
        (tuple(league.entrants[n] for n in unit if n is not None), LeagueScore(through[unit]))
        for unit in sorted(league.draw, key=lambda unit: -through[unit])
    ]


def _scores(league: League, rounds: int | None) -> dict[int, LeagueScore]:
    """Return the score of everybody who has been seated or had a bye."""
    game, sides = league.game, league.game.sides(league.plan.seats)
    is_progressive = league.kind is Kind.PROGRESSIVE
    points, scored = defaultdict[int, int](int), defaultdict[int, int](int)
    margins, met = defaultdict[int, float](float), defaultdict[int, list[int]](list)
    for played in league.rounds[:rounds]:
        if played.scored_at is None:
            continue
        bye = _average(played) if is_progressive else len(sides) - 1
        for number in played.byes:
            points[number] += bye
        for fixture in played.fixtures:
            totals = fixture.totals
            assert totals is not None
            seated = {seat: n for seat, n in enumerate(fixture.seating) if n is not None}
            for seat, number in seated.items():
                earned = _earned(league, fixture, seat, bye)
                gains = earned, margin(game, totals, seat), totals[seat]
                if number in fixture.forfeits or seat in fixture.resigned:
                    gains = min(0, gains[0]), min(0, gains[1]), min(0, gains[2])
                points[number] += gains[0]
                margins[number] += gains[1]
                scored[number] += gains[2]
                own = next(side for side in sides if seat in side)
                met[number] += (other for at, other in seated.items() if at not in own)
    if is_progressive:
        return {n: LeagueScore(own, round(margins[n], PRECISION)) for n, own in points.items()}
    return {
        n: LeagueScore(
            own, round(margins[n], PRECISION), scored[n], sum(points[other] for other in met[n])
        )
        for n, own in points.items()
    }


def _earned(league: League, fixture: Fixture, seat: Seat, bye: int) -> int:
    """Return the league points of a seat's result."""
    assert fixture.totals is not None
    if league.kind is not Kind.PROGRESSIVE:
        ranking = merits(fixture.totals, fixture.resigned)
        return matchpoints(ranking[seat], rivals_of(league.game, ranking, seat))
    left = [
        side for side in league.game.sides(league.plan.seats) if side[0] not in fixture.resigned
    ]
    if len(left) == 1 and seat in left[0]:
        # The others' resigning must not cost them the points that were still to be had.
        return max(fixture.totals[seat], league.target or bye)
    return fixture.totals[seat]


def _average(played: Round) -> int:
    """Return a round's average score: at the tables that played to the end, if any did."""
    whole = [fixture for fixture in played.fixtures if not fixture.was_cut_short]
    totals = [total for fixture in whole or played.fixtures for total in fixture.totals or ()]
    return floor(sum(totals) / len(totals) + 0.5)
