"""Routes about the bot itself: logging in, and its slash commands."""

import math

from sandbox import payloads
from sandbox.commands import check_commands, runnable
from sandbox.errors import ApiError, Json
from sandbox.gateway import GUILDS_PER_SHARD
from sandbox.journal import Request
from sandbox.world import World

_CREATIONS_A_DAY = 200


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
    remaining = world.gateway.identifies_left
    limit = {"total": 1000, "remaining": remaining, "reset_after": 0, "max_concurrency": 1}
    needed = math.ceil(len(world.bot.guilds) / GUILDS_PER_SHARD)
    shards = max(world.shard_count, needed)
    return {"url": world.gateway.url, "shards": shards, "session_start_limit": limit}


def check_own(world: World, request: Request) -> None:
    if request.id("application") != world.bot.id:
        raise ApiError(50001)


def get_commands(world: World, request: Request) -> object:
    check_own(world, request)
    roots = list({c.root["name"]: c.root for c in world.commands.values()}.values())
    wanted = request.query.get("with_localizations", "").lower() in ("1", "true")
    return roots if wanted else _without_localisations(roots)


def _without_localisations(value: object) -> object:
    if isinstance(value, list):
        return [_without_localisations(item) for item in value]
    if isinstance(value, dict):
        kept = (key for key in value if not key.endswith("_localizations"))
        return {key: _without_localisations(value[key]) for key in kept}
    return value


def put_commands(world: World, request: Request) -> list[Json]:
    check_own(world, request)
    ids = {command.root["name"]: command.root["id"] for command in world.commands.values()}
    checked = check_commands(request.body)
    created = sum(sent["name"] not in ids for sent in checked)
    if world.command_creations.count(world.now()) + created > _CREATIONS_A_DAY:
        raise ApiError(30034)
    world.command_creations.add(world.now(), created)
    roots = []
    for sent in checked:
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
