"""Resigning: a side's own decision, and an ordinary loss."""

from dataclasses import replace

import pytest

from bot.features.leagues.standings import ranked
from bot.features.standings.results import rating_changes
from bot.features.standings.sql import results
from bot.features.standings.values.results import Role
from bot.tables import agreements
from bot.values.clock import NO_PAUSES
from bot.values.table import Status
from tests.e2e.sights import labels, pings
from tests.features.leagues.test_leagues import UNHURRIED, create, manage, stored, tables


async def more(table, member, *buttons):
    message = await table.club.click(member, table.panel, f"1:more:{table.id}")
    for button in buttons:
        message = await table.club.click(member, message, button)
    return message


async def resign(table, *members):
    for member in members:
        await more(table, member, "Resign", "Yes, resign")


async def leave(table, member):
    await more(table, member, "Leave the table", "Yes, leave")


async def sides(table):
    seated = await table.seated()
    return seated[::2], seated[1::2]


async def status(table):
    return (await table.state()).table.status


async def entries(club, table):
    result = await results.get(club.database, club.guild.id, table.id)
    return {member: result.entry(member.id) for member in table.people}


async def gains(club, table):
    changes = await rating_changes(club.database, table.id)
    return {m: c.after - c.before for m in table.people if (c := changes.get(m.id))}


async def test_the_side_in_the_lead_loses_once_both_have_confirmed(club):
    table = await club.table(stick_the_dealer=True)
    await table.move_until("Deal 1 is over")
    pairs, totals = await sides(table), (await table.state()).match.totals
    (one, other), winners = pairs if totals[0] > totals[1] else pairs[::-1]

    await resign(table, one)
    (offer,) = (m for m in table.room.messages if "would like to resign" in m.content)
    assert "their partner" in (await club.click(winners[0], offer, "Resign too")).content
    asked = await club.click(other, offer, "Resign too")
    assert await status(table) is Status.PLAYING
    await club.click(other, asked, "Yes, resign")

    won = f"{winners[0].name} & {winners[1].name}"
    for message in (table.result, table.lobby, table.hand(one)):
        assert f"🏆 {won}" in message.content
        assert "resigned." in message.content
    history = (await club.command(club.eve, "history")).content
    assert f"**{won}** won 0–" in history
    assert "resigned." in history
    found, changes = await entries(club, table), await rating_changes(club.database, table.id)
    assert {(found[m].role, found[m].place) for m in (one, other)} == {(Role.PLAYED, 2)}
    assert all(found[member].has_won for member in winners)
    assert changes[one.id].after < changes[one.id].before
    assert (changes[one.id].weight, round(3 * changes[winners[0].id].weight, 6)) == (1, 1)


async def test_resigning_at_once_feeds_nobody(club):
    table = await club.table()
    losers, winners = await sides(table)
    await resign(table, *losers)
    gained = await gains(club, table)
    assert gained[winners[0]] == 0 > gained[losers[0]]


async def test_an_offer_can_be_withdrawn_and_lapses_if_the_partner_goes(club):
    table = await club.table()
    (one, other), _ = await sides(table)
    await resign(table, one)
    await more(table, one, f"1:resign:{table.id}:0")
    await resign(table, other)
    assert await status(table) is Status.PLAYING

    await leave(table, one)

    assert await status(table) is Status.PLAYING
    assert "resign" not in table.panel.content


async def test_a_stranded_player_resigns_alone_and_still_risks_nothing(club):
    table = await club.table()
    (gone, stranded), _ = await sides(table)
    await leave(table, gone)
    await resign(table, stranded)
    gained = await gains(club, table)
    assert gained[stranded] == 0 > gained[gone]


async def test_resigning_to_a_side_with_a_leaver_is_no_win(club):
    table = await club.table()
    (gone, _), losers = await sides(table)
    await leave(table, gone)
    await resign(table, *losers)
    assert not (await entries(club, table))[losers[0]].has_won
    assert (await gains(club, table))[losers[0]] < 0


async def test_at_a_slow_table_only_the_partner_is_asked(club):
    table = await club.table(pace="daily")
    (one, other), _ = await sides(table)
    await resign(table, one)
    asked = [m for m in club.four if any("Resign too" in labels(p) for p in pings(club, m))]
    assert asked == [other]


async def test_a_computer_partner_has_no_say(club):
    table = await club.table(people=[club.ann])
    await resign(table, club.ann)
    assert await status(table) is Status.FINISHED
    assert (await entries(club, table))[club.ann].place == 2


@pytest.mark.parametrize(
    ("way_out", "yes"), [("Resign", "Yes, resign"), ("Leave the table", "Yes, leave")]
)
async def test_a_double_tap_does_not_confirm_giving_up(club, way_out, yes):
    table = await club.table(people=[club.ann])
    await club.restart(tempo=replace(NO_PAUSES, double_tap=5))
    question = await more(table, club.ann, way_out)

    await club.ann.click(question, yes)
    await club.settle()
    assert await status(table) is Status.PLAYING

    await club.skip(5)
    await club.click(club.ann, question, yes)
    assert await status(table) is not Status.PLAYING


async def test_among_several_sides_the_others_play_on_and_the_resigner_is_last(club):
    table = await club.table("anarchy", length=4)
    await resign(table, club.ann)
    assert "You have resigned" in table.hand(club.ann).content
    assert "Take a seat" not in labels(table.panel) + labels(table.hand(club.ann))

    await table.finish()

    entry = (await entries(club, table))[club.ann]
    assert (entry.role, entry.place) == (Role.PLAYED, 4)
    assert "4\\. Ann" in table.result.content
    assert "Ann resigned." in table.hand(club.ann).content


async def test_a_leaver_is_not_told_that_they_resigned_when_their_substitute_does(club):
    table = await club.table("anarchy")
    await leave(table, club.ann)
    await club.click(club.eve, table.panel, "Take a seat")
    await resign(table, club.eve)
    await club.click(club.ann, table.panel, "My hand")

    assert "You have resigned" in table.hand(club.eve).content
    assert "You no longer have a seat" in table.hand(club.ann).content


async def test_the_last_side_left_wins(club):
    table = await club.table("anarchy")
    await resign(table, *club.four[:3])
    assert "Dan wins! Ann, Bob and Cat resigned." in table.result.content
    assert [entry.place for entry in (await entries(club, table)).values()] == [2, 2, 2, 1]


async def test_a_resignation_counts_although_the_others_abandon(club):
    table = await club.table("anarchy")
    await resign(table, club.ann)
    for member in club.four[1:]:
        await more(table, member, f"1:abandon:{table.id}:1")
    assert list(await gains(club, table)) == [club.ann]


async def test_in_a_league_it_earns_nothing_and_is_no_dropping_out(club):
    await create(club, club.four, "anarchy", rounds=2, **UNHURRIED)
    await manage(club, "Start now")
    (table,) = await tables(club)

    for member in club.four[:3]:
        await club.tables.do(table.id, agreements.vote_to_resign, member.id, agrees=True)
    await club.settle()

    lines = ranked(await stored(club), 1)
    assert [(line.score.points, line.has_dropped_out) for line in lines] == [
        (6, False),
        *[(0, False)] * 3,
    ]
