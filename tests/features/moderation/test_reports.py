"""A report's way to the moderators, what they do about it, and what the players hear."""

import pytest

from bot.values.clock import DAY, HOUR
from sandbox import Permission
from tests.e2e.past import played, run, traces_of
from tests.e2e.sights import labels
from tests.features.privacy.test_privacy import forget


@pytest.fixture
async def reports(club):
    channel = club.sandbox.add_channel(club.guild, "reports")
    await club.command(club.ann, "setup channel", channel, purpose="Reports")
    return channel


async def report(club, table, member=None):
    return await club.command(member or club.bob, "report", table=table.id, reason="Signals")


async def heard(club):
    """Wait until the bot has dealt with all that the gateway has sent."""
    await club.command(club.gus, "privacy")


def saying(words, messages):
    return [message for message in messages if words in message.content]


@pytest.mark.both_databases
async def test_both_sides_learn_that_the_channel_is_closed_and_the_report_follows(club, reports):
    table = await played(club)
    club.sandbox.revoke(reports, Permission.SEND_MESSAGES)

    answer = await report(club, table)
    await report(club, table, club.cat)

    assert "cannot post in their channel" in answer.content
    assert "moderators' log" in (await report(club, table)).content
    (notice,) = saying(f"cannot post in <#{reports.id}>", club.channel.messages)
    assert not any(word in notice.content for word in ("Bob", "Signals", "report "))

    club.sandbox.grant(reports, Permission.SEND_MESSAGES)
    await heard(club)

    assert len(saying("Signals", reports.messages)) == 2
    club.sandbox.revoke(reports, Permission.SEND_MESSAGES)
    await report(club, table, club.dan)
    assert len(saying("cannot post", club.channel.messages)) == 2


async def test_a_report_follows_if_the_channel_was_opened_while_the_bot_was_down(club, reports):
    table = await played(club)
    club.sandbox.revoke(reports, Permission.VIEW_CHANNEL)
    await report(club, table)

    await club.stop()
    club.sandbox.grant(reports, Permission.VIEW_CHANNEL)
    await club.start()

    assert saying("Signals", reports.messages)


async def test_moderators_hear_of_a_report_that_discord_blocks(club, reports, caplog):
    lobby = await club.lobby(people=[club.cat])
    club.sandbox.fail(lambda request: "Signals" in str(request.body), 240000, status=400)

    await report(club, lobby)

    assert saying("/moderate log", club.channel.messages)
    caplog.clear()


@pytest.mark.both_databases
async def test_a_report_has_a_button_for_each_step(club, reports):
    table = await played(club)
    await report(club, table)
    (posted,) = reports.messages

    assert "Deal 1" in (await club.click(club.ann, posted, "Replay")).content
    question = await club.click(club.ann, posted, "Void the result")
    assert "void" not in (await club.command(club.ann, "history")).content
    assert "is void" in (await club.click(club.ann, question, "Yes, void it")).content
    assert "void already" in (await club.click(club.ann, posted, "Void the result")).content
    question = await club.click(club.ann, posted, "Bar a player")
    assert "is barred" in (await club.click(club.ann, question, "Bar Cat")).content

    assert "barred" in (await club.command(club.cat, "play euchre")).content
    assert "Bar Cat" not in labels(await club.click(club.ann, posted, "Bar a player"))
    log = (await run(club, club.ann, "moderate log", member=club.cat)).content
    assert all(words in log for words in ("Signals", "voided the result", "barred"))
    assert "no such" in (await run(club, club.ann, "moderate log", member=club.eve)).content


async def test_only_moderators_act_on_a_report(club, reports):
    await report(club, await played(club))
    (posted,) = reports.messages
    steps = {"Void the result": "Yes, void it", "Bar a player": "Bar Cat"}
    questions = {last: await club.click(club.ann, posted, first) for first, last in steps.items()}

    for role in list(club.guild.members[club.ann]):
        club.sandbox.set_role(club.ann, role, held=False)

    for label, message in (*((first, posted) for first in steps), *questions.items()):
        assert "for moderators" in (await club.click(club.ann, message, label)).content


async def test_without_a_channel_a_report_is_handled_from_the_log(club):
    table = await played(club)
    await report(club, table)
    await club.click(club.ann, await club.command(club.ann, "season end"), "End the season")

    log = await club.command(club.ann, "moderate log")
    opened = await club.select(club.ann, log, f"Table {table.id}")
    question = await club.click(club.ann, opened, "Void the result")

    assert "season has closed" in question.content
    assert "is void" in (await club.click(club.ann, question, "Yes, void it")).content


async def test_a_question_from_before_the_close_does_not_change_a_closed_season(club, reports):
    await report(club, await played(club))
    question = await club.click(club.ann, reports.messages[0], "Void the result")
    await club.skip(31 * DAY)

    assert "closed season" in (await club.click(club.ann, question, "Yes, void it")).content


async def test_a_lobby_and_a_game_under_way_have_no_result_to_void(club, reports):
    await report(club, await club.lobby(people=[club.eve]))
    await report(club, await club.table())
    of_lobby, of_game = reports.messages

    assert labels(of_lobby) == ["Bar a player"]
    assert "not over" in (await club.click(club.ann, of_game, "Void the result")).content


async def test_players_are_told_of_a_void_and_a_restore_but_not_why(club):
    table = await played(club)
    await club.click(club.dan, await club.command(club.dan, "settings"), "1:prefer:dm:0")

    await club.command(club.ann, "moderate void", table=table.id, reason="Signals")

    (told,) = saying("voided", club.bob.dms)
    assert f"table {table.id}" in told.content
    assert "Card club" in told.content
    assert "Signals" not in told.content
    assert not saying("voided", [*club.ann.dms, *club.dan.dms])
    (mention,) = saying("voided", table.room.messages)
    assert set(mention.notified) == {club.dan}

    await club.command(club.ann, "moderate restore", table=table.id)

    assert saying("counts again", club.bob.dms)


@pytest.mark.both_databases
async def test_voiding_a_members_results_tells_each_player_once(club):
    earlier = await club.table(people=[club.bob, club.eve, club.fay, club.gus], target=1)
    await earlier.finish()
    await club.command(club.ann, "moderate void", table=earlier.id)
    await played(club)
    await played(club)

    await run(club, club.ann, "moderate void", member=club.bob)

    assert [len(saying("voided", m.dms)) for m in (club.bob, club.cat, club.eve)] == [2, 1, 1]
    assert "Bob" not in saying("voided", club.cat.dms)[0].content


async def test_news_of_a_void_waits_for_a_holiday_and_only_while_it_is_true(club):
    first, second = await played(club), await played(club)
    for member in (club.bob, club.cat):
        await club.command(member, "holiday", days=1)
    for table in (first, second):
        await club.command(club.ann, "moderate void", table=table.id)
    await club.command(club.ann, "moderate restore", table=first.id)
    await forget(club, club.cat)
    assert not saying("voided", club.bob.dms)

    await club.skip(DAY + HOUR)

    (told,) = saying("voided", club.bob.dms)
    assert f"table {second.id}" in told.content
    assert not saying("voided", club.cat.dms)
    assert await traces_of(club.database, club.cat.id) == set()
