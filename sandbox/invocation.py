"""Turning what a member typed into an interaction's data, with the checks of Discord's client."""

import math
from collections.abc import Collection, Iterable, Mapping

from sandbox import payloads
from sandbox.commands import (
    BOOLEAN,
    CHANNEL,
    GROUP,
    INTEGER,
    NUMBER,
    ROLE,
    STRING,
    SUBCOMMAND,
    USER,
    Command,
)
from sandbox.errors import Json, Refused
from sandbox.places import Channel, GuildChannel, Role, User, guild_of

_KINDS: dict[int, tuple[tuple[type, ...], str]] = {
    STRING: ((str,), "text"),
    INTEGER: ((int,), "a whole number"),
    NUMBER: ((int, float), "a number"),
    BOOLEAN: ((bool,), "True or False"),
    USER: ((User,), "a member"),
    CHANNEL: ((GuildChannel,), "a channel"),
    ROLE: ((Role,), "a role"),
}


def command_data(
    command: Command,
    user: User,
    channel: Channel,
    given: Mapping[str, object],
    focused: str | None = None,
) -> Json:
    declared = {option["name"]: option for option in command.options}
    if unknown := sorted(given.keys() - declared.keys()):
        raise Refused(f"/{command.name} has no option {unknown[0]}; it has {list(declared)}.")
    if focused and not declared.get(focused, {}).get("autocomplete"):
        raise Refused(f"The option {focused} has no autocomplete.")
    options: list[Json] = []
    for name, option in declared.items():
        entry = {"name": name, "type": option["type"]}
        if name == focused:
            options.append({**entry, "value": given[name], "focused": True})
        elif name in given:
            options.append({**entry, "value": _checked(option, given[name])})
        elif option.get("required") and not focused:
            raise Refused(f"The option {name} is required.")
    branches = reversed(command.name.split()[1:])
    for kind, name in zip((SUBCOMMAND, GROUP), branches, strict=False):
        options = [{"name": name, "type": kind, "options": options}]
    data = {"id": command.root["id"], "name": command.root["name"], "type": 1, "options": options}
    # Autocomplete gets bare ids, so a bot that expects members there fails here too.
    return data if focused else {**data, "resolved": resolved(given.values(), user, channel)}


def _checked(option: Json, value: object) -> object:
    name, kind = option["name"], option["type"]
    if choices := option.get("choices"):
        for key in ("value", "name"):
            for choice in choices:
                if choice[key] == value:
                    return choice["value"]
        raise Refused(f"The option {name} must be one of {[c['value'] for c in choices]}.")
    types, wanted = _KINDS[kind]
    if not isinstance(value, types) or (isinstance(value, bool) and kind != BOOLEAN):
        raise Refused(f"The option {name} must be {wanted}, not {value!r}.")
    if isinstance(value, str):
        least, most = option.get("min_length") or 1, option.get("max_length") or 6000
        if not least <= len(value) <= most:
            raise Refused(f"The option {name} must be {least} to {most} characters long.")
    elif isinstance(value, int | float):
        least, most = option.get("min_value", -(2**53)), option.get("max_value", 2**53)
        if value < least or value > most or math.isnan(value):
            bound = f"at least {least}" if value < least else f"at most {most}"
            raise Refused(f"The option {name} must be {bound}.")
    elif isinstance(value, User | Channel | Role):
        types_allowed = option.get("channel_types")
        if isinstance(value, Channel) and not is_of_type(value, types_allowed):
            raise Refused(f"The option {name} does not take that kind of channel.")
        return str(value.id)
    return value


def is_of_type(channel: Channel, types_allowed: Collection[int] | None) -> bool:
    return not types_allowed or payloads.channel_type(channel) in types_allowed


def resolved(values: Iterable[object], user: User, channel: Channel) -> Json:
    """Return the full objects that Discord sends along with chosen users, channels and roles."""
    found: Json = {}
    guild = guild_of(channel)
    for value in values:
        if isinstance(value, User):
            found.setdefault("users", {})[str(value.id)] = payloads.user(value)
            if guild and value in guild.members:
                member = payloads.member(guild, value, channel)
                del member["user"]
                found.setdefault("members", {})[str(value.id)] = member
        elif isinstance(value, Role):
            found.setdefault("roles", {})[str(value.id)] = payloads.role(value)
        elif isinstance(value, Channel):
            permissions = str(value.permissions_of(user).value)
            payload = {**payloads.channel(value), "permissions": permissions}
            found.setdefault("channels", {})[str(value.id)] = payload
    return found
