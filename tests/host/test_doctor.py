"""`leftbower doctor`: the install settings, and the trial of each call in a channel."""

import asyncio
import os
import signal

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.cogs.rights import NEEDED
from sandbox import Permission, Sandbox, point_discord_py_at
from sandbox.commands import runnable
from tests import openapi

pytestmark = pytest.mark.usefixtures("no_settings")

THREAD = "POST /channels/{channel_id}/messages/{message_id}/threads"
STEPS = ["channel", "post", "edit", "attach", "thread 1", "thread 2", "pin", "emoji", "DM"]


@pytest.fixture
async def sandbox():
    async with Sandbox(bot_name="Zanzibot", answer_timeout=20) as sandbox:
        if openapi.available():
            sandbox.before_request.append(openapi.validator())
        point_discord_py_at(sandbox.url)
        yield sandbox


@pytest.fixture
def channel(sandbox):
    """A channel in which everything works."""
    guild = sandbox.add_guild("Zanzibar")
    sandbox.grant(guild, Permission.PIN_MESSAGES | Permission.MANAGE_THREADS)
    sandbox.owner = sandbox.add_member("Zanzibella", guild)
    (play,) = runnable({"id": "1", "type": 1, "name": "play", "description": "Play"})
    sandbox.commands["play"] = play
    return sandbox.add_channel(guild, "zanzibridge")


@pytest.fixture
def doctor(sandbox, monkeypatch):
    """Run the command on a thread, where it can have its own event loop but no signals."""
    monkeypatch.setattr("uvloop.Loop.add_signal_handler", lambda *_: None)
    monkeypatch.setattr("bot.terminal.doctor.start_logging", lambda _: None)

    async def run(*arguments, database="zanzibase/club.db"):
        settings = {"DISCORD_TOKEN": sandbox.token, "DATABASE_URL": database}
        command = ["doctor", *map(str, arguments)]
        result = await asyncio.to_thread(
            CliRunner().invoke, main, command, env=settings, catch_exceptions=False
        )
        if "--channel" in arguments:
            assert "zanzi" not in result.output.lower()
        assert sandbox.token not in result.output
        return result

    return run


def lines(output, verdict):
    return [line[8:] for line in output.splitlines() if line.startswith(f"{verdict} ")]


def leftovers(sandbox, channel):
    return [*channel.messages, *channel.threads, *sandbox.emojis, *sandbox.owner.dms]


async def test_every_call_is_tried_and_nothing_is_left(sandbox, channel, doctor):
    result = await doctor("--channel", channel.id)

    assert result.exit_code == 0, result.output
    passed = [line.partition(":")[0] for line in lines(result.output, "ok")]
    assert passed[-11:] == [*STEPS, "commands", "clean-up"]
    assert "POST /channels/ID/messages: 5 calls, reset after 5" in result.output
    assert "POST /channels/ID/messages/ID/threads: 50 calls, reset after 300" in result.output
    assert sandbox.counts.by_route[THREAD] == 2
    assert leftovers(sandbox, channel) == []
    assert (sandbox.gateway.identifies, sandbox.journal.errors) == (0, [])


@pytest.mark.parametrize(
    ("permission", "steps", "cure"),
    [
        (Permission.VIEW_CHANNEL, ["channel"], "View Channel"),
        (Permission.SEND_MESSAGES, ["post"], "Send Messages"),
        (Permission.ATTACH_FILES, ["attach"], "Attach Files"),
        (Permission.CREATE_PUBLIC_THREADS, ["thread 1", "thread 2"], "Create Public Threads"),
        (Permission.SEND_MESSAGES_IN_THREADS, ["thread 1", "thread 2"], "Messages in Threads"),
        (Permission.PIN_MESSAGES, ["pin"], "Pin Messages"),
    ],
)
async def test_a_missing_permission_is_named(sandbox, channel, doctor, permission, steps, cure):
    sandbox.revoke(channel, permission)
    result = await doctor("--channel", channel.id)

    failed = lines(result.output, "FAILED")
    assert (result.exit_code, [line.partition(":")[0] for line in failed]) == (1, steps)
    assert all(cure in line for line in failed)
    assert leftovers(sandbox, channel) == []


async def test_threads_that_cannot_be_deleted_are_closed_and_owned_up_to(sandbox, channel, doctor):
    sandbox.revoke(channel, Permission.MANAGE_THREADS)
    result = await doctor("--channel", channel.id)

    assert result.exit_code == 0
    assert [(thread.archived, thread.messages) for thread in channel.threads] == [(True, [])] * 2
    assert sum("takes Manage Threads" in line for line in lines(result.output, "left")) == 2
    assert channel.messages == []


