"""Reading the text that a person typed for a command's option as a value of the option's type."""

from collections.abc import Iterable

from sandbox.commands import BOOLEAN, CHANNEL, INTEGER, NUMBER, ROLE, USER
from sandbox.errors import Json, Refused
from sandbox.locales import localised
from sandbox.member import Member
from sandbox.page.views import channels_of
from sandbox.places import Channel, Role, User, guild_of
from sandbox.world import World

_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def option_value(world: World, member: Member, channel: Channel, option: Json, text: str) -> object:
    kind, folded = option["type"], text.casefold()
    name = localised(option, "name", member.locale)
    if choices := option.get("choices"):
        shown = [localised(choice, "name", member.locale) for choice in choices]
        for choice, label in zip(choices, shown, strict=True):
            if folded in (label.casefold(), str(choice["value"]).casefold()):
                return choice["value"]
        raise Refused(f"The option {name} must be one of: {', '.join(shown)}.")
    if kind == BOOLEAN:
        return _TRUTHS.get(folded, text)
    if kind in (INTEGER, NUMBER):
        try:
            return int(text) if kind == INTEGER else float(text)
        except ValueError:
            return text
    if kind in (USER, CHANNEL, ROLE):
        wanted = folded.strip("<@#&!>")
        for thing in nameable(world, member, channel, kind):
            if wanted in (str(thing.id), thing.name.casefold().lstrip("@")):
                return thing
        raise Refused(f"The option {name} has nothing called {text} here.")
    return text


def nameable(
    world: World, member: Member, channel: Channel, kind: int
) -> Iterable[User | Role | Channel]:
    """Return the users, roles or channels that a member can pick where they are."""
    guild = guild_of(channel)
    if guild is None:
        return (member, world.bot) if kind == USER else ()
    if kind == CHANNEL:
        return [other for other in channels_of(world, member) if guild_of(other) is guild]
    return guild.members if kind == USER else guild.roles.values()
