"""Being told that a lobby needs one more."""

import pytest

from bot.store import restrictions
from bot.values.clock import HOUR, MINUTE


def called(members):
    return [m.name for m in members for dm in m.dms if "One more is needed" in dm.content]


async def wait(club, minutes):
    for _ in range(minutes):
        await club.skip(MINUTE)


@pytest.mark.both_databases
async def test_a_lobby_calls_three_one_by_one_and_nobody_is_called_twice_in_a_row(club):
    reserves = club.members[3:]
    for member in reserves:
        await club.command(member, "one-more")
    await club.lobby(people=club.members[:3])
    assert called(reserves) == []
    await wait(club, 1)
    assert called(reserves) == ["Dan"]
    await wait(club, 10)
    assert called(reserves) == ["Dan", "Eve", "Fay"]
    await club.lobby(people=club.members[:3])
    await wait(club, 10)
    assert called(reserves) == ["Dan", "Eve", "Fay", "Gus"]

    await club.click(club.dan, club.dan.dms[-1], "Stop telling me")
    await club.skip(12 * HOUR)
    await club.lobby(people=club.members[:3])
    await wait(club, 10)
    assert called([club.dan, club.eve]) == ["Dan", "Eve", "Eve"]


async def test_nobody_is_called_who_is_asleep_barred_avoided_or_wants_another_game(club):
    hal = club.sandbox.add_member("Hal", club.guild)
    for member in (club.ann, club.dan, club.eve, club.fay, hal):
        await club.command(member, "one-more")
    await club.command(club.gus, "one-more", game="squint")
    await club.command(club.dan, "settings", zone="Auckland")
    async with club.database.transaction() as tx:
        await restrictions.set_barred(tx, club.guild.id, club.eve.id, True)
        restrictions.set_avoided(tx, club.guild.id, club.bob.id, club.fay.id, True)
    await club.lobby(people=club.members[:3])
    await wait(club, 10)
    assert called([*club.members, hal]) == ["Hal"]


async def test_nobody_is_called_to_a_lobby_that_needs_two_has_filled_or_is_by_invitation(club):
    await club.command(club.gus, "one-more")
    await club.lobby(people=club.members[:2])
    await club.lobby(people=club.four)
    private = await club.lobby(people=club.members[:3])
    setup = await club.click(club.ann, private.lobby, "Set up")
    await club.select(club.ann, setup, club.bob, club.cat, club.dan)
    await wait(club, 5)
    assert called([club.gus]) == []
