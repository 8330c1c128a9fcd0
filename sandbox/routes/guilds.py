"""Routes about guilds, their members and their roles."""

from sandbox import payloads
from sandbox.errors import ApiError, Json
from sandbox.journal import Request
from sandbox.permissions import Permission
from sandbox.places import Guild, User
from sandbox.world import World


def find_guild(world: World, request: Request) -> Guild:
    guild = world.guilds.get(request.id("guild"))
    if guild is None or world.bot not in guild.members:
        raise ApiError(10004)
    return guild


def find_member(world: World, guild: Guild, request: Request) -> User:
    user = world.users.get(request.id("user"))
    if user is None or user not in guild.members:
        raise ApiError(10007)
    return user


def get_user(world: World, request: Request) -> Json:
    if user := world.users.get(request.id("user")):
        return payloads.user(user)
    raise ApiError(10013)


def get_guilds(world: World, request: Request) -> list[Json]:
    after, limit = int(request.query.get("after", 0)), int(request.query.get("limit", 200))
    guilds = [g for id, g in sorted(world.guilds.items()) if id > after and world.bot in g.members]
    return [payloads.guild(guild, world.owner) for guild in guilds[:limit]]


def get_guild(world: World, request: Request) -> Json:
    return payloads.guild(find_guild(world, request), world.owner)


def get_channels(world: World, request: Request) -> list[Json]:
    return [payloads.channel(channel) for channel in find_guild(world, request).channels.values()]


def get_roles(world: World, request: Request) -> list[Json]:
    return [payloads.role(role) for role in find_guild(world, request).roles.values()]


def get_member(world: World, request: Request) -> Json:
    guild = find_guild(world, request)
    return payloads.member(guild, find_member(world, guild, request))


def set_role(world: World, request: Request) -> None:
    guild = find_guild(world, request)
    user = find_member(world, guild, request)
    role = guild.roles.get(request.id("role"))
    if role is None:
        raise ApiError(10011)
    highest = max((held.position for held in guild.members[world.bot]), default=0)
    if Permission.MANAGE_ROLES not in guild.permissions_of(world.bot) or role.position >= highest:
        raise ApiError(50013)
    world.set_role(user, role, held=request.route.startswith("PUT"))
