"""Starting, archiving and reopening threads, and who is in them."""

from sandbox import payloads
from sandbox.errors import ApiError, Json, require
from sandbox.limits import check_text
from sandbox.messages import Message
from sandbox.places import Channel, Guild, Thread, TopChannel, User
from sandbox.world import World


def check_settings(body: Json) -> None:
    if "name" in body:
        check_text(body["name"], "name", 100, least=1)
    minutes = body.get("auto_archive_duration")
    require(minutes in (None, 60, 1440, 4320, 10080), "auto_archive_duration", "Not a choice.")


def check_room(world: World, guild: Guild) -> None:
    threads, cap = guild.threads.values(), world.thread_cap
    if len(threads) >= cap and sum(not thread.archived for thread in threads) >= cap:
        raise ApiError(160006)


def start(
    world: World,
    parent: TopChannel,
    owner: User,
    body: Json,
    starter: Message | None,
    *,
    private: bool,
) -> Thread:
    check_settings({"name": None} | body)
    if starter and starter.thread:
        raise ApiError(160004)
    check_room(world, parent.guild)
    thread = Thread(
        id=starter.id if starter else world.snowflake(),
        name=body["name"],
        guild=parent.guild,
        parent=parent,
        owner=owner,
        private=private,
        now=lambda: world.now(),
        active_at=world.now(),
        archive_minutes=body.get("auto_archive_duration") or 1440,
        invitable=body.get("invitable") is not False,
        members={owner},
    )
    world.channels[thread.id] = parent.guild.threads[thread.id] = thread
    if starter:
        starter.thread = thread
    if thread.shows_to(world.bot):
        payload = _as_sent_to_bot(world, thread) | {"newly_created": True}
        world.gateway.dispatch("THREAD_CREATE", payload, thread.guild)
    world.changed()
    return thread


def add_member(world: World, thread: Thread, user: User) -> None:
    """Without a privileged intent, the bot hears only of its own coming and going."""
    is_new = user not in thread.members
    thread.members.add(user)
    if is_new and user is world.bot:
        world.announce("THREAD_CREATE", _as_sent_to_bot(world, thread), thread.guild)
        _announce_members(world, thread, {"added_members": [payloads.thread_member(thread, user)]})


def remove_member(world: World, thread: Thread, user: User) -> None:
    was_in = user in thread.members
    thread.members.discard(user)
    if was_in and user is world.bot:
        _announce_members(world, thread, {"removed_member_ids": [str(user.id)]})


def _announce_members(world: World, thread: Thread, change: Json) -> None:
    about = {
        "id": str(thread.id),
        "guild_id": str(thread.guild.id),
        "member_count": len(thread.members),
    }
    world.announce("THREAD_MEMBERS_UPDATE", about | change, thread.guild)


def _as_sent_to_bot(world: World, thread: Thread) -> Json:
    payload = payloads.channel(thread)
    if world.bot in thread.members:
        payload["member"] = payloads.thread_member(thread, world.bot)
    return payload


def update(world: World, thread: Thread, *, archived: bool, locked: bool | None = None) -> None:
    if archived or thread.archived:
        thread.active_at = world.now()
    thread.known_archived = archived
    if locked is not None:
        thread.locked = locked
    if thread.shows_to(world.bot):
        world.gateway.dispatch("THREAD_UPDATE", payloads.channel(thread), thread.guild)
    world.changed()


def notice_idleness(world: World, channel: Channel) -> None:
    """Tell the bot if the clock has archived a thread since it was last looked at."""
    if isinstance(channel, Thread) and channel.archived and not channel.known_archived:
        update(world, channel, archived=True)


def check_open(channel: Channel) -> None:
    if isinstance(channel, Thread) and channel.archived:
        raise ApiError(50083)


def check_unlocked(world: World, channel: Channel) -> None:
    if isinstance(channel, Thread) and channel.locks_out(world.bot):
        raise ApiError(160005)


def check_deletable(world: World, message: Message) -> None:
    """A message can be deleted in a thread that is archived or locked, but not both."""
    if isinstance(message.channel, Thread) and message.channel.archived and not message.ephemeral:
        check_unlocked(world, message.channel)


def stir(world: World, thread: Thread, newcomers: frozenset[User]) -> None:
    """Note a new message: it reopens the thread, and draws in its author and those it mentions."""
    if thread.archived:
        update(world, thread, archived=False)
    thread.active_at = world.now()
    for user in filter(thread.parent.shows_to, newcomers):
        add_member(world, thread, user)
