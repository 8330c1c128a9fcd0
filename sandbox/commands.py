"""Slash commands as the bot registers them: their limits, and who may use which where."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sandbox.errors import Json, NotModelled, require
from sandbox.limits import check_list, check_text, check_unique
from sandbox.locales import LOCALES
from sandbox.permissions import Permission
from sandbox.places import Channel, User, guild_of

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE = range(1, 9)
NUMBER = 10
# Devanagari and Thai need their combining marks, which are not word characters.
_NAME = re.compile(r"[-'\w\u0900-\u097f\u0e00-\u0e7f]{1,32}")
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
        # The deprecated `dm_permission` does not count: without `contexts`, all are allowed.
        contexts = self.root.get("contexts") or (0, 1, 2)
        if guild_of(channel) is None:
            return 1 in contexts
        if 0 not in contexts:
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
    localised = node.get(f"{key}_localizations") or {}
    unknown = localised.keys() - LOCALES
    require(not unknown, f"{key}_localizations", f"Not locales: {sorted(unknown)}.")
    return [node.get(key) or "", *localised.values()]


def _check_distinct(options: list[Json], field: str) -> None:
    """No option may go by another's default name, or by another's name in the same locale."""
    owners = {(None, option.get("name")): option for option in options}
    check_unique([option.get("name") for option in options], field)
    for option in options:
        for locale, name in (option.get("name_localizations") or {}).items():
            rivals = (owners.get((None, name), option), owners.setdefault((locale, name), option))
            distinct = all(rival is option for rival in rivals)
            require(distinct, field, f"Two options are named {name!r} in {locale}.")


def _check_node(node: Json, *, nested: tuple[int, ...]) -> int:
    names = _wordings(node, "name")
    for name in names:
        valid = _NAME.fullmatch(name) and name == name.lower()
        require(valid, "name", f"{name!r} must be 1 to 32 lower-case characters, with no spaces.")
    where = f"{names[0]}.description"
    size = max(map(len, names))
    size += max(check_text(text, where, 100, least=1) for text in _wordings(node, "description"))
    options = check_list(node.get("options"), f"{names[0]}.options", 25)
    _check_distinct(options, f"{names[0]}.options")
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
        for bound, least in (("min_length", 0), ("max_length", 1)):
            length = option.get(bound)
            require(length is None or least <= length <= 6000, bound, f"Must be {least} to 6000.")
        size += check_choices(option.get("choices"), kind)
        size += _check_node(option, nested=(SUBCOMMAND,) if kind == GROUP else ())
    return size
