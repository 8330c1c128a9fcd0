"""`leftbower doctor`: whether the bot could run, and with a channel, whether its calls work."""

import asyncio
import logging
import os
import platform
import re
import time
import traceback
from pathlib import Path

import click
import discord
from yarl import URL

from bot import VERSION
from bot.cogs import rights
from bot.delivery import internals
from bot.logs import start_logging
from bot.settings import WRONG_TOKEN, BadSettings, Settings, load_settings
from bot.store import metrics, migrations, schema
from bot.store.addresses import File
from bot.store.snapshots import snapshot
from bot.terminal.call_errors import CALL_FAILED, explained
from bot.terminal.report import Report
from bot.terminal.responses import ResponseLog
from bot.terminal.session import failures_as_one_line, run_stoppably
from bot.terminal.trial import Trial
from bot.values.errors import StoreError

_TIMEOUT = 15.0
# An id, a mention, or the link of a channel or of a message in it.
_CHANNEL = re.compile(
    r"(?:#|(?:https?://)?(?:\w+\.)?discord(?:app)?\.com/channels/(?:\d+|@me)/)?"
    r"(\d{17,20})(?:[/?#].*)?",
    re.ASCII | re.IGNORECASE,
)
_SEE_PLAIN_DOCTOR = "the cause may hold a name, so only `doctor` without --channel gives it"
_ON_THE_PAGE = "on the Developer Portal's Installation page"


def _channel_id(_: click.Context, __: click.Parameter, typed: str | None) -> int | None:
    if typed is None:
        return None
    if found := _CHANNEL.fullmatch(typed.strip().strip("<>\"'“”")):
        return int(found[1])
    raise click.BadParameter("right-click the channel in Discord, and choose Copy Link.")


@click.command()
@click.option(
    "--channel",
    metavar="ID",
    callback=_channel_id,
    help="A channel's id or link. Tries each kind of call there, and cleans up. The output holds "
    "no token and no name.",
)
@failures_as_one_line("the check failed")
def doctor(channel: int | None) -> None:
    """Check the settings, the database and the token. Without --channel it changes nothing."""
    run_stoppably(_examine(channel))


async def _examine(channel_id: int | None) -> None:
    report, hides_names = Report(), channel_id is not None
    try:
        settings = load_settings()
    except BadSettings as error:
        if hides_names and str(error).startswith("DATABASE_URL"):
            raise BadSettings(f"DATABASE_URL is wrong; {_SEE_PLAIN_DOCTOR}") from None
        raise
    start_logging("ERROR")
    # Its warnings of rate limits would repeat the report, with whole addresses.
    logging.getLogger("discord.http").setLevel(logging.ERROR)
    if hides_names:
        system = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}"
        report.say("note", "versions", f"{VERSION}, discord.py {discord.__version__}, {system}")
    report.say("ok", "settings", f"shard {settings.shard_id} of {settings.shard_count}")
    kind = "SQLite" if isinstance(settings.database, File) else "PostgreSQL"
    try:
        state = await _database(settings)
        report.say("ok", "database", f"{kind if hides_names else settings.database} {state}")
    except StoreError as error:
        report.fail("database", _SEE_PLAIN_DOCTOR if hides_names else str(error))
    try:
        await _discord(settings, channel_id, report)
    except Exception as error:
        if not hides_names:
            raise
        # A traceback would give paths away, and its message perhaps a name.
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{Path(place.filename).name}, line {place.lineno}"
        report.fail("doctor", f"a bug ({type(error).__name__} in {where}); please report this")
    if report.faults:
        first, *others = report.faults
        raise click.ClickException(first + (f" (and {len(others)} more above)" if others else ""))


