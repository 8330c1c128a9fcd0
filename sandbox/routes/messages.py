"""Routes by which the bot handles messages in its own name, under a channel's permissions."""

from sandbox import payloads, posting, threads
from sandbox.errors import ApiError, Json, NotModelled, require
from sandbox.journal import Request
from sandbox.limits import check_message
from sandbox.messages import HAS_THREAD, SILENT, SUPPRESS_EMBEDS, Message
from sandbox.permissions import Permission
from sandbox.places import Channel, DirectChannel, Forum, Thread
from sandbox.routes.channels import find_channel, find_message, need
from sandbox.world import HOUR, World

_NONCE_SECONDS = 3 * 60
_MOST_PINS = 250
_OLD_EDIT_RETRY_SECONDS = 10


def send(world: World, request: Request) -> Json:
    channel, body = find_channel(world, request), request.body
    _check_can_send(world, channel)
    _check_can_illustrate(world, channel, request)
    check_message(body, flags_allowed=SUPPRESS_EMBEDS | SILENT)
    nonces = world.nonces
    while nonces and world.now() - next(iter(nonces.values())).created_at > _NONCE_SECONDS:
        nonces.popitem(last=False)
    message = posting.draft(world, channel, world.bot, body)
    if body.get("nonce") is not None:
        message.nonce = str(body["nonce"])
        # Discord compares nonces by author alone, so a repeat in another channel is swallowed too.
        if body.get("enforce_nonce") and message.nonce in nonces:
            return payloads.message(nonces[message.nonce])
    if reference := body.get("message_reference"):
        need(world, channel, Permission.READ_MESSAGE_HISTORY, code=160002)
        target = channel.by_id.get(int(reference["message_id"]))
        message.reply_to = target.id if target and not target.ephemeral else None
        optional = reference.get("fail_if_not_exists") is False
        require(message.reply_to or optional, "message_reference", "Unknown message.")
    posting.send(world, message, body, request.files)
    if message.nonce:
        nonces.setdefault(message.nonce, message)
    return payloads.message(message)


def _check_can_send(world: World, channel: Channel) -> None:
    if isinstance(channel, DirectChannel):
        if channel.recipient.guilds.isdisjoint(world.bot.guilds):
            raise ApiError(50278)
        if not channel.recipient.dms_open:
            raise ApiError(world.closed_dm_code)
    if isinstance(channel, Forum):
        raise ApiError(50008)
    if not channel.lets_speak(world.bot):
        raise ApiError(50013)
    if isinstance(channel, Thread) and channel.archived:
        if channel.locks_out(world.bot):
            raise ApiError(50083)
        threads.check_room(world, channel.guild)
    threads.check_unlocked(world, channel)


def _check_can_illustrate(world: World, channel: Channel, request: Request) -> None:
    if request.files:
        need(world, channel, Permission.ATTACH_FILES)
    if request.body.get("embeds"):
        need(world, channel, Permission.EMBED_LINKS)


def get(world: World, request: Request) -> Json:
    channel = find_channel(world, request)
    need(world, channel, Permission.READ_MESSAGE_HISTORY, code=50001)
    return payloads.message(find_message(channel, request))


def get_history(world: World, request: Request) -> list[Json]:
    channel, query = find_channel(world, request), request.query
    if "around" in query:
        raise NotModelled("history around a message")
    limit = int(query.get("limit", 50))
    require(1 <= limit <= 100, "limit", "Must be 1 to 100.")
    if Permission.READ_MESSAGE_HISTORY not in channel.permissions_of(world.bot):
        return []
    after, before = int(query.get("after", 0)), int(query.get("before", 1 << 64))
    found = [message for message in channel.messages if after < message.id < before]
    page = found[:limit] if "after" in query else found[-limit:]
    return [payloads.message(message) for message in reversed(page)]


def edit(world: World, request: Request) -> Json:
    channel = find_channel(world, request)
    message = find_message(channel, request)
    if message.author is not world.bot:
        raise ApiError(50005)
    threads.check_open(channel)
    threads.check_unlocked(world, channel)
    _check_can_illustrate(world, channel, request)
    check_message(request.body, flags_allowed=SUPPRESS_EMBEDS | HAS_THREAD | message.flags)
    _count_old_edit(world, message)
    return payloads.message(posting.edit(world, message, request.body, request.files))


def _count_old_edit(world: World, message: Message) -> None:
    now = world.now()
    if now - message.created_at <= HOUR:
        return
    recent = world.old_edits[message.channel.id]
    if recent.count(now) >= world.old_edit_cap:
        raise ApiError(30046, retry_after=_OLD_EDIT_RETRY_SECONDS * world.rate_window_scale)
    recent.add(now)


def delete(world: World, request: Request) -> None:
    channel = find_channel(world, request)
    message = find_message(channel, request)
    if message.author is not world.bot:
        need(world, channel, Permission.MANAGE_MESSAGES)
    threads.check_deletable(world, message)
    posting.delete(world, message)


def set_pin(world: World, request: Request) -> None:
    channel = find_channel(world, request)
    message = find_message(channel, request)
    threads.check_open(channel)
    if not isinstance(channel, DirectChannel):
        need(world, channel, Permission.PIN_MESSAGES)
    pinning = request.route.startswith("PUT")
    if pinning and sum(m.pinned for m in channel.messages if m is not message) >= _MOST_PINS:
        raise ApiError(30003)
    message.pinned = pinning
