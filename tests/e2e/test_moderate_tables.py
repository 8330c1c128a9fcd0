"""Moderators list, pause and end tables, replace players and bar members."""

import pytest

from bot.values.table import Status


async def test_a_moderator_ends_a_table_picked_from_the_list(club):
    table = await club.table()

    offered = await club.ann.autocomplete(club.channel, "moderate end", "table", "bob")
    answer = await club.command(club.ann, "moderate end", table=table.id)

    assert list(offered.values()) == [table.id]
    assert answer.ephemeral
    assert "has ended" in answer.content
    assert (await table.sitting()).table.status is Status.ENDED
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
