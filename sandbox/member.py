"""A person at Discord's client: the driver for tests, scripted members and the page."""

from collections.abc import Mapping

from sandbox import posting, threads
from sandbox.commands import Command
from sandbox.errors import Json, Refused
from sandbox.interactions import Interaction, Kind, Modal
from sandbox.invocation import command_data, is_of_type, resolved
from sandbox.locales import localised
from sandbox.messages import (
    BUTTON,
    CHANNEL_SELECT,
    ROLE_SELECT,
    STRING_SELECT,
    USER_SELECT,
    Message,
    Select,
)
from sandbox.modals import Answer, submitted
from sandbox.places import (
    Channel,
    DirectChannel,
    Forum,
    GuildChannel,
    Role,
    TextChannel,
    Thread,
    User,
)
from sandbox.world import World

Chosen = str | User | Role | Channel
_PICKED_IN = {USER_SELECT: User, ROLE_SELECT: Role, CHANNEL_SELECT: GuildChannel}


class Member(User):
    def __init__(self, world: World, id: int, name: str) -> None:
        super().__init__(id, name)
        self._world = world
        # Derived from the member's id, so that a DM channel the bot stored outlives the sandbox.
        self.dm = DirectChannel(id=id ^ 1 << 21, name=f"{name}'s DMs", recipient=self)

    @property
    def dms(self) -> list[Message]:
        return self.sees(self.dm)

    def sees(self, channel: Channel) -> list[Message]:
        """Return a channel's public messages and this member's ephemeral ones, oldest first."""
        if not channel.shows_to(self):
            return []
        return [m for m in channel.by_id.values() if not m.ephemeral or m.shows_to(self)]

    def commands(self, channel: Channel) -> list[Command]:
        """Return the commands that the picker offers in a channel."""
        return [c for c in self._world.commands.values() if c.is_offered(self, channel)]

    def say(self, channel: Channel, text: str) -> Message:
        self._check_can_speak(channel)
        if not 1 <= len(text.strip()) <= 2000:
            raise Refused("A message must be 1 to 2000 characters long.")
        message = posting.draft(self._world, channel, self, {})
        return posting.send(self._world, message, {"content": text}, {})

    def start_thread(
        self, channel: TextChannel | Forum, name: str, *, private: bool = False
    ) -> Thread:
        """Start a thread in a text channel, or a post in a forum."""
        if not channel.shows_to(self):
            raise Refused(f"{self} cannot see {channel.name}.")
        if private and isinstance(channel, Forum):
            raise Refused("A forum's posts are public.")
        return threads.start(self._world, channel, self, {"name": name}, None, private=private)

    def dismiss(self, message: Message) -> None:
        """Close an ephemeral message, as its link or a reload of the client does."""
        if not message.ephemeral or not message.shows_to(self) or message.deleted:
            raise Refused(f"{self} has no such private message.")
        posting.delete(self._world, message)

    async def command(self, channel: Channel, name: str, /, **options: object) -> Interaction:
        """Run a slash command, such as `command(channel, "play euchre", invite=bob)`."""
        command = self.find_command(channel, name)
        data = command_data(command, self, channel, options)
        return await self._interact(Kind.COMMAND, channel, f"/{command.name}", data)

    async def autocomplete(
        self, channel: Channel, name: str, option: str, typed: str = "", /, **others: object
    ) -> dict[str, object]:
        """Return the suggestions for a half-typed option, as values by the names shown."""
        command = self.find_command(channel, name)
        data = command_data(command, self, channel, {**others, option: typed}, focused=option)
        answer = await self._interact(Kind.AUTOCOMPLETE, channel, f"/{command.name}", data)
        return {localised(c, "name", self.locale): c["value"] for c in answer.choices}

    async def click(self, message: Message, button: str) -> Interaction:
        """Press the button with this custom id or, failing that, this label."""
        self._check_shown(message)
        buttons = message.buttons
        found = [b for b in buttons if b.custom_id == button]
        found = found or [b for b in buttons if button in (b.label, b.emoji)]
        if len(found) != 1:
            raise Refused(f"{len(found)} buttons match {button!r} on {message}")
        if found[0].disabled or found[0].url:
            raise Refused(f"The button {button!r} is {'a link' if found[0].url else 'disabled'}.")
        data = {"component_type": BUTTON, "custom_id": found[0].custom_id}
        label = f"click on {button!r}"
        return await self._interact(Kind.COMPONENT, message.channel, label, data, message)

    async def select(
        self, message: Message, *values: Chosen, menu: str | None = None
    ) -> Interaction:
        """Choose values, labels, members, roles or channels. `menu` is an id or a placeholder."""
        self._check_shown(message)
        menus = [s for s in message.selects if menu in (None, s.custom_id, s.placeholder)]
        fitting = [(s, chosen) for s in menus if (chosen := _chosen(s, values)) is not None]
        if len(fitting) != 1:
            raise Refused(f"{len(fitting)} menus offer {values} among {menus}")
        select, chosen = fitting[0]
        if select.disabled:
            raise Refused("That menu is disabled.")
        if not select.min_values <= len(chosen) <= select.max_values:
            raise Refused(f"Choose {select.min_values} to {select.max_values} values.")
        data: Json = {
            "component_type": select.kind,
            "custom_id": select.custom_id,
            "values": chosen,
        }
        if select.kind != STRING_SELECT:
            data["resolved"] = resolved(values, self, message.channel)
        label = f"choice of {values}"
        return await self._interact(Kind.COMPONENT, message.channel, label, data, message)

    async def submit(
        self, modal: Modal, values: Mapping[str, Answer] | None = None, /, **by_keyword: Answer
    ) -> Interaction:
        """Fill in a modal's inputs, by custom id or by label, and send it.

        A menu takes a value or a label, and a group of checkboxes a list of all to be ticked.
        """
        if not modal.channel.shows_to(self):
            raise Refused(f"{self} cannot see {modal.channel.name}.")
        data = submitted(modal.data, {**(values or {}), **by_keyword})
        label = f"answer to {modal.title!r}"
        return await self._interact(Kind.MODAL_SUBMIT, modal.channel, label, data, modal.source)

    def find_command(self, channel: Channel, name: str) -> Command:
        self._check_can_speak(channel)
        if isinstance(channel, Thread) and channel.archived:
            raise Refused("This thread is archived. Send a message to reopen it.")
        name = name.removeprefix("/")
        command = self._world.commands.get(name)
        if command is None:
            raise Refused(f"There is no command /{name}.")
        if command not in self.commands(channel):
            raise Refused(f"/{name} is not offered to {self} in {channel.name}.")
        return command

    def _check_can_speak(self, channel: Channel) -> None:
        if not channel.lets_speak(self):
            raise Refused(f"{self} may not write in {channel.name}.")
        if isinstance(channel, Thread) and channel.locks_out(self):
            raise Refused("This thread is locked.")

    def _check_shown(self, message: Message) -> None:
        if message.deleted:
            raise Refused("That message has been deleted.")
        if not message.shows_to(self):
            raise Refused(f"{self} cannot see that message.")

    async def _interact(
        self, kind: Kind, channel: Channel, label: str, data: Json, source: Message | None = None
    ) -> Interaction:
        return await Interaction(
            world=self._world,
            kind=kind,
            user=self,
            channel=channel,
            label=label,
            data=data,
            source=source,
        ).run()


def _chosen(select: Select, values: tuple[Chosen, ...]) -> list[str] | None:
    """Return what the client would send for these values, or None if the menu lacks one."""
    offered: dict[Chosen, str] = {}
    if select.kind in _PICKED_IN:
        for value in values:
            if isinstance(value, str) or not isinstance(value, _PICKED_IN[select.kind]):
                return None
            if not isinstance(value, Channel) or is_of_type(value, select.channel_types):
                offered[value] = str(value.id)
    else:
        offered = {option.label: option.value for option in select.options}
        offered.update({option.value: option.value for option in select.options})
    if not all(value in offered for value in values):
        return None
    return list(dict.fromkeys(offered[value] for value in values))
