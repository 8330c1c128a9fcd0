"""The greeting of a server that has just invited the bot."""

import pytest

from bot.store import notes
from bot.values.clock import DAY, HOUR
from sandbox import Permission, payloads
from tests.e2e.sights import labels


@pytest.fixture
def guild(club):
    """A server that is yet to invite the bot. Members cannot write in its first channel."""
    guild = club.sandbox.add_guild("New club", has_bot=False)
    rules, _chat, _door = (club.sandbox.add_channel(guild, n) for n in ("rules", "chat", "door"))
    club.sandbox.revoke(rules, Permission.SEND_MESSAGES, guild.everyone)
    club.sandbox.grant(rules, Permission.SEND_MESSAGES)
    club.sandbox.join(guild, club.bob)
    return guild


def channel(guild, name):
    return next(each for each in guild.channels.values() if each.name == name)


async def greeted(club, guild):
    """Return the channel of each message, once the gateway's events so far are dealt with."""
    await club.command(club.gus, "help")
    return [each.name for each in guild.channels.values() for _ in each.messages]


def announce_again(club, guild, **more):
    payload = payloads.guild_create(guild, club.sandbox.owner, club.sandbox.bot)
    club.sandbox.announce("GUILD_CREATE", payload | more, guild)


async def test_the_greeting_is_the_card_of_help_and_stays_for_the_next_member(club, guild):
    guild.system_channel = door = channel(guild, "door")
    club.sandbox.join(guild, club.sandbox.bot)

    assert await greeted(club, guild) == ["door"]
    (greeting,), card = door.messages, await club.command(club.bob, "help", door)
    assert (greeting.content, labels(greeting)) == (card.content, labels(card))
    for label in ("Play", "Learn", "Today's deal", "Leaderboard", "More"):
        assert (await club.click(club.bob, greeting, label)).ephemeral
    assert (door.messages, greeting.edits, greeting.notified) == ([greeting], 0, set())


@pytest.mark.parametrize("closed_to", ["bot", "members"])
async def test_without_a_fit_system_channel_it_goes_where_members_chat(club, guild, closed_to):
    guild.system_channel = door = channel(guild, "door")
    if closed_to == "bot":
        club.sandbox.revoke(door, Permission.SEND_MESSAGES)
    else:
        club.sandbox.revoke(door, Permission.VIEW_CHANNEL, guild.everyone)
        club.sandbox.grant(door, Permission.VIEW_CHANNEL)
    club.sandbox.join(guild, club.sandbox.bot)

    assert await greeted(club, guild) == ["chat"]
    assert club.sandbox.journal.errors == []


async def test_with_nowhere_to_post_nothing_is_tried_then_or_later(club, guild):
    for each in guild.channels.values():
        club.sandbox.revoke(each, Permission.SEND_MESSAGES)
    club.sandbox.join(guild, club.sandbox.bot)
    assert await greeted(club, guild) == []

    club.sandbox.grant(channel(guild, "chat"), Permission.SEND_MESSAGES)
    await club.restart()

    assert await greeted(club, guild) == []
    assert club.sandbox.journal.errors == []


async def test_it_is_in_the_servers_language(club, guild):
    guild.locale = "de"
    club.sandbox.join(guild, club.sandbox.bot)
    await greeted(club, guild)

    assert labels(channel(guild, "chat").messages[0])[0] == "Spielen"


@pytest.mark.both_databases
async def test_only_another_invitation_brings_another_greeting(club, guild):
    club.sandbox.gateway.repeat()
    club.sandbox.join(guild, club.sandbox.bot)
    assert await greeted(club, guild) == ["chat"]
    await club.skip(HOUR)

    club.sandbox.announce("GUILD_DELETE", {"id": str(guild.id), "unavailable": True}, guild)
    announce_again(club, guild, unavailable=False)
    announce_again(club, guild)
    assert await greeted(club, guild) == ["chat"]
    await club.restart()
    assert await greeted(club, guild) == ["chat"]

    club.sandbox.leave(guild, club.sandbox.bot)
    club.sandbox.join(guild, club.sandbox.bot)
    assert await greeted(club, guild) == ["chat", "chat"]


async def test_an_old_server_that_is_reported_as_joined_is_not_greeted(club):
    announce_again(club, club.guild)

    assert await greeted(club, club.guild) == []


@pytest.mark.parametrize(("down_for", "greetings"), [(HOUR, ["chat"]), (2 * DAY, [])])
async def test_an_invitation_while_the_bot_is_down_counts_for_a_day(
    club, guild, down_for, greetings
):
    await club.stop()
    club.sandbox.join(guild, club.sandbox.bot)
    club.clock.skip(down_for)
    await club.start()

    assert await greeted(club, guild) == greetings


async def test_a_server_that_an_earlier_release_joined_is_not_greeted(club, guild):
    await club.skip(HOUR)
    await club.bot.services.heartbeat.beat()
    async with club.database.transaction() as tx:
        assert await notes.remove(tx, "greets since")
    await club.stop()
    club.sandbox.join(guild, club.sandbox.bot)
    guild.joined_at[club.sandbox.bot] -= HOUR / 2
    await club.start()

    assert await greeted(club, guild) == []
