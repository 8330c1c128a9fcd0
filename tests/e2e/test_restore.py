"""After a restore, Discord still shows messages from a time that the database has forgotten."""

import shutil

import pytest

from bot.store import backups
from bot.store.addresses import address_of
from bot.values.clock import HOUR, MINUTE
from tests.e2e.sights import moves_on, pings, press
from tests.e2e.truth import moves_made


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backups" / "monday.db"


async def back_up(club, backup):
    await backups.back_up(address_of(club.database_url), backup)
    await club.skip(10)


async def restore(club, backup, *, by_hand=False):
    await club.stop()
    club.clock.skip(10)
    if by_hand:
        shutil.copy(backup, address_of(club.database_url).path)
    else:
        await backups.restore(backup, address_of(club.database_url), replaces=True)
    await club.start()


async def assert_old_lobby_is_dead(club, backup, **how):
    await back_up(club, backup)
    old = await club.lobby(people=[club.ann])
    await restore(club, backup, **how)
    club.guild = club.sandbox.add_guild("Elsewhere")
    club.channel = club.sandbox.add_channel(club.guild, "cards")
    new = await club.lobby(people=[club.sandbox.add_member("Stranger", club.guild)])

    answer = await club.click(club.bob, old.lobby, "Join")

    assert new.id != old.id
    assert "does not exist" in answer.content
    assert len((await new.state()).table.players) == 1


@pytest.mark.both_databases
async def test_a_lobby_from_after_the_backup_is_dead(club, backup):
    await assert_old_lobby_is_dead(club, backup)


@pytest.mark.parametrize("database_kind", ["sqlite"])
async def test_so_it_is_if_the_backup_was_copied_into_place_by_hand(club, backup):
    await assert_old_lobby_is_dead(club, backup, by_hand=True)


async def test_no_number_comes_twice_however_often_a_backup_is_restored(club, backup):
    numbers = [(await club.lobby(people=[club.ann])).id]
    await back_up(club, backup)
    for _ in range(3):
        numbers += [(await club.lobby(people=[club.ann])).id for _ in range(2)]
        await restore(club, backup)

    assert len(set(numbers)) == 7


async def test_an_ordinary_restart_skips_no_number_and_kills_no_button(club, backup):
    await back_up(club, backup)
    await restore(club, backup)
    table = await club.table()
    await back_up(club, backup.with_name("tuesday.db"))

    await club.restart(down_for=HOUR)

    await table.move()
    assert await moves_made(table) == 1
    assert (await club.lobby()).id == table.id + 1


async def test_an_old_call_is_not_made_in_a_deal_that_was_dealt_anew(club, backup):
    lobby = await club.lobby(pace="30m")
    await back_up(club, backup)
    start = lobby.lobby.snapshot()
    await club.click(club.ann, start, "Start")
    await lobby.move_until("passed")
    for _ in range(2):
        await lobby.move("pass")
    seen = club.sandbox.journal.shown_to
    old = {m: next(v for v in seen(m) if "order" in moves_on(v)) for m in club.four}
    await restore(club, backup)
    await club.click(club.ann, start, "Start")
    (eldest,) = await lobby.awaited()

    answer = await press(club, eldest, old[eldest], "order")

    assert await moves_made(lobby) == 0
    await press(club, eldest, answer, "order")
    assert await moves_made(lobby) >= 1


async def test_an_old_move_of_the_daily_deal_only_shows_the_present_hand(club, backup):
    await club.restart(workers=1)
    await club.command(club.ann, "daily-setup", on=True)
    hand = (await club.command(club.bob, "daily")).snapshot()
    await back_up(club, backup)
    await restore(club, backup)

    move = next(b.custom_id for b in hand.buttons if ":daily-move:" in b.custom_id)
    answer = await club.click(club.bob, hand, move)

    assert move in [button.custom_id for button in answer.buttons]


async def test_the_player_whose_move_was_undone_is_called_again(club, backup):
    table = await club.table(pace="daily", format="classic")
    await back_up(club, backup)
    eldest = await table.move("pass")
    await club.skip(MINUTE)

    await restore(club, backup)

    _, again = pings(club, eldest)
    assert "restored from a backup" in table.room.messages[-2].content
    assert f"▶ **{eldest.name}" in table.room.messages[-1].content
    await press(club, eldest, again, "pass")
    assert await moves_made(table) == 1
