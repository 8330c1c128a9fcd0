"""`/setup`, and that `/play` honours it."""

import pytest

from bot.tables import typed_rules
from bot.values.server import ServerSettings
from bot.values.table import DAILY, Unrated
from engine.games import GAMES
from sandbox import Permission


async def shown(club):
    return (await club.command(club.ann, "setup show")).content


async def test_tables_open_only_in_the_chosen_channels_and_their_threads(club):
    table, chat = await club.table(), club.sandbox.add_channel(club.guild, "chat")

    await club.command(club.ann, "setup channel", purpose="Tables")

    refused = await club.command(club.eve, "play euchre", chat)
    assert refused.ephemeral
    assert f"<#{club.channel.id}>" in refused.content
    assert (await club.command(club.eve, "play euchre")).buttons
    assert (await club.command(club.eve, "play euchre", table.room)).buttons

    await club.command(club.ann, "setup channel", purpose="Tables", remove=True)

    assert (await club.command(club.eve, "play euchre", chat)).buttons


async def test_deleting_the_only_channel_for_tables_does_not_shut_play_out(club):
    gone = club.sandbox.add_channel(club.guild, "gone")
    await club.command(club.ann, "setup channel", gone, purpose="Tables")

    club.sandbox.delete_channel(gone)

    assert (await club.command(club.eve, "play euchre")).buttons
    assert "Tables: that channel no longer exists" in await shown(club)


async def test_play_starts_from_the_default_pace_and_rules(club):
    await club.command(club.ann, "setup defaults", pace="1 day", preset="Euchre: British")

    usual = (await (await club.lobby(people=[club.bob])).state()).table.plan
    own = await club.lobby(people=[club.bob], pace="live", preset="classic")

    assert (usual.turn_seconds, usual.rules["joker"]) == (DAILY, True)
    assert not (await own.state()).table.plan.rules["joker"]
    assert "not a pace" in (await club.command(club.ann, "setup defaults", pace="slow")).content
    assert "Euchre British" in await shown(club)


async def test_a_plain_table_gets_the_rated_rules_and_another_is_unrated(club):
    await club.command(club.ann, "setup rated", game="Euchre", rules="American, target: 7")

    async def opened(**options):
        return (await (await club.lobby(people=[club.bob], **options)).state()).table

    plain = await opened()
    assert (plain.unrated, plain.plan.rules["target"]) == (None, 7)
    assert (await opened(pace="daily")).unrated is None
    assert (await opened(target=5)).unrated is Unrated.RULES
    assert (await opened(preset="british")).unrated is Unrated.RULES

    await club.command(club.ann, "setup rated", game="Euchre", rules="any")

    assert (await opened(target=5)).unrated is None


@pytest.mark.parametrize("game", GAMES)
async def test_every_suggested_rule_can_be_saved(club, game):
    offered = await club.ann.autocomplete(club.channel, "setup rated", "rules", game=game)

    assert len(offered) > 2
    for rules in offered.values():
        typed_rules.read(GAMES[game], rules, ServerSettings())


async def test_each_missing_permission_is_named_in_the_channel_concerned(club):
    board, sandbox = club.sandbox.add_channel(club.guild, "board"), club.sandbox
    assert "✅" in await shown(club)
    await club.command(club.ann, "setup channel", purpose="Tables")
    sandbox.revoke(club.channel, Permission.CREATE_PUBLIC_THREADS)

    saved = await club.command(club.ann, "setup channel", board, purpose="Pinned board")
    public = await club.command(club.ann, "setup channel", board, purpose="Reports")

    assert f"in <#{board.id}> I need **Pin Messages**" in saved.content
    assert f"<#{club.channel.id}> I need **Create Public Threads**" in saved.content
    assert f"every member can read <#{board.id}>" in public.content

    sandbox.grant(club.channel, Permission.CREATE_PUBLIC_THREADS)
    sandbox.revoke(board, Permission.VIEW_CHANNEL, club.guild.everyone)
    assert "**View Channel**" in await shown(club)
    sandbox.grant(board, Permission.VIEW_CHANNEL | Permission.PIN_MESSAGES)
    assert "✅" in await shown(club)


async def test_the_champions_role_needs_manage_roles_and_a_place_below_the_bots(club):
    sandbox, guild = club.sandbox, club.guild
    high, low = sandbox.add_role(guild, "High", above_bot=True), sandbox.add_role(guild, "Low")

    async def choose(role):
        return (await club.command(club.ann, "setup role", purpose="Champion", role=role)).content

    assert "could hand out yourself" in await choose(high)
    assert "could hand out" in await choose(sandbox.add_role(guild, "A", Permission.ADMINISTRATOR))
    assert "everybody's" in await choose(guild.everyone)
    assert "I need **Manage Roles**" in await choose(low)
    sandbox.grant(guild, Permission.MANAGE_ROLES)
    assert "✅" in await choose(low)
    sandbox.set_role(club.ann, high)
    assert "drag my role above" in await choose(high)


async def test_season_settings_are_saved_together_or_not_at_all(club):
    refused = await club.command(club.ann, "setup seasons", games=3, zone="Narnia")
    assert "not a time zone" in refused.content
    assert "takes 10 games" in await shown(club)

    await club.command(
        club.ann, "setup seasons", kind="Quarterly", zone="sydney", games=3, digest=True
    )

    log = (await club.command(club.ann, "moderate log")).content
    for text in ("Quarterly", "Australia/Sydney", "takes 3 games", "Weekly digest: on"):
        assert text in log
        assert text in await shown(club)
    assert "opponents" not in log
