"""Sending, editing and deleting messages, and working out whom they notify."""

import re
import secrets
from urllib.parse import quote

from sandbox import payloads, threads
from sandbox.errors import ApiError, Json, require
from sandbox.gateway import DIRECT_MESSAGES, GUILD_MESSAGES
from sandbox.journal import Version
from sandbox.limits import FILE_BYTES, check_custom_emojis, check_text
from sandbox.messages import LOADING, SILENT, SUPPRESS_EMBEDS, Attachment, Message
from sandbox.permissions import Permission
from sandbox.places import Channel, DirectChannel, Thread, User, audience, guild_of
from sandbox.world import World

Files = dict[int, tuple[str, bytes]]


def draft(world: World, channel: Channel, author: User, body: Json) -> Message:
    return Message(
        id=world.snowflake(),
        channel=channel,
        author=author,
        created_at=world.now(),
        flags=body.get("flags") or 0,
    )


def send(world: World, message: Message, body: Json, files: Files) -> Message:
    """Fill in a draft from a body that has passed `check_message`, and show it."""
    channel = message.channel
    _fill(world, message, body, files)
    if not message.ephemeral:
        if isinstance(channel, Thread):
            # An answer to an interaction does not bring the bot into the thread.
            author = set() if message.interaction else {message.author}
            threads.stir(world, channel, message.mentioned | author)
        if not message.flags & (SILENT | LOADING):
            direct = isinstance(channel, DirectChannel)
            told = audience(channel) if direct else message.mentioned
            message.notified = frozenset(
                user for user in told if user is not message.author and channel.shows_to(user)
            )
    channel.by_id[message.id] = message
    if world.keep_messages and len(channel.by_id) > world.keep_messages:
        channel.by_id.pop(next(iter(channel.by_id))).deleted = True
    _publish(world, "MESSAGE_CREATE", message)
    return message


def edit(world: World, message: Message, body: Json, files: Files) -> Message:
    if not message.ephemeral:
        threads.check_open(message.channel)
        threads.check_unlocked(world, message.channel)
    _fill(world, message, body, files)
    if body.get("flags") is not None:
        message.flags = message.flags & ~SUPPRESS_EMBEDS | body["flags"] & SUPPRESS_EMBEDS
    if not message.loading:
        message.edited_at = world.now()
    message.flags &= ~LOADING
    message.edits += 1
    _publish(world, "MESSAGE_UPDATE", message)
    return message


def delete(world: World, message: Message) -> None:
    message = message.channel.by_id.pop(message.id)
    message.deleted = True
    _publish(world, "MESSAGE_DELETE", message)


def _publish(world: World, event: str, message: Message) -> None:
    channel = message.channel
    if world.journal.enabled and not message.deleted:
        readers = frozenset(user for user in audience(channel) if message.shows_to(user))
        world.journal.versions.append(Version(message.snapshot(), readers))
    tell_bot(world, event, message)
    for observer in world.on_message:
        observer(message)
    world.changed()


def tell_bot(world: World, event: str, message: Message) -> None:
    guild = guild_of(message.channel)
    intent = GUILD_MESSAGES if guild else DIRECT_MESSAGES
    listening = world.gateway.has_intent(intent) and not message.ephemeral
    if listening and message.channel.shows_to(world.bot):
        world.gateway.dispatch(event, payloads.message(message), guild, intent)


def _fill(world: World, message: Message, body: Json, files: Files) -> None:
    """Apply the fields that the body has, or none of them if the result would be refused."""
    content = (body.get("content", message.content) or "").strip()
    embeds = tuple(body.get("embeds", message.embeds) or ())
    rows = tuple(body.get("components", message.rows) or ())
    check_custom_emojis(body, world.emojis)
    attachments = _attachments(world, message, body, files)
    thinking = message.loading and message.id not in message.channel.by_id
    if not (content or embeds or rows or attachments or thinking):
        raise ApiError(50006)
    message.content, message.embeds, message.rows = content, embeds, rows
    message.attachments = attachments
    if "content" in body:
        message.mentioned = _mentioned(world, message, body.get("allowed_mentions"))


def _attachments(
    world: World, message: Message, body: Json, files: Files
) -> tuple[Attachment, ...]:
    listed = {int(entry["id"]): entry for entry in body.get("attachments") or ()}
    kept = [old for old in message.attachments if "attachments" not in body or old.id in listed]
    known = files.keys() | {old.id for old in kept}
    require(listed.keys() <= known, "attachments", "Names a file that was not sent.")
    for index, (filename, data) in files.items():
        if len(data) > FILE_BYTES:
            raise ApiError(40005)
        description = listed.get(index, {}).get("description")
        check_text(description, "attachments.description", 1024)
        # As on Discord, the address is the only key to a file, so it must not be guessable.
        path = f"{message.channel.id}/{message.id}/{secrets.token_hex(12)}"
        url = f"{world.url}/attachments/{path}/{quote(filename, safe='')}"
        kept.append(Attachment(world.snowflake(), filename, description, url, data))
    require(len(kept) <= 10, "attachments", "Must hold 10 items at most.")
    return tuple(kept)


def _mentioned(world: World, message: Message, allowed: Json | None) -> frozenset[User]:
    if allowed is None:
        allowed = {"parse": ["users"] if message.interaction else ["users", "roles", "everyone"]}
        allowed["replied_user"] = True
    parsed = allowed.get("parse") or ()

    def ids(kind: str, pattern: str) -> set[int]:
        named = set(map(int, re.findall(pattern, message.content)))
        return named if kind in parsed else named & set(map(int, allowed.get(kind) or ()))

    channel = message.channel
    found = {world.users[id] for id in ids("users", r"<@!?(\d+)>") if id in world.users}
    if message.reply_to and allowed.get("replied_user") and message.reply_to in channel.by_id:
        found.add(channel.by_id[message.reply_to].author)
    if (guild := guild_of(channel)) and "@" in message.content:
        loud = Permission.MENTION_EVERYONE in channel.permissions_of(message.author)
        for role_id in ids("roles", r"<@&(\d+)>"):
            if (role := guild.roles.get(role_id)) and (loud or role.mentionable):
                found |= {user for user, roles in guild.members.items() if role in roles}
        if loud and "everyone" in parsed and re.search("@(everyone|here)", message.content):
            found |= audience(channel)
    return frozenset(found)
