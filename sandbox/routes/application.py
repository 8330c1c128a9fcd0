"""Routes about the bot itself: logging in, and its slash commands."""

from sandbox import payloads
from sandbox.commands import check_commands, runnable
from sandbox.errors import ApiError, Json
from sandbox.journal import Request
from sandbox.world import World


def get_self(world: World, request: Request) -> Json:
    return payloads.user(world.bot)


def get_application(world: World, request: Request) -> Json:
    return {
        "id": str(world.bot.id),
        "name": world.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": payloads.user(world.owner),
        "verify_key": "",
        "flags": 0,
    }


def get_gateway(world: World, request: Request) -> Json:
    remaining = 1000 - world.gateway.identifies
    limit = {"total": 1000, "remaining": remaining, "reset_after": 0, "max_concurrency": 1}
    return {"url": world.gateway.url, "shards": 1, "session_start_limit": limit}


def get_commands(world: World, request: Request) -> list[Json]:
    if request.id("application") != world.bot.id:
        raise ApiError(50001)
    return list({c.root["name"]: c.root for c in world.commands.values()}.values())


def put_commands(world: World, request: Request) -> list[Json]:
    ids = {root["name"]: root["id"] for root in get_commands(world, request)}
    roots = []
    for sent in check_commands(request.body):
        needed = sent.get("default_member_permissions")
        added = {
            "id": ids.get(sent["name"]) or str(world.snowflake()),
            "application_id": str(world.bot.id),
            "version": str(world.snowflake()),
            "default_member_permissions": None if needed is None else str(needed),
        }
        roots.append(sent | added)
    world.commands = {command.name: command for root in roots for command in runnable(root)}
    world.command_syncs += 1
    return roots
