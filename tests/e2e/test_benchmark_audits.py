"""The benchmarks' audits find nothing in sound play, and count each fault that is planted."""

from dataclasses import replace
from itertools import pairwise
from math import inf
from time import monotonic

import pytest
from msgspec import structs

from benchmarks import audit, club_audit, lag
from benchmarks.club import FINAL_STANDINGS, DailyPlayers, sign_up, start_league
from benchmarks.crowd import Crowd
from bot.features.leagues.values import Stage
from engine.games import GAMES
from sandbox import Permission


def crowd_at(club):
    crowd = Crowd(club.sandbox, lambda rng: 0)
    crowd.waits_if_deferred = 30
    return crowd


async def played_by(club, crowd, clicks):
    await crowd.until_clicks(clicks, within=60)
    await crowd.stop()
    await club.settle()
    return await audit.stored_tables(club.database)


def with_text(channel, text):
    return next(message for message in channel.messages if text in message.content)


async def test_tricks_played_side_by_side_are_read_by_deal(club):
    crowd = crowd_at(club)
    crowd.gather(1)
    await crowd.sit_down(lambda game: {"pace": "daily"})
    await played_by(club, crowd, 130)
    await club.skip(120)
    (stored,) = played = await audit.stored_tables(club.database)
    assert sum(map(bool, stored.tricks.values())) > 1
    assert audit.trick_faults(club.sandbox, played) == (0, 0)
    assert audit.move_faults(crowd.clicks, audit.moves_of(stored)) == (0, 0)
    assert not audit.is_stuck(stored, crowd)

    number = next(number for number, tricks in stored.tricks.items() if tricks)
    trick = f"Deal {number} of 8 · **Trick 1**"
    message = with_text(club.sandbox.channels[stored.table.room_id], trick)
    told = message.content
    message.content = told.replace(trick, f"Deal {number % 8 + 1} of 8 · **Trick 1**")
    assert audit.trick_faults(club.sandbox, played) == (1, 1)
    message.content = told.replace(trick, "")
    assert await audit.catch_up(club.sandbox, played, within=0) == 1

    for member in crowd.members:
        for hand in member.dms:
            club.sandbox.delete_message(hand)
    assert audit.is_stuck(stored, crowd)


async def test_tricks_in_a_shared_channel_are_read_by_table(club):
    club.sandbox.revoke(club.channel, Permission.CREATE_PUBLIC_THREADS)
    crowd = crowd_at(club)
    crowd.gather(1, sharing=club.channel)
    crowd.gather(1, sharing=club.channel)[0].dms_open = False
    await crowd.sit_down()
    one, other = played = await played_by(club, crowd, 60)
    assert all(player.moves for stored in played for player in stored.table.players)
    assert audit.trick_faults(club.sandbox, played) == (0, 0)

    heading = f"table {one.table.id}\n"
    message = next(
        m for m in club.channel.messages if heading in m.content and audit.tricks_in(m.content)
    )
    message.content = message.content.replace(heading, f"table {other.table.id}\n")
    moved = len(audit.tricks_in(message.content))
    assert audit.trick_faults(club.sandbox, played) == (moved, moved)


@pytest.mark.parametrize("game", GAMES)
async def test_each_position_is_found_on_the_panel_unless_it_never_came(club, game):
    onlooker = lag.Onlooker(club.sandbox)
    table = await club.table(game, club.members[: GAMES[game].usual_seats], play_out=False)
    settled_at = [monotonic()]
    while "Deal 1 is over" not in table.text:
        await table.move()
        settled_at.append(monotonic())
    (stored,) = await audit.stored_tables(club.database)
    clicks = [made.question for made in audit.moves_of(stored) if made.needs_a_click]
    clicked_at = dict(zip(clicks, settled_at, strict=False))
    took = {since: until - since for since, until in pairwise(settled_at)}
    sightings = onlooker.sightings(stored.table, [stored])

    lags = list(lag.panel_lags(stored, clicked_at, sightings))

    assert len(lags) > len(clicks) / 2
    assert all(0 < seconds < took[since] for since, seconds in lags)
    in_the_first_deal = [sighting for sighting in sightings if sighting.deal == 1]
    assert list(lag.panel_lags(stored, clicked_at, in_the_first_deal))[-1] == (settled_at[-2], inf)


