"""Moderators list, pause and end tables, replace players and bar members."""

import pytest

from bot.features.moderation.messages.moderation import TABLES_A_PAGE
from bot.values.table import Status
from tests.e2e.past import run


async def test_a_moderator_ends_a_table_picked_from_the_list(club):
    table = await club.table()

    offered = await club.ann.autocomplete(club.channel, "moderate end", "table", "bob")
    answer = await club.command(club.ann, "moderate end", table=table.id)

    assert list(offered.values()) == [table.id]
    assert answer.ephemeral
    assert "has ended" in answer.content
    assert (await table.state()).table.status is Status.ENDED
    assert "ended before its finish" in table.result.content
    assert "closed" in (await club.command(club.ann, "moderate end", table=table.id)).content


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE deals SET record = '{'",
        "UPDATE tables SET state = '['",
        "UPDATE tables SET desks = ''",
    ],
)
async def test_a_damaged_table_can_be_ended(club, caplog, damage):
    table = await club.table()
    async with club.database.transaction() as tx:
        tx.write(damage)

    offered = await club.ann.autocomplete(club.channel, "moderate end", "table")
    listed = await club.command(club.ann, "moderate tables")
    await club.command(club.ann, "moderate end", table=table.id)
    caplog.clear()
    await club.skip(3600)

    assert list(offered.values()) == [table.id]
    assert "1 open table" in listed.content
    assert "was damaged" in table.text
    assert "not at any table" in (await club.command(club.bob, "games")).content
    assert "no open table" in (await club.command(club.ann, "moderate tables")).content
    assert caplog.records == []


async def test_a_pause_stops_play_and_clocks_until_a_moderator_resumes(club):
    table = await club.table()
    (mover,) = await table.awaited()

    await club.command(club.ann, "moderate pause", table.room, reason="cool off")
    await table.move(member=mover)
    await club.skip(50 * 60)

    assert "paused already" in (await club.command(club.ann, "moderate pause")).content
    state = await table.state()
    assert [len(history.moves) for history in state.match.live.values()] == [0]
    assert state.table.player(mover.id).timeouts == 0

    await club.command(club.ann, "moderate resume", table=table.id)
    await table.move(member=mover)

    assert len((await table.state()).match.live[1].moves) == 1
    log = (await club.command(club.ann, "moderate log")).content
    assert log.index("resumed table 1") < log.index("paused table 1") < log.index("cool off")
    assert log.count("paused table") == 1


async def test_with_two_tables_in_a_channel_the_moderator_must_say_which(club):
    await club.table(people=[club.bob])
    await club.table(people=[club.cat])

    assert "Which table" in (await club.command(club.ann, "moderate pause")).content


async def test_the_list_of_tables_has_pages(club):
    for _ in range(TABLES_A_PAGE + 1):
        await club.lobby(people=[club.bob])

    listed = await club.command(club.ann, "moderate tables")
    assert "table 9]" in listed.content
    assert "table 1]" not in listed.content

    await club.click(club.ann, listed, "Older")
    assert "table 1]" in listed.content


async def test_a_substitute_is_asked_and_sits_down_only_by_their_own_click(club):
    table = await club.table(people=[club.ann, club.bob], invite=club.bob)
    seat = (await table.state()).table.player(club.bob.id).seat

    await club.command(club.ann, "moderate replace", player=club.bob, substitute=club.eve)

    offer = next(message for message in table.room.messages if "offers you" in message.content)
    assert set(offer.notified) == {club.eve}
    assert (await table.state()).table.holder(seat) is None
    assert club.eve.dms == []
    assert "You were taken off" in (await club.click(club.bob, offer, "Take a seat")).content

    await club.click(club.eve, offer, "Take a seat")

    assert (await table.state()).table.holder(seat).id == club.eve.id


async def test_an_offer_to_abandon_does_not_end_a_game_that_awaits_a_substitute(club):
    table = await club.table(people=[club.ann, club.bob])
    more = await club.click(club.ann, table.panel, "More")
    await club.click(club.ann, more, "Offer to abandon")

    await club.command(club.ann, "moderate replace", player=club.bob, substitute=club.eve)

    assert (await table.state()).table.is_open


async def test_a_replacement_that_cannot_be_changes_nothing(club):
    table = await club.table()
    await run(club, club.ann, "moderate bar", member=club.fay)

    for why, player, substitute in [
        ("has no seat", club.gus, club.eve),
        ("cannot take another seat", club.bob, club.cat),
        ("is barred", club.bob, club.fay),
        ("is a bot", club.bob, club.sandbox.bot),
    ]:
        answer = await club.command(
            club.ann, "moderate replace", player=player, substitute=substitute
        )
        assert why in answer.content

    assert len((await table.state()).table.present) == 4


async def test_a_barred_member_leaves_their_tables_and_sits_nowhere_until_unbarred(club):
    table = await club.table()
    lobby = await club.lobby(people=[club.eve])

    answer = await run(club, club.ann, "moderate bar", member=club.bob)

    assert "off 1 table" in answer.content
    assert (await table.state()).table.player(club.bob.id).was_removed
    assert "barred" in (await club.click(club.bob, lobby.lobby, "Join")).content
    assert "barred" in (await club.command(club.bob, "play euchre")).content
    assert club.bob.mention in (await club.command(club.ann, "moderate unbar")).content

    await run(club, club.ann, "moderate unbar", member=club.bob)
    await club.click(club.bob, lobby.lobby, "Join")

    assert (await lobby.state()).table.player(club.bob.id)


async def test_a_moderator_is_told_if_a_removal_completes_an_offer_to_abandon(club):
    table = await club.table(people=[club.bob, club.cat])
    more = await club.click(club.bob, table.panel, "More")
    await club.click(club.bob, more, "Offer to abandon")

    answer = await run(club, club.ann, "moderate replace", player=club.cat, table=table.id)

    assert "The others had offered to abandon" in answer.content
