"""The routes of Discord's HTTP API that the sandbox serves, named as in Discord's OpenAPI file."""

from collections.abc import Callable

from sandbox.journal import Request
from sandbox.routes import application, channels, emoji, events, guilds, messages, tokens
from sandbox.world import World

Handler = Callable[[World, Request], object]

_CHANNEL = "/channels/{channel_id}"
_MESSAGE = _CHANNEL + "/messages/{message_id}"
_EMOJIS = "/applications/{application_id}/emojis"
_EVENTS = "/guilds/{guild_id}/scheduled-events"
_MEMBER = "/guilds/{guild_id}/members/{user_id}"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"

ROUTES: dict[str, Handler] = {
    "GET /users/@me": application.get_self,
    "GET /oauth2/applications/@me": application.get_application,
    "GET /gateway/bot": application.get_gateway,
    "GET /applications/{application_id}/commands": application.get_commands,
    "PUT /applications/{application_id}/commands": application.put_commands,
    f"GET {_EMOJIS}": emoji.get_all,
    f"POST {_EMOJIS}": emoji.create,
    f"GET {_EMOJIS}/{{emoji_id}}": emoji.get,
    f"PATCH {_EMOJIS}/{{emoji_id}}": emoji.rename,
    f"DELETE {_EMOJIS}/{{emoji_id}}": emoji.delete,
    "GET /users/{user_id}": guilds.get_user,
    "GET /users/@me/guilds": guilds.get_guilds,
    "GET /guilds/{guild_id}": guilds.get_guild,
    "GET /guilds/{guild_id}/channels": guilds.get_channels,
    "GET /guilds/{guild_id}/roles": guilds.get_roles,
    f"GET {_MEMBER}": guilds.get_member,
    f"PUT {_MEMBER}/roles/{{role_id}}": guilds.set_role,
    f"DELETE {_MEMBER}/roles/{{role_id}}": guilds.set_role,
    f"GET {_EVENTS}": events.get_all,
    f"POST {_EVENTS}": events.create,
    f"PATCH {_EVENTS}/{{guild_scheduled_event_id}}": events.edit,
    f"DELETE {_EVENTS}/{{guild_scheduled_event_id}}": events.delete,
    "POST /users/@me/channels": channels.open_dm,
    f"GET {_CHANNEL}": channels.get_channel,
    f"PATCH {_CHANNEL}": channels.edit_thread,
    f"DELETE {_CHANNEL}": channels.delete_thread,
    f"POST {_CHANNEL}/threads": channels.start_thread,
    f"POST {_MESSAGE}/threads": channels.start_thread,
    f"PUT {_CHANNEL}/thread-members/@me": channels.set_thread_member,
    f"DELETE {_CHANNEL}/thread-members/@me": channels.set_thread_member,
    f"GET {_CHANNEL}/thread-members/{{user_id}}": channels.get_thread_member,
    f"PUT {_CHANNEL}/thread-members/{{user_id}}": channels.set_thread_member,
    f"DELETE {_CHANNEL}/thread-members/{{user_id}}": channels.set_thread_member,
    f"GET {_CHANNEL}/messages": messages.get_history,
    f"POST {_CHANNEL}/messages": messages.send,
    f"GET {_MESSAGE}": messages.get,
    f"PATCH {_MESSAGE}": messages.edit,
    f"DELETE {_MESSAGE}": messages.delete,
    f"PUT {_CHANNEL}/messages/pins/{{message_id}}": messages.set_pin,
    f"DELETE {_CHANNEL}/messages/pins/{{message_id}}": messages.set_pin,
    "POST /interactions/{interaction_id}/{interaction_token}/callback": tokens.answer,
    f"POST {_WEBHOOK}": tokens.follow_up,
    f"GET {_WEBHOOK}/messages/@original": tokens.get,
    f"PATCH {_WEBHOOK}/messages/@original": tokens.edit,
    f"DELETE {_WEBHOOK}/messages/@original": tokens.delete,
    f"GET {_WEBHOOK}/messages/{{message_id}}": tokens.get,
    f"PATCH {_WEBHOOK}/messages/{{message_id}}": tokens.edit,
    f"DELETE {_WEBHOOK}/messages/{{message_id}}": tokens.delete,
}
