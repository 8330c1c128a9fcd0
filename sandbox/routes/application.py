"""Routes about the bot itself: logging in, and its slash commands."""

import math

from sandbox import payloads
from sandbox.application import ENTRY_POINT
from sandbox.commands import check_commands, runnable
from sandbox.errors import ApiError, Json, require
from sandbox.gateway import GUILDS_PER_SHARD
from sandbox.journal import Request
from sandbox.limits import check_list
from sandbox.places import User
from sandbox.world import World

_CREATIONS_A_DAY = 200
_TEAM_ID = 900_000_000_000_000_004


def get_self(world: World, request: Request) -> Json:
    return payloads.user(world.bot)


def get_application(world: World, request: Request) -> Json:
    portal = world.portal
    install = {"scopes": portal.install_scopes, "permissions": str(portal.install_permissions)}
    context = "0" if portal.installs_in_guilds else "1"
    has_link = portal.install_scopes is not None
    return {
        "id": str(world.bot.id),
        "name": world.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": portal.requires_code_grant,
        "owner": payloads.user(world.owner),
        "verify_key": "",
        "flags": 0,
        "integration_types_config": {
            context: {"oauth2_install_params": install} if has_link else {}
        },
        **({"install_params": install} if has_link else {}),
        **({"custom_install_url": portal.custom_install_url} if portal.custom_install_url else {}),
        **(_owned_by_team(portal.team_owner) if portal.team_owner else {}),
    }


def _owned_by_team(owner: User) -> Json:
    """The `owner` is then a user that stands for the team, and takes no DMs."""
    member = {
        "user": payloads.user(owner),
        "team_id": str(_TEAM_ID),
        "membership_state": 2,
        "role": "admin",
    }
    team = {"id": str(_TEAM_ID), "name": "Team", "icon": None, "owner_user_id": str(owner.id)}
    return {
        "owner": payloads.user(User(_TEAM_ID, f"team{_TEAM_ID}")),
        "team": team | {"members": [member]},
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
    roots += filter(None, [world.portal.entry_point])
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
    listed = check_list(request.body, "commands", 101)
    entry_points = [sent for sent in listed if sent.get("type") == ENTRY_POINT]
    checked = check_commands([sent for sent in listed if sent not in entry_points])
    if world.portal.entry_point and not entry_points:
        raise ApiError(50240)
    allowed = 1 if world.portal.entry_point else 0
    require(len(entry_points) <= allowed, "type", "One Entry Point, and only with Activities.")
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
        roots.append({"type": 1} | sent | added)
    world.commands = {command.name: command for root in roots for command in runnable(root)}
    world.portal.entry_point = next(iter(entry_points), None)
    world.command_syncs += 1
    return roots + entry_points
