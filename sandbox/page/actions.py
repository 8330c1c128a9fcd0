"""What a person can do on the page. Each frame names an action, and gets one reply."""

import contextlib
import inspect
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from sandbox.commands import CHANNEL, ROLE, USER
from sandbox.errors import Json, NoAnswer, Refused
from sandbox.interactions import Interaction
from sandbox.locales import LOCALES
from sandbox.messages import CHANNEL_SELECT, ROLE_SELECT, USER_SELECT
from sandbox.page.tab import Tab
from sandbox.page.typed import nameable, option_value

_YEAR = 366 * 24 * 3600
_OPTION_OF_SELECT = {USER_SELECT: USER, ROLE_SELECT: ROLE, CHANNEL_SELECT: CHANNEL}


class _Action(Struct, tag_field="action", tag=str.lower):
    id: int

    async def run(self, tab: Tab) -> Json | None:
        raise NotImplementedError


class Open(_Action):
    member: str
    channel: Annotated[str, Meta(max_length=20)]

    async def run(self, tab: Tab) -> None:
        tab.open(self.member, self.channel)


class Watch(_Action):
    """A tab in the background reads nothing."""

    watched: bool

    async def run(self, tab: Tab) -> None:
        tab.watched = self.watched


class Earlier(_Action):
    async def run(self, tab: Tab) -> None:
        tab.show_earlier()


class Say(_Action):
    text: str

    async def run(self, tab: Tab) -> None:
        tab.member.say(tab.channel, self.text)


class Command(_Action):
    name: str
    options: dict[str, str]
    focused: str | None = None

    async def run(self, tab: Tab) -> Json | None:
        member, channel = tab.member, tab.channel
        command = member.find_command(channel, self.name)
        values = {}
        for option in command.options:
            name = option["name"]
            if name in self.options and name != self.focused:
                # A mistake elsewhere in the line is no reason to withhold suggestions.
                with contextlib.suppress(*[Refused] if self.focused else []):
                    values[name] = option_value(
                        tab.world, member, channel, option, self.options[name]
                    )
        if self.focused is None:
            return _outcome(tab, await member.command(channel, self.name, **values))
        typed = self.options.get(self.focused, "")
        found = await member.autocomplete(channel, self.name, self.focused, typed, **values)
        return {"choices": [{"name": name, "value": str(value)} for name, value in found.items()]}


class Click(_Action):
    message: int
    edits: int
    component: str

    async def run(self, tab: Tab) -> Json | None:
        message = tab.version(self.message, self.edits)
        return _outcome(tab, await tab.member.click(message, self.component))


class Select(_Action):
    message: int
    edits: int
    component: str
    values: list[str]

    async def run(self, tab: Tab) -> Json | None:
        message = tab.version(self.message, self.edits)
        things = {
            str(thing.id): thing
            for menu in message.selects
            if menu.custom_id == self.component and menu.kind in _OPTION_OF_SELECT
            for thing in nameable(
                tab.world, tab.member, message.channel, _OPTION_OF_SELECT[menu.kind]
            )
        }
        values = [things.get(value, value) for value in self.values]
        return _outcome(tab, await tab.member.select(message, *values, menu=self.component))


class Submit(_Action):
    values: dict[str, str | list[str]]

    async def run(self, tab: Tab) -> Json | None:
        if tab.modal is None:
            raise Refused("No form is open.")
        return _outcome(tab, await tab.member.submit(tab.modal, self.values))


class Dismiss(_Action):
    message: int

    async def run(self, tab: Tab) -> None:
        if message := tab.channel.by_id.get(self.message):
            tab.member.dismiss(message)


class Settings(_Action):
    dms_open: bool
    locale: str

    async def run(self, tab: Tab) -> None:
        if self.locale not in LOCALES:
            raise Refused(f"Discord has no language {self.locale}.")
        tab.member.dms_open, tab.member.locale = self.dms_open, self.locale
        tab.world.changed()


class Skip(_Action):
    seconds: Annotated[int, Meta(gt=0, le=_YEAR)]

    async def run(self, tab: Tab) -> None:
        skip = tab.world.skip_time
        if skip is None:
            raise Refused("This sandbox cannot move time.")
        if inspect.isawaitable(pending := skip(self.seconds)):
            await pending
        tab.world.changed()


# Not strict, so that ids can arrive as strings.
_DECODER = msgspec.json.Decoder(
    Open | Watch | Earlier | Say | Command | Click | Select | Submit | Dismiss | Settings | Skip,
    strict=False,
)


async def answer(tab: Tab, frame: str) -> None:
    try:
        action: _Action = _DECODER.decode(frame)
    except msgspec.DecodeError as problem:
        await tab.push({"refused": f"The sandbox cannot read that: {problem}"})
        return
    try:
        reply = await action.run(tab) or {}
    except Refused as refusal:
        reply = {"refused": str(refusal)}
    except NoAnswer:
        reply = {"failed": True}
    await tab.push({"id": action.id, **reply})


def _outcome(tab: Tab, interaction: Interaction) -> Json | None:
    if modal := interaction.shown_modal:
        tab.modal = modal
        return {"modal": {"title": modal.title, "inputs": modal.inputs}}
    return None
