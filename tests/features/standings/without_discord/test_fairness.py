"""Which tables are rated, and who may sit down."""

import pytest

from bot.store import restrictions
from bot.tables import admission, lobby
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import Unrated
from tests.features.standings.without_discord.club import ANN, BOB, CY


async def unrated(club, table):
    return (await club.tables.get(table)).table.unrated


async def refusal(attempt):
    with pytest.raises(Refusal) as refused:
        await attempt
    assert not refused.value.facts
    return refused.value.reason


async def test_a_lobby_says_beforehand_why_it_is_not_rated(club):
    await club.set(rated_rules={"euchre": {"stick_the_dealer": True}})
    table = await club.lobby(ANN, preset="american")
    assert await unrated(club, table) is None

    await club.tables.do(table, lobby.add_computer, ANN)
    assert await unrated(club, table) is Unrated.COMPUTERS
    assert await unrated(club, await club.lobby(ANN, preset="classic")) is Unrated.RULES
    assert await unrated(club, await club.lobby(ANN, game="squint")) is None
    assert await unrated(club, await club.lobby(ANN, casual=True)) is Unrated.CASUAL


async def test_a_bar_holds_in_its_own_server_until_it_is_lifted(club):
    await club.set()
    async with club.database.transaction() as tx:
        assert await restrictions.set_barred(tx, club.id, BOB, True)

    assert await refusal(club.lobby(ANN, BOB)) is TableRefusal.BARRED
    assert await refusal(club.lobby(BOB)) is TableRefusal.BARRED
    await club.next_door().lobby(BOB)

    async with club.database.transaction() as tx:
        assert await restrictions.set_barred(tx, club.id, BOB, False)
        assert not await restrictions.set_barred(tx, club.id, BOB, False)
    await club.lobby(ANN, BOB)


async def test_two_of_whom_one_avoids_the_other_never_sit_together(club):
    await club.set()
    async with club.database.transaction() as tx:
        await admission.avoid(tx, club.id, ANN, BOB, avoids=True)

    assert await refusal(club.lobby(CY, ANN, BOB)) is TableRefusal.KEPT_APART
    assert await refusal(club.lobby(CY, BOB, ANN)) is TableRefusal.AVOIDS_SOMEBODY
    await club.lobby(CY, BOB)

    async with club.database.transaction() as tx:
        await admission.avoid(tx, club.id, ANN, BOB, avoids=False)
    await club.lobby(ANN, BOB)