async def test_the_dm_goes_to_the_owner_of_a_team(sandbox, channel, doctor):
    sandbox.portal.team_owner = sandbox.add_member("Zanzibob", channel.guild)
    assert "DM: reached the owner" in (await doctor("--channel", channel.id)).output
    assert [r.body["recipient_id"] for r in sandbox.journal.requests if "@me/chan" in r.route] == [
        sandbox.portal.team_owner.id
    ]


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda s: setattr(s.owner, "dms_open", False), "DM: the owner takes no DMs"),
        (lambda s: s.fail("POST /users/@me/channels", 20026), "DM: Discord has flagged"),
        (lambda s: s.commands["play"].root.pop("type"), "a bug (KeyError in sync.py, line"),
        (lambda s: s.commands.clear(), "commands: Discord lacks"),
        (lambda s: s.fail(THREAD, 12345), "thread 1: Discord refused it (status 400, error 12345)"),
        (lambda s: s.fail(THREAD, status=503), "thread 1: Discord is in trouble"),
        (lambda s: s.throttle(THREAD, "shared", retry_after=219), "try again in 219 s"),
    ],
)
async def test_other_failures_get_their_cause(sandbox, channel, doctor, spoil, told):
    spoil(sandbox)
    result = await doctor("--channel", channel.id)
    assert result.exit_code == 1
    assert told in lines(result.output, "FAILED")[0]
    assert leftovers(sandbox, channel) == []


async def test_a_call_without_an_answer_is_given_up(sandbox, channel, doctor, monkeypatch):
    monkeypatch.setattr("bot.terminal.trial._TIMEOUT", 1)
    hold = sandbox.hold("POST /channels/{channel_id}/messages", after=True)
    result = await doctor("--channel", channel.id)
    hold.release()
    assert "post: no answer came in time" in lines(result.output, "FAILED")[0]
    assert "perhaps a message" in lines(result.output, "left")[0]


@pytest.mark.parametrize(
    "form",
    [
        " {} ",
        "<#{}>",
        "https://discord.com/channels/800000000000000000/{}",
        "<https://ptb.discord.com/channels/800000000000000000/{}/800000000000000009>",
        "discordapp.com/channels/800000000000000000/{}/",
    ],
)
async def test_a_channel_is_taken_as_people_paste_it(sandbox, channel, doctor, form):
    sandbox.revoke(channel, Permission.SEND_MESSAGES)
    assert "ok      channel" in (await doctor("--channel", form.format(channel.id))).output


@pytest.mark.parametrize("typed", ["#cards", "", "12", "https://discord.gg/abc"])
async def test_what_is_no_channel_is_wrong_usage(sandbox, doctor, typed):
    result = await doctor("--channel", typed)
    assert (result.exit_code, sandbox.journal.requests) == (2, [])
    assert "Copy Link" in result.stderr


@pytest.mark.parametrize("database", ["zanzibase/", "zanzifile/club.db"])
async def test_a_servers_id_and_a_bad_database_give_no_name_away(
    channel, doctor, tmp_path, database
):
    (tmp_path / "zanzifile").touch()
    result = await doctor("--channel", channel.guild.id, database=database)
    assert result.exit_code == 1
    assert "without --channel" in result.stderr


async def test_ctrl_c_cleans_up_even_what_was_being_made(sandbox, channel, process):
    hold, check = sandbox.hold(THREAD, after=True), process()
    await check.launch("doctor", "--channel", str(channel.id))
    await check.logged("ok      attach")
    await hold.reached()
    os.kill(check.pid, signal.SIGINT)
    await check.logged("Cleaning up")
    hold.release()

    assert await check.ended() == 1
    assert "thread 2" not in check.log
    assert "Traceback" not in check.log
    assert leftovers(sandbox, channel) == []


async def test_it_works_beside_the_running_bot_and_gives_no_warning(sandbox, channel, process):
    bot, check = process(), process()
    await bot.start()
    await check.launch("doctor", "--channel", str(channel.id))
    assert await check.ended() == 0, check.log
    assert "WARNING" not in check.log + bot.log
    assert "bot processes running: 1" in check.log
    assert sandbox.gateway.identifies == 1
    assert (await sandbox.owner.command(channel, "play euchre")).message.buttons


WITH_BOT = ("applications.commands", "bot")


@pytest.mark.parametrize(
    ("portal", "note"),
    [
        ({}, "would add the commands but leave the bot out"),
        ({"install_scopes": WITH_BOT}, "does not ask for View Channel, Send Messages,"),
        ({"install_scopes": WITH_BOT, "install_permissions": NEEDED.value}, None),
        ({"install_scopes": None}, None),
        ({"custom_install_url": "https://example.com/?scope=bot+identify"}, None),
        ({"custom_install_url": "https://example.com/"}, "may leave the bot out"),
        ({"requires_code_grant": True}, "Code Grant"),
        ({"installs_in_guilds": False}, "tick Guild Install"),
    ],
)
async def test_the_install_settings_are_judged(sandbox, doctor, portal, note):
    vars(sandbox.portal).update(portal)
    result = await doctor()
    assert result.exit_code == 0
    assert [note in line for line in lines(result.output, "note")] == [True] * bool(note)
