"""`/learn` through the real bot, from the first lesson to a real game."""

from dataclasses import replace

import pytest

from bot.demo.lessons import walk_lessons
from bot.demo.script import Scripted, prompt_of
from bot.features.lessons.courses import course_of
from bot.tables import lobby, overview
from bot.values.clock import NO_PAUSES
from bot.values.member import Person
from bot.values.table import Plan, Status
from engine.games import GAMES
from tests.e2e.sights import labels


async def offer(club, member, channel=None):
    return [m async for m in walk_lessons(member, channel or club.channel, "anarchy")][-1]


async def tables_of(club, member):
    return [table for table, _ in await overview.tables_of(club.database, member.id)]


async def store_lesson_table(club, member):
    """Deal the practice deal that `/learn` opened in release 0.1.0."""
    plan = Plan(game="euchre", rules=dict(GAMES["euchre"].rules()), seats=4, length=1)
    server = await club.tables.server(club.guild.id)
    async with (
        club.database.transaction() as tx,
        club.tables.create(tx, server, club.channel.id, plan, member.id) as change,
    ):
        change.table.is_lesson = True
        await lobby.join(change, Person(member.id, member.name, "en"))
        await lobby.deal(change)
    await club.settle()


@pytest.mark.parametrize("game", GAMES)
async def test_the_lessons_are_private_store_nothing_and_end_in_an_offer(club, game):
    screens = [message.content async for message in walk_lessons(club.bob, club.channel, game)]

    assert sum("✅" in screen for screen in screens) == len(course_of(GAMES[game]).lessons)
    assert ("David Parlett" in "".join(screens)) == (game != "euchre")
    assert "Ready for a game" in screens[-1]
    assert all(version.seen_by == {club.bob} for version in club.sandbox.journal.versions)
    assert await club.database.value("SELECT COUNT(*) FROM tables") == 0
    assert await club.database.value("SELECT COUNT(*) FROM members") == 0


async def test_a_wrong_card_gets_a_reason_and_another_try_even_after_a_restart(club):
    lesson = await club.command(club.bob, "learn", game="euchre")

    await club.click(club.bob, lesson, "9♥")
    assert lesson.content.endswith("**9♥**: The K♥ is higher. Try your other heart.")

    await club.restart()
    await club.click(club.bob, lesson, "A♥")
    assert "The trick is yours" in lesson.content
    assert "Following suit" in (await club.click(club.bob, lesson, "Next")).content
    assert "You still hold a club" in (await club.click(club.bob, lesson, "A♦")).content


async def test_a_double_tap_does_not_skip_what_came_of_a_move(club):
    await club.restart(tempo=replace(NO_PAUSES, double_tap=5))
    lesson = await club.command(club.bob, "learn", game="euchre")

    await club.click(club.bob, lesson, "A♥")
    await club.bob.click(lesson, "Next")
    await club.settle()

    assert "The trick is yours" in lesson.content


async def test_in_a_dm_the_offer_needs_no_channel(club):
    end = await offer(club, club.bob, club.bob.dm)

    assert labels(end) == ["Play against computers", "Rules"]


async def test_one_tap_starts_one_game_against_computers(club):
    end = await offer(club, club.bob)

    for _ in range(2):
        await club.click(club.bob, end, "Play against computers")

    (table,) = await tables_of(club, club.bob)
    assert (table.status, table.plan.game) == (Status.PLAYING, "anarchy")
    assert table.is_solitary
    assert prompt_of(club.bob.sees(club.channel)[-1])


async def test_one_tap_opens_one_lobby_that_others_can_join(club):
    end = await offer(club, club.bob)

    opened = await club.click(club.bob, end, "Open a table")
    await club.click(club.bob, end, "Open a table")
    await club.click(club.cat, opened, "Join")

    (table,) = await tables_of(club, club.bob)
    assert (table.status, len(table.players)) == (Status.LOBBY, 2)


@pytest.mark.parametrize("is_stored", [False, True])
async def test_hand_shows_the_game_and_not_an_unfinished_lesson(club, is_stored):
    await club.command(club.bob, "learn", game="euchre")
    if is_stored:
        await store_lesson_table(club, club.bob)
    table = await club.table("anarchy")

    for channel in (club.channel, table.room, club.bob.dm):
        assert prompt_of(await club.command(club.bob, "hand", channel)).table == table.id


async def test_a_stored_lesson_table_plays_on_and_leads_to_the_lessons(club):
    await store_lesson_table(club, club.bob)
    hand, pupil = await club.command(club.bob, "hand"), Scripted(club.bob)

    while prompt := prompt_of(hand):
        await (await pupil.answer(prompt)).finished()
        await club.settle()

    assert await tables_of(club, club.bob) == []
    assert "Euchre 1/" in (await club.click(club.bob, hand, "1:learn:euchre")).content