async def test_a_rematch_is_found_on_the_panel_of_the_same_thread(club):
    onlooker, crowd = lag.Onlooker(club.sandbox), crowd_at(club)
    crowd.gather(1)
    await crowd.sit_down(lambda game: {"deals": 1})
    first, rematch, *_ = played = await played_by(club, crowd, 80)
    assert first.table.room_id == rematch.table.room_id

    seen = onlooker.sightings(rematch.table, played)

    assert min(sighting.tricks for sighting in seen) == 0
    assert max(sighting.tricks for sighting in seen) == sum(rematch.tricks.values()) > 0


async def test_a_daily_move_that_is_lost_or_doubled_is_counted(club):
    await club.restart(workers=1)
    crowd = crowd_at(club)
    daily = DailyPlayers(crowd, club.channel)
    await daily.turn_on()
    crowd.start(daily.play("Solver", seed=0))
    await club.sandbox.until(lambda: len(daily.clicks) >= 3, within=60)
    await crowd.stop()
    clicks, made = daily.clicks, await club_audit.daily_moves(club.database)
    assert all(click.is_confirmed for click in clicks)
    assert audit.move_faults(clicks, made) == (0, 0)

    assert audit.move_faults([*clicks, replace(clicks[0])], made) == (0, 1)
    assert audit.move_faults(clicks[1:], made) == (0, 1)
    async with club.database.transaction() as tx:
        tx.write("DELETE FROM daily_plays")
    made = await club_audit.daily_moves(club.database)
    assert audit.move_faults(clicks, made) == (len(clicks), 0)


async def test_a_league_that_is_stuck_or_seated_twice_is_counted(club):
    crowd, sandbox = crowd_at(club), club.sandbox
    entrants = [crowd.enlist(f"Entrant {n}", club.guild, dms_open=n > 0) for n in range(4)]
    first = lag.FirstHands(sandbox, entrants)
    first.since = 0
    sheet = await club.command(club.ann, "league create", game="euchre", rounds=1)
    await sign_up(crowd, sheet, entrants)
    (waiting,) = await club_audit.stored_leagues(club.database)
    assert not club_audit.is_stuck(waiting, [], sandbox, started=set())
    assert club_audit.is_stuck(waiting, [], sandbox, started={waiting.id})
    assert first.told_at == {}

    await start_league(crowd, sheet, club.ann)
    await sandbox.until(
        lambda: any(FINAL_STANDINGS in m.content for m in club.channel.messages), within=60
    )
    played = await played_by(club, crowd, 1)
    (league,) = await club_audit.stored_leagues(club.database)
    assert (len(first.told_at), len(first.dm_at)) == (4, 3)

    def faults(**planted):
        altered = structs.replace(league, **planted)
        is_stuck = club_audit.is_stuck(altered, played, sandbox, {league.id})
        return is_stuck, club_audit.doubled(altered, played, sandbox)

    (round,) = league.rounds
    assert faults() == (False, 0)
    assert faults(stage=Stage.PLAYING) == (True, 0)
    unscored = structs.replace(round, scored_at=None)
    assert faults(stage=Stage.PLAYING, rounds=[unscored]) == (True, 0)
    assert faults(rounds=[structs.replace(round, fixtures=[])]) == (False, 1)
    assert faults(rounds=[structs.replace(round, fixtures=round.fixtures * 2)]) == (False, 4)
    assert faults(rounds=[round, round]) == (True, 1)
    club.bob.say(club.channel, with_text(club.channel, "round 1 of 1").content)
    assert faults() == (False, 1)
    sandbox.delete_message(with_text(club.channel, FINAL_STANDINGS))
    assert faults() == (True, 1)
