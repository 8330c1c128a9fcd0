"""The daily deal's matchpoints, and a league's points and tie-breaks."""

import pytest

from bot.features.daily.boards import percentages
from bot.features.leagues import terms
from bot.features.leagues.standings import ranked
from bot.features.leagues.values import Entrant, Fixture, League, Round
from bot.values.server import ServerSettings
from engine.games import GAMES


def test_a_deal_is_worth_the_same_however_large_the_swing():
    margins = {1: {1: 4, 2: -1, 3: -1}, 2: {1: -4, 2: 1, 3: 1}, 3: {1: 1, 2: 1}}
    assert percentages(margins) == {1: 33.3, 2: 58.3, 3: 41.7}


def league_of(game, *rounds):
    """Each round is its byes and then its tables, as seating, totals and any forfeits."""
    return League(
        guild_id=1,
        channel_id=1,
        name="",
        organiser=1,
        plan=terms.plan_for(GAMES[game], ServerSettings()),
        length=len(rounds),
        round_seconds=1,
        opened_at=0,
        entrants=[Entrant(number=n, user_id=n + 1, name=name) for n, name in enumerate("ABCDEFGH")],
        rounds=[
            Round(
                began_at=0,
                ends_at=1,
                scored_at=1,
                byes=byes,
                fixtures=[
                    Fixture(table_id=1, seating=seating, totals=totals, forfeits=forfeits)
                    for seating, totals, *forfeits in tables
                ],
            )
            for byes, *tables in rounds
        ],
    )


def table_of(league, hidden=()):
    return [(line.place, *line.names, line.score.points) for line in ranked(league, None, hidden)]


def test_each_side_beaten_earns_two_and_a_bye_is_a_draw():
    league = league_of("anarchy", ([4], ([0, 1, 2, None], (9, 5, 5, 7))))
    assert table_of(league) == [(1, "A", 6), (2, "E", 3), (3, "B", 1), (3, "C", 1)]


def test_a_leaver_earns_nothing_and_their_partner_keeps_the_win():
    league = league_of("euchre", ([], ([0, 1, 2, 3], (5, 1, 5, 1), 0)))
    assert table_of(league, hidden={3}) == [(1, None, 2), (2, "A", 0), (3, "B", 0), (3, "D", 0)]


@pytest.mark.parametrize(
    ("first", "second", "later"),
    [
        ((3, 0), (6, 4), ()),
        ((6, 3), (3, 0), ()),
        ((3, 0), (3, 0), [([], ([2, 3, None, None], (1, 0, 1, 0)))]),
    ],
    ids=["margin", "points scored", "opponents"],
)
def test_tie_breaks_in_their_published_order(first, second, later):
    tables = ([1, 2, None, None], first * 2), ([0, 3, None, None], second * 2)
    assert table_of(league_of("euchre", ([], *tables), *later))[:2] == [(1, "B", 2), (2, "A", 2)]