async def _database(settings: Settings) -> str:
    address = settings.database
    if isinstance(address, File):
        _check_writable(address.path)
    async with snapshot(address) as rows:
        applied = await schema.checked(rows, address)
        if not applied:
            return "is empty; the first start sets it up"
        if applied != migrations.released().keys():
            return "is from an earlier release; the next start upgrades it"
        found = await metrics.of(rows, time.time())
    return (
        f"is sound (open tables: {found.open_tables:,}, failing jobs: "
        f"{found.jobs_failing:,}, bot processes running: {found.processes:,})"
    )


def _check_writable(path: Path) -> None:
    folder = next(parent for parent in path.parents if os.path.lexists(parent))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise StoreError(f"{folder} is not a folder that this user can write to")
    if path.exists() and not os.access(path, os.R_OK | os.W_OK):
        raise StoreError(f"{path} is not a file that this user can write to")


async def _discord(settings: Settings, channel_id: int | None, report: Report) -> None:
    """Only over HTTP: a login to the gateway would use up one of the day's."""
    responses = ResponseLog()
    async with discord.Client(
        intents=discord.Intents(guilds=True), http_trace=responses.trace()
    ) as client:
        internals.install_buckets(client)
        try:
            logins = await _log_in(client, settings.token, responses)
        except BadSettings as error:
            report.fail("Discord", str(error))
            return
        assert client.application
        whose = "accepted" if channel_id else f"that of {client.user}"
        report.say("ok", "Discord", f"the token is {whose} ({logins})")
        if fault := _install_fault(client.application):
            report.say("note", "install", fault)
        else:
            report.say("ok", "install", "the application has no link that leaves the bot out")
        if channel_id is None:
            link = discord.utils.oauth_url(client.application.id, permissions=rights.NEEDED)
            click.echo(f"Invite the bot to a server: {link}")
            return
        await Trial(client, channel_id, responses, report).run()
    for line in responses.limits() or ["Discord reported none"]:
        report.say("note", "limit", line)


async def _log_in(client: discord.Client, token: str, responses: ResponseLog) -> str:
    try:
        async with asyncio.timeout(_TIMEOUT):
            await client.login(token)
            gateway = await internals.request(client, "GET /gateway/bot")
    except discord.LoginFailure:
        raise BadSettings(WRONG_TOKEN) from None
    except CALL_FAILED as error:
        cause = explained(error, responses.last, "")
        raise BadSettings(f"Discord cannot be reached: {cause}") from None
    assert client.application
    if client.application.interactions_endpoint_url:
        raise BadSettings(
            "commands would not reach the bot; clear the Interactions Endpoint URL in the "
            "Developer Portal"
        )
    left = gateway["session_start_limit"]["remaining"]
    return f"logins left today: {left:,}, shards advised: {gateway['shards']}"


def _install_fault(application: discord.AppInfo) -> str | None:
    """Say what would go wrong if somebody chose Add App on the bot's profile."""
    in_servers = application.guild_integration_config
    if application.bot_require_code_grant:
        return "no link can add the bot; turn off Requires OAuth2 Code Grant on the Bot page"
    if in_servers is None and application.user_integration_config:
        return f"no link can add the bot; tick Guild Install {_ON_THE_PAGE}"
    link = (in_servers and in_servers.oauth2_install_params) or application.install_params
    if application.custom_install_url:
        scopes = URL(application.custom_install_url).query.get("scope", "")
        if "bot" in scopes.split():
            return None
        return (
            "the application's custom link does not name the scope “bot”, and may leave the bot "
            f"out; put the invite link in its place {_ON_THE_PAGE}"
        )
    if link is None:
        return None
    if "bot" not in link.scopes:
        return (
            "the application's own link would add the commands but leave the bot out; add the "
            f"scope “bot” under Guild Install {_ON_THE_PAGE}, or set Install Link to None"
        )
    lacking = [name for name, is_set in rights.NEEDED & ~link.permissions if is_set]
    if lacking and not link.permissions.administrator:
        names = ", ".join(lacking).replace("read_messages", "view_channel").replace("_", " ")
        return (
            f"the application's own link does not ask for {names.title()}; add them {_ON_THE_PAGE}"
        )
    return None
