"""Slash commands as the bot registers them: their limits, and who may use which where."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sandbox.errors import Json, NotModelled, require
from sandbox.limits import check_list, check_text, check_unique
from sandbox.permissions import Permission
from sandbox.places import Channel, User, guild_of

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE = range(1, 9)
NUMBER = 10
_VALUE_TYPES = {STRING: str, INTEGER: int, NUMBER: (int, float)}


@dataclass(frozen=True)
class Command:
    """Something a member can run: a command, or one of its subcommands."""

    name: str
    path: tuple[Json, ...]

    @property
    def root(self) -> Json:
        return self.path[0]

    @property
    def description(self) -> str:
        return str(self.path[-1]["description"])

    @property
    def options(self) -> list[Json]:
        return self.path[-1].get("options") or []

    def is_offered(self, user: User, channel: Channel) -> bool:
        contexts = self.root.get("contexts")
        if guild_of(channel) is None:
            return 1 in contexts if contexts else self.root.get("dm_permission") is not False
        if contexts and 0 not in contexts:
            return False
        needed = Permission.USE_APPLICATION_COMMANDS
        if (default := self.root.get("default_member_permissions")) is not None:
            # No bits at all means administrators only.
            needed |= int(default) or Permission.ADMINISTRATOR
        return needed in channel.permissions_of(user)


def runnable(root: Json) -> Iterator[Command]:
    def walk(*path: Json) -> Iterator[Command]:
        options = path[-1].get("options") or []
        if options and options[0]["type"] in (SUBCOMMAND, GROUP):
            for child in options:
                yield from walk(*path, child)
        else:
            yield Command(" ".join(node["name"] for node in path), path)

    return walk(root)


def check_commands(commands: object) -> list[Json]:
    checked = check_list(commands, "commands", 100)
    for command in checked:
        if command.get("type", 1) != 1:
            raise NotModelled("context menu commands")
        size = _check_node(command, nested=(SUBCOMMAND, GROUP))
        require(size <= 8000, command["name"], "Must total 8000 characters at most.")
    check_unique([command["name"] for command in checked], "name")
    return checked


def check_choices(choices: object, kind: int) -> int:
    """Check an option's choices, fixed or suggested, and return their size in characters."""
    size = 0
    for choice in check_list(choices, "choices", 25):
        size += max(check_text(name, "choices.name", 100, 1) for name in _wordings(choice, "name"))
        value = choice.get("value")
        require(isinstance(value, _VALUE_TYPES.get(kind, ())), "choices.value", "Wrong type.")  # type: ignore[arg-type]
        size += check_text(str(value), "choices.value", 100)
    return size


def _wordings(node: Json, key: str) -> list[str]:
    return [node.get(key) or "", *(node.get(f"{key}_localizations") or {}).values()]


def _check_node(node: Json, *, nested: tuple[int, ...]) -> int:
    names = _wordings(node, "name")
    for name in names:
        valid = re.fullmatch(r"[-'\w]{1,32}", name) and name == name.lower()
        require(valid, "name", f"{name!r} must be 1 to 32 lower-case characters, with no spaces.")
    where = f"{names[0]}.description"
    size = max(map(len, names))
    size += max(check_text(text, where, 100, least=1) for text in _wordings(node, "description"))
    options = check_list(node.get("options"), f"{names[0]}.options", 25)
    check_unique([option.get("name") for option in options], f"{names[0]}.options")
    branches = [option.get("type") in (SUBCOMMAND, GROUP) for option in options]
    require(all(branches) or not any(branches), "options", "Cannot mix subcommands and options.")
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), "options", "Required ones come first.")
    for option, is_branch in zip(options, branches, strict=True):
        kind = option.get("type")
        if is_branch:
            require(kind in nested, "options", "Nested too deeply.")
        elif kind not in (STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE, NUMBER):
            raise NotModelled(f"command options of type {kind}")
        both = option.get("choices") and option.get("autocomplete")
        require(not both, "autocomplete", "Cannot be combined with choices.")
        size += check_choices(option.get("choices"), kind)
        size += _check_node(option, nested=(SUBCOMMAND,) if kind == GROUP else ())
    return size
