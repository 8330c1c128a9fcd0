"""The role that the opener of a lobby may ping."""

import pytest

from bot.values.clock import HOUR, MINUTE
from sandbox import Permission
from tests.e2e.sights import labels, pings


async def name_role(club, role, by=None):
    return await club.command(by or club.ann, "setup role", purpose="Lobby ping", role=role)


@pytest.fixture
async def role(club):
    role = club.sandbox.add_role(club.guild, "Card players", mentionable=True)
    club.sandbox.set_role(club.gus, role)
    await name_role(club, role)
    return role


async def test_without_a_role_a_lobby_has_no_ping(club):
    assert "Ping" not in labels((await club.lobby(people=[club.bob])).lobby)


async def test_the_role_is_shown_and_logged_like_other_settings(club, role):
    for command in ("setup show", "moderate log"):
        assert f"Lobby ping: <@&{role.id}>" in (await club.command(club.ann, command)).content
    assert pings(club, club.gus) == []


async def test_the_opener_pings_the_role_once_and_it_joins_in_one_tap(club, role):
    club.bob.name = "@everyone"
    club.sandbox.grant(club.guild, Permission.MENTION_EVERYONE)
    table = await club.lobby(people=[club.bob, club.cat], pace="daily")
    before = table.lobby.snapshot()
    assert "Only" in (await club.click(club.cat, table.lobby, "Ping")).content

    await club.click(club.bob, table.lobby, "Ping")

    (ping,) = pings(club, club.gus)
    assert ping.notified == {club.gus}
    assert "needs 2 more players" in ping.content
    await club.click(club.gus, ping, "Join")
    assert "**Gus**" in table.lobby.content
    await club.skip(2 * HOUR)
    assert "one ping" in (await club.click(club.bob, before, "Ping")).content


@pytest.mark.both_databases
async def test_a_server_has_one_ping_an_hour_across_a_restart(club, role):
    first, second = [await club.lobby(people=[m], pace="daily") for m in (club.bob, club.cat)]
    await club.click(club.bob, first.lobby, "Ping")
    again_at = club.clock.now() + HOUR
    await club.restart(down_for=59 * MINUTE)
    await name_role(club, role)

    assert f"<t:{again_at:.0f}:R>" in (await club.click(club.cat, second.lobby, "Ping")).content
    await club.skip(MINUTE)
    await club.click(club.cat, second.lobby, "Ping")

    assert len(pings(club, club.gus)) == 2


async def test_a_table_for_guests_pings_no_role(club, role):
    table = await club.lobby(people=[club.bob])
    before = table.lobby.snapshot()
    setup = await club.click(club.bob, table.lobby, "Set up")
    await club.select(club.bob, setup, club.cat, menu="Invite only these members")

    assert "Ping" not in labels(table.lobby)
    assert "open to all" in (await club.click(club.bob, before, "Ping")).content


async def test_a_ping_that_would_reach_nobody_says_why_and_is_not_used_up(club, role):
    table = await club.lobby(people=[club.bob])
    club.sandbox.set_mentionable(role, False)
    await club.settle()

    assert "does not let me" in (await club.click(club.bob, table.lobby, "Ping")).content
    assert "allow anyone to mention" in (await club.command(club.ann, "setup show")).content

    club.sandbox.grant(club.channel, Permission.MENTION_EVERYONE)
    await club.click(club.bob, table.lobby, "Ping")
    assert len(pings(club, club.gus)) == 1


async def test_a_role_that_is_deleted_or_cleared_is_said_to_be(club, role):
    table = await club.lobby(people=[club.bob])
    club.sandbox.delete_role(role)
    await club.settle()

    assert "no longer exists" in (await club.click(club.bob, table.lobby, "Ping")).content
    assert "no longer exists" in (await club.command(club.ann, "setup show")).content
    await club.command(club.ann, "setup role", purpose="Lobby ping")
    assert "no role to ping" in (await club.click(club.bob, table.lobby, "Ping")).content


async def test_a_copy_of_the_lobby_elsewhere_leads_to_its_channel(club, role):
    await club.lobby(people=[club.bob])
    games = await club.command(club.bob, "games", club.sandbox.add_channel(club.guild, "general"))
    copy = await club.select(club.bob, games, "Euchre · table 1")

    assert f"<#{club.channel.id}>" in (await club.click(club.bob, copy, "Ping")).content


async def test_a_moderator_names_only_a_role_that_they_could_ping_and_never_everyone(club):
    staff = club.sandbox.add_role(club.guild, "Staff")
    assert "could ping yourself" in (await name_role(club, staff)).content

    club.sandbox.grant(club.guild, Permission.MENTION_EVERYONE, who=club.ann)

    assert "Saved" in (await name_role(club, staff)).content
    assert "everybody's" in (await name_role(club, club.guild.roles[club.guild.id])).content


async def test_no_ping_brings_a_role_into_a_private_thread(club, role):
    club.channel = thread = club.ann.start_thread(club.channel, "Ours", private=True)
    club.ann.say(thread, club.sandbox.bot.mention)
    table = await club.lobby(people=[club.ann])

    assert "private thread" in (await club.click(club.ann, table.lobby, "Ping")).content
    assert club.gus not in thread.members
