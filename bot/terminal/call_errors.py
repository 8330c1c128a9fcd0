"""Why a call to Discord failed, and what to do. The error's own text may hold a name."""

import aiohttp
import discord

from bot.terminal.responses import Response

CALL_FAILED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_DMS_CLOSED = (
    "the owner takes no DMs from the bot; as the owner, join a server that it is in, allow "
    "direct messages in that server's privacy settings, and unblock the bot"
)
_AUTOMOD = "the server's AutoMod blocked it; exempt the bot's role"
_BY_CODE = {
    10003: "there is no such channel; give a channel's link, not a server's or a message's id",
    10008: "the test message was deleted meanwhile; exempt the bot from whatever deletes messages",
    20009: "Discord took the picture for explicit; lower the server's media filter",
    20026: "Discord has flagged the bot as spam, and it can open no DM; appeal to Discord",
    30003: "the channel has all the pins that it can hold; unpin one",
    30008: "the application can hold no more emoji; delete one in the Developer Portal",
    40003: "the bot has opened DMs too fast; try again in a few minutes",
    50001: "the bot has no access; invite it with the link that plain `doctor` prints, and give it "
    "{permission} in this channel",
    50007: _DMS_CLOSED,
    50009: "the server's verification level shuts the bot out; give the bot a role",
    50013: "a permission is missing; give the bot {permission} in this channel",
    50083: "the thread is closed; reopen it, or give its channel",
    50278: _DMS_CLOSED,
    160005: "the thread is locked; unlock it, or give its channel",
    160006: "the server has all the active threads that it can hold; close some",
    200000: _AUTOMOD,
    200001: _AUTOMOD,
    400001: "Discord has limited uploads in this server; ask Discord's support",
}
_ABOUT_PERMISSIONS = {50001, 50013}


def explained(error: Exception, last: Response | None, permission: str) -> str:
    """`last` tells why discord.py was still waiting, if the call ran out of time."""
    if isinstance(error, discord.RateLimited):
        return _rate_limited(f"{error.retry_after:.0f}")
    status = last.status if last else None
    if isinstance(error, discord.HTTPException):
        status = error.status
        if error.code in _BY_CODE and (permission or error.code not in _ABOUT_PERMISSIONS):
            return f"{_BY_CODE[error.code].format(permission=permission)} (error {error.code})"
        if status < 500 and status != 429:
            return f"Discord refused it (status {status}, error {error.code}); please report this"
    if status == 429:
        return _rate_limited(last.wait if last else None)
    if status and status >= 500:
        return f"Discord is in trouble (status {status}); try again later"
    return f"no answer came in time ({type(error).__name__}); check the network, and try again"


def _rate_limited(seconds: str | None) -> str:
    return f"a rate limit is used up; try again {f'in {seconds} s' if seconds else 'later'}"
