"""Routes about channels, DMs and threads."""

from sandbox import payloads, posting, threads
from sandbox.errors import ApiError, Json, NotModelled, require
from sandbox.journal import Request
from sandbox.member import Member
from sandbox.messages import Message
from sandbox.permissions import Permission
from sandbox.places import Channel, DirectChannel, TextChannel, Thread
from sandbox.routes.guilds import find_member
from sandbox.world import World


def find_channel(world: World, request: Request) -> Channel:
    channel = world.channels.get(request.id("channel"))
    if channel is None:
        raise ApiError(10003)
    if not channel.shows_to(world.bot):
        raise ApiError(50001)
    threads.notice_idleness(world, channel)
    return channel


def find_message(channel: Channel, request: Request) -> Message:
    message = channel.by_id.get(request.id("message"))
    if message is None or message.ephemeral:
        raise ApiError(10008)
    return message


def need(world: World, channel: Channel, permission: Permission, code: int = 50013) -> None:
    if permission not in channel.permissions_of(world.bot):
        raise ApiError(code)


def _thread(world: World, request: Request) -> Thread:
    channel = find_channel(world, request)
    if not isinstance(channel, Thread):
        raise NotModelled(f"{request.route} on anything but a thread")
    return channel


def open_dm(world: World, request: Request) -> Json:
    user = world.users.get(int(request.body["recipient_id"]))
    if not isinstance(user, Member):
        raise ApiError(10013 if user is None else 50007)
    world.rate_limits.count_dm_opened()
    return payloads.channel(user.dm)


def get_channel(world: World, request: Request) -> Json:
    return payloads.channel(find_channel(world, request))


def start_thread(world: World, request: Request) -> Json:
    parent = find_channel(world, request)
    if not isinstance(parent, TextChannel):
        raise ApiError(50003 if isinstance(parent, DirectChannel) else 50024)
    starter = find_message(parent, request) if "message_id" in request.params else None
    kind = payloads.PUBLIC_THREAD if starter else request.body.get("type", payloads.PRIVATE_THREAD)
    require(kind in (payloads.PUBLIC_THREAD, payloads.PRIVATE_THREAD), "type", "Not a choice.")
    private = kind == payloads.PRIVATE_THREAD
    needed = Permission.CREATE_PRIVATE_THREADS if private else Permission.CREATE_PUBLIC_THREADS
    need(world, parent, needed)
    thread = threads.start(world, parent, world.bot, request.body, starter, private=private)
    if starter:
        posting.tell_bot(world, "MESSAGE_UPDATE", starter)
    return payloads.channel(thread)


def edit_thread(world: World, request: Request) -> Json:
    thread, body = _thread(world, request), request.body
    threads.check_settings(body)
    threads.check_unlocked(world, thread)
    if body.get("archived") is not False:
        threads.check_open(thread)
    elif thread.archived:
        threads.check_room(world, thread.guild)
    if body.get("locked") or body.get("rate_limit_per_user"):
        need(world, thread, Permission.MANAGE_THREADS)
    thread.name = body.get("name", thread.name)
    thread.invitable = body.get("invitable", thread.invitable)
    if minutes := body.get("auto_archive_duration"):
        thread.archive_minutes, thread.active_at = minutes, world.now()
    threads.update(world, thread, archived=bool(body.get("archived")), locked=body.get("locked"))
    return payloads.channel(thread)


def delete_thread(world: World, request: Request) -> Json:
    thread = _thread(world, request)
    need(world, thread, Permission.MANAGE_THREADS)
    world.delete_channel(thread)
    return payloads.channel(thread)


def get_thread_member(world: World, request: Request) -> Json:
    thread = _thread(world, request)
    user = find_member(world, thread.guild, request)
    if user not in thread.members:
        raise ApiError(10007)
    return payloads.thread_member(thread, user)


def set_thread_member(world: World, request: Request) -> None:
    thread = _thread(world, request)
    threads.check_open(thread)
    user = find_member(world, thread.guild, request) if "user_id" in request.params else world.bot
    if request.route.startswith("PUT"):
        if not thread.lets_speak(world.bot) or not thread.parent.shows_to(user):
            raise ApiError(50001)
        threads.add_member(world, thread, user)
    else:
        if user is not world.bot and not thread.private:
            need(world, thread, Permission.MANAGE_THREADS)
        threads.remove_member(world, thread, user)
