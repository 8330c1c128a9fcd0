"""The JSON that Discord sends a bot for each kind of thing."""

import mimetypes
from datetime import UTC, datetime

from sandbox.emoji import Emoji
from sandbox.errors import Json
from sandbox.messages import HAS_THREAD, Attachment, Message
from sandbox.places import (
    Channel,
    DirectChannel,
    Forum,
    Guild,
    Role,
    TextChannel,
    Thread,
    TopChannel,
    User,
    VoiceChannel,
    guild_of,
)

DISCORD_EPOCH_MS = 1_420_070_400_000
PUBLIC_THREAD, PRIVATE_THREAD = 11, 12
_CHANNEL_TYPES = {TextChannel: 0, DirectChannel: 1, VoiceChannel: 2, Forum: 15}
_REPLY, _COMMAND_ANSWER = 19, 20
_LONG_AGO = "2020-01-01T00:00:00+00:00"


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def user(who: User) -> Json:
    return {
        "id": str(who.id),
        "username": who.name if who.is_bot else who.name.lower(),
        "global_name": None if who.is_bot else who.name,
        "discriminator": "0",
        "avatar": None,
        "bot": who.is_bot,
    }


def member(of: Guild, who: User, where: Channel | None = None) -> Json:
    payload = {
        "user": user(who),
        "roles": [str(held.id) for held in of.members[who]],
        "joined_at": timestamp(of.joined_at[who]) if who in of.joined_at else _LONG_AGO,
        "nick": of.nicknames.get(who),
        "deaf": False,
        "mute": False,
        "flags": 0,
    }
    if where:
        payload["permissions"] = str(where.permissions_of(who).value)
    return payload


def role(held: Role) -> Json:
    return {
        "id": str(held.id),
        "name": held.name,
        "permissions": str(held.permissions.value),
        "position": held.position,
        "mentionable": held.mentionable,
    }


def thread_member(thread: Thread, who: User) -> Json:
    return {"id": str(thread.id), "user_id": str(who.id), "join_timestamp": _LONG_AGO, "flags": 0}


def channel_type(place: Channel) -> int:
    if isinstance(place, Thread):
        return PRIVATE_THREAD if place.private else PUBLIC_THREAD
    return _CHANNEL_TYPES[type(place)]


def channel(place: Channel) -> Json:
    if isinstance(place, DirectChannel):
        return {"id": str(place.id), "type": 1, "recipients": [user(place.recipient)]}
    assert isinstance(place, TopChannel | Thread)
    common: Json = {"id": str(place.id), "guild_id": str(place.guild.id), "name": place.name}
    if isinstance(place, Thread):
        return common | {
            "type": channel_type(place),
            "parent_id": str(place.parent.id),
            "owner_id": str(place.owner.id),
            "message_count": len(place.by_id),
            "member_count": len(place.members),
            "thread_metadata": {
                "archived": place.archived,
                "locked": place.locked,
                "invitable": place.invitable,
                "auto_archive_duration": place.archive_minutes,
                "archive_timestamp": timestamp(place.active_at),
            },
        }
    overwrites = [
        {
            "id": str(target.id),
            "type": int(isinstance(target, User)),
            "allow": str(overwrite.allow.value),
            "deny": str(overwrite.deny.value),
        }
        for target, overwrite in place.overwrites.items()
    ]
    if isinstance(place, VoiceChannel):
        common |= {"bitrate": 64000, "user_limit": 0}
    return common | {
        "type": channel_type(place),
        "position": 0,
        "topic": place.topic or None,
        "permission_overwrites": overwrites,
    }


def guild(place: Guild, owner: User) -> Json:
    return {
        "id": str(place.id),
        "name": place.name,
        "owner_id": str(owner.id),
        "roles": [role(held) for held in place.roles.values()],
        "preferred_locale": place.locale,
        "system_channel_id": str(place.system_channel.id) if place.system_channel else None,
        "features": [],
        "emojis": [],
        "stickers": [],
    }


def guild_create(place: Guild, owner: User, bot: User) -> Json:
    threads = [t for t in place.threads.values() if not t.archived and t.shows_to(bot)]
    return guild(place, owner) | {
        "member_count": len(place.members),
        # Without the privileged intents a bot is told of no member but itself.
        "members": [member(place, bot)],
        "channels": [channel(text) for text in place.channels.values()],
        "threads": [channel(thread) for thread in threads],
    }


def emoji(own: Emoji, uploader: User) -> Json:
    return {
        "id": str(own.id),
        "name": own.name,
        "roles": [],
        "user": user(uploader),
        "require_colons": True,
        "managed": False,
        "animated": own.content_type == "image/gif",
        "available": True,
    }


def attachment(file: Attachment) -> Json:
    return {
        "id": str(file.id),
        "filename": file.filename,
        "description": file.description,
        "content_type": mimetypes.guess_type(file.filename)[0] or "application/octet-stream",
        "size": len(file.data),
        "url": file.url,
        "proxy_url": file.url,
    }


def message(sent: Message) -> Json:
    # Without the privileged content intent, a bot reads only what is addressed to it.
    readable = (
        sent.author.is_bot
        or isinstance(sent.channel, DirectChannel)
        or any(who.is_bot for who in sent.mentioned)
    )
    payload: Json = {
        "id": str(sent.id),
        "channel_id": str(sent.channel.id),
        "type": _REPLY if sent.reply_to else 0,
        "author": user(sent.author),
        "content": sent.content if readable else "",
        "timestamp": timestamp(sent.created_at),
        "edited_timestamp": timestamp(sent.edited_at) if sent.edited_at else None,
        "mentions": [user(who) for who in sent.mentioned],
        "mention_roles": [],
        "attachments": [attachment(file) for file in sent.attachments],
        "embeds": sent.embeds,
        "components": sent.rows,
        "flags": sent.flags | (HAS_THREAD if sent.thread else 0),
        "pinned": sent.pinned,
        "nonce": sent.nonce,
    }
    if place := guild_of(sent.channel):
        payload["guild_id"] = str(place.id)
    if sent.thread:
        payload["thread"] = channel(sent.thread)
    if sent.reply_to:
        reference = {"message_id": str(sent.reply_to), "channel_id": str(sent.channel.id)}
        payload["message_reference"] = reference
    if cause := sent.interaction:
        payload["webhook_id"] = payload["application_id"] = str(sent.author.id)
        metadata = {"id": str(cause.id), "type": cause.kind, "user": user(cause.user)}
        payload["interaction_metadata"] = metadata
        if cause.is_command and cause.original in (None, sent):
            payload["type"] = _COMMAND_ANSWER
    return payload
