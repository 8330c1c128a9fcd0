"""A cup's bracket: seeds, byes, ties and absence, and that its messages fit."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.features.leagues import bracket, terms
from bot.features.leagues.bracket import Fate, TieBreak, bracket_of, champion
from bot.features.leagues.messages.cup import sections
from bot.features.leagues.messages.news import league_news_posts
from bot.features.leagues.messages.sheet import overview_post
from bot.features.leagues.standings import ranked
from bot.features.leagues.values import (
    Entrant,
    Fixture,
    Kind,
    League,
    LeagueNews,
    Milestone,
    Position,
    Round,
    Stage,
)
from bot.present.post import MOST_CHARACTERS, length
from bot.values.server import ServerSettings
from engine.games import GAMES

SIZES = [
    ("euchre", 2),
    ("euchre", 3),
    ("euchre", 4),
    ("anarchy", 4),
    ("squint", 5),
    ("minimisere", 7),
]


def cup_of(count, game="euchre", seats=2, name="P{}"):
    """Entrants are seeded in the order of their numbers."""
    size = len(GAMES[game].sides(seats)[0])
    cup = League(
        guild_id=1,
        channel_id=1,
        name="Cup",
        organiser=1,
        kind=Kind.CUP,
        plan=terms.plan_for(GAMES[game], ServerSettings(), players=seats, kind=Kind.CUP),
        length=1,
        round_seconds=60,
        opened_at=0,
        stage=Stage.PLAYING,
        has_fixed_pairs=size > 1,
        entrants=[
            Entrant(number=n, user_id=n + 1, name=name.format(n)) for n in range(count * size)
        ],
        draw=[tuple(range(at * size, (at + 1) * size)) for at in range(count)],
    )
    cup.length = bracket.rounds_needed(cup)
    return cup


def play(cup, rng):
    """Seat the next round, and give each table some result."""
    heats, round = (
        bracket_of(cup)[len(cup.rounds)],
        Round(began_at=0, ends_at=1, scored_at=1, fixtures=[], byes=[]),
    )
    for heat in heats:
        if len(heat.sides) <= bracket.going_through(cup, is_final=len(heats) == 1):
            round.byes += [number for side in heat.sides for number in side.unit]
            continue
        seating, totals = [None] * cup.plan.seats, [0] * cup.plan.seats
        for seats, side in zip(cup.game.sides(cup.plan.seats), heat.sides, strict=False):
            total = rng.randrange(100, 103)
            for seat, number in zip(seats, side.unit, strict=True):
                seating[seat], totals[seat] = number, total
        round.fixtures.append(Fixture(table_id=12345, seating=seating, totals=tuple(totals)))
    cup.rounds.append(round)


def final(totals, **result):
    cup = cup_of(2)
    fixture = Fixture(table_id=1, seating=[0, 1], totals=totals, **result)
    cup.rounds = [Round(began_at=0, ends_at=1, scored_at=1, fixtures=[fixture], byes=[])]
    return bracket_of(cup)[0][0]


def seeds(cup):
    return [[side.seed for side in heat.sides] for heat in bracket_of(cup)[0]]


def test_the_best_seeds_get_the_byes_and_meet_last():
    assert seeds(cup_of(7)) == [[1], [4, 5], [2, 7], [3, 6]]
    assert seeds(cup_of(5)) == [[1], [4, 5], [2], [3]]
    assert seeds(cup_of(5, "anarchy", 4)) == [[1, 4], [2, 3, 5]]


@pytest.mark.parametrize(("game", "seats"), SIZES)
def test_any_field_comes_down_to_one_winner(game, seats):
    for count in range(2, 34):
        cup, rng = cup_of(count, game, seats), Random(count)
        for _ in range(cup.length):
            play(cup, rng)
        first, *others = ranked(cup, None)
        assert all(round.fixtures for round in cup.rounds)
        assert first.user_ids == tuple(number + 1 for number in champion(bracket_of(cup)).unit)
        assert (len(others), others[0].place) == (count - 1, 2)


@pytest.mark.parametrize(
    ("deals", "winner", "how"),
    [
        ([(2, 0), (0, 2)], 2, TieBreak.COUNT_BACK),
        ([(0, 2), (2, 0), (0, 0)], 1, TieBreak.COUNT_BACK),
        ([], 1, TieBreak.SEED),
    ],
)
def test_a_tie_goes_to_the_better_last_deal_and_then_to_the_seed(deals, winner, how):
    heat = final((2, 2), deals=deals)

    assert ([side.seed for side in heat.sides if side.is_through], heat.tie_break) == (
        [winner],
        how,
    )


@pytest.mark.parametrize(
    ("result", "fates"),
    [
        ({"forfeits": [0]}, [Fate.ABSENT, Fate.THROUGH]),
        ({"resigned": {0}}, [Fate.RESIGNED, Fate.THROUGH]),
        ({"forfeits": [0, 1]}, [Fate.ABSENT, Fate.ABSENT]),
    ],
)
def test_no_score_saves_a_side_that_left_or_resigned(result, fates):
    assert [side.fate for side in final((10, 0), **result).sides] == fates


@pytest.mark.parametrize(("game", "seats"), SIZES)
def test_a_large_cup_with_long_names_fits_discord_and_a_phone(game, seats):
    cup, rng = cup_of(40, game, seats, name="{} " + "*long name* " * 3), Random(1)
    for number in range(1, cup.length + 1):
        play(cup, rng)
        table, parts = ranked(cup, None), sections(cup, bracket_of(cup), number)
        assert [heat for part in parts for heat in part[number]] == bracket_of(cup)[number - 1]
        posts = [overview_post(cup, table, 0, 1, Position.FINISHED, [])]
        for milestone in (Milestone.SEATED, Milestone.SCORED):
            posts += league_news_posts(cup, LeagueNews(milestone, number), table)
        assert max(length(post.text) for post in posts) <= MOST_CHARACTERS - 150
        if number in (1, cup.length):
            width, height = Image.open(BytesIO(posts[0].picture.drawing.png())).size
            assert height <= 1.35 * width
