"""`leftbower run` and `doctor` as real processes: starting, being refused, failing, stopping."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import aiohttp
import pytest

from bot import VERSION
from bot.store.opening import open_database
from tests.postgres import PASSWORD


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


def ann_in_a_channel(sandbox):
    guild = sandbox.add_guild("Card club")
    return sandbox.add_member("Ann", guild), sandbox.add_channel(guild, "cards")


@pytest.mark.both_databases
async def test_a_second_copy_is_refused_but_a_restart_after_kill_9_is_not(sandbox, process):
    first, second = process(log_level="debug"), process()
    await first.start()
    assert "Database: SQLite at /" in first.log or "Database: PostgreSQL at 127" in first.log
    assert f"discord.com/oauth2/authorize?client_id={sandbox.bot.id}" in first.log
    assert sandbox.token not in first.log
    assert PASSWORD not in first.log

    calls = len(sandbox.journal.requests)
    await second.launch()
    assert await second.ended() == 1
    (line,) = second.log.splitlines()
    assert "another leftbower is running" in line
    assert len(sandbox.journal.requests) == calls

    await first.kill()
    await second.start()
    assert (sandbox.gateway.identifies, sandbox.command_syncs) == (2, 1)


async def test_a_wrong_token_is_one_line(process):
    bot = process(discord_token="not-the-token", log_level="WARNING")
    await bot.launch()
    assert await bot.ended() == 1
    (line,) = bot.log.splitlines()
    assert "Discord does not accept DISCORD_TOKEN" in line
    assert "not-the-token" not in line


async def test_a_start_waits_for_discord_and_health_tells_how_it_stands(sandbox, process):
    ann, channel = ann_in_a_channel(sandbox)
    port = free_port()
    bot = process(
        health_port=port,
        constants={f"bot.terminal.run._{end}_RETRY_SECONDS": 0.05 for end in ("FIRST", "LAST")},
    )
    await sandbox.begin_outage()
    await bot.launch()
    await bot.logged("Discord cannot be reached")
    assert await get(port, "/health") == (503, "not connected to Discord\n")

    sandbox.end_outage()
    await bot.logged("Ready to play")
    await ann.command(channel, "play euchre")
    assert await get(port, "/health") == (200, "ok\n")
    metrics = (await get(port, "/metrics"))[1].splitlines()
    for figure in ("healthy", "open_tables", "servers", "interactions_total", "processes"):
        assert f"leftbower_{figure} 1.0" in metrics
    assert "leftbower_weaker_moves_total 0.0" in metrics
    assert "Traceback" not in bot.log


async def test_a_start_waits_for_a_gateway_that_is_down_by_itself(sandbox, process):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        bot = process(gateway=f"ws://127.0.0.1:{deaf.getsockname()[1]}")
        await bot.launch()
        await bot.logged("Discord cannot be reached (GatewayDown)")
    assert await bot.terminate() == 0


async def test_sigterm_lets_an_interaction_under_way_be_answered(sandbox, process, database_url):
    ann, channel = ann_in_a_channel(sandbox)
    bot = process()
    await bot.start()
    hold = sandbox.hold(lambda request: request.route.endswith("/callback"))
    command = asyncio.create_task(ann.command(channel, "play euchre"))
    await hold.reached()

    os.kill(bot.pid, signal.SIGTERM)
    await bot.logged("Stopping, once 1 ")
    hold.release()
    lobby = (await command).message
    assert await bot.ended() == 0
    assert "ERROR" not in bot.log
    async with open_database(database_url) as database:
        assert await database.fetch("SELECT message_id FROM panels") == [(lobby.id,)]
        assert await database.fetch("SELECT * FROM processes") == []


async def test_sigterm_does_not_wait_for_ever(sandbox, process):
    ann, channel = ann_in_a_channel(sandbox)
    bot = process(constants={"bot.app._LAST_ANSWERS_SECONDS": 0.05})
    await bot.start()
    hold = sandbox.hold(lambda request: request.route.endswith("/callback"))
    command = asyncio.create_task(ann.command(channel, "play euchre"))
    await hold.reached()
    assert await bot.terminate() == 0
    hold.release()
    await asyncio.gather(command, return_exceptions=True)


@pytest.mark.parametrize("name", ["worker._POLL_SECONDS", "heartbeat.BEAT_SECONDS"])
async def test_a_loop_that_dies_of_a_bug_ends_the_process_loudly(process, name):
    bot = process(constants={f"bot.work.{name}": "no number"})
    await bot.launch()
    assert await bot.ended() == 1
    assert "CRITICAL" in bot.log
    assert "TypeError" in bot.log


async def test_a_crash_loop_runs_out_of_logins(sandbox, process):
    one_saved_up = {"bot.logins._MOST_SAVED_UP": 1}
    bot = process(backs_off=True, constants=one_saved_up)
    await bot.start()
    await bot.kill()
    calls = len(sandbox.journal.requests)
    await bot.launch()
    await bot.logged("logged in too often")
    assert await bot.terminate() == 0
    assert (sandbox.gateway.identifies, len(sandbox.journal.requests)) == (1, calls)


async def test_doctor_changes_nothing_and_names_what_is_wrong(sandbox, process, tmp_path):
    well, unwell = process(), process(discord_token="wrong")
    await asyncio.gather(well.launch("doctor"), unwell.launch("doctor"))
    assert (await well.ended(), await unwell.ended()) == (0, 1)
    assert "is empty; the first start sets it up" in well.log
    assert "WARNING" not in well.log
    assert "logins left today: 1,000" in well.log
    assert "FAILED  Discord: Discord does not accept DISCORD_TOKEN" in unwell.log
    assert os.listdir(tmp_path) == []  # noqa: PTH208
    assert {request.route.split()[0] for request in sandbox.journal.requests} == {"GET"}
    assert sandbox.gateway.identifies == 0


def test_python_m_bot_is_run_or_with_arguments_the_command(tmp_path):
    def python_m_bot(*arguments):
        settings = {"PYTHONPATH": str(Path(__file__).parents[2]), "DATABASE_URL": "club.db"}
        command = [sys.executable, "-m", "bot", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True)

    assert "DISCORD_TOKEN is not set" in python_m_bot().stderr
    assert python_m_bot("--version").stdout.endswith(f"version {VERSION}\n")
