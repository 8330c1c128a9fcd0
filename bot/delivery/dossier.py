"""All that is kept about a member, as a file for them."""

import json
from dataclasses import asdict
from datetime import UTC, datetime

import msgspec

from bot.club import privacy as club
from bot.present.post import Attachment
from bot.standings.exports import rows_of_member
from bot.store import audit, conduct, members, results, servers, traces
from bot.store.database import Source
from bot.values.moderation import Act, Deed

_OTHERS_SECRETS = (Act.AVOIDED, Act.STOPPED_AVOIDING)
_LARGEST_EXACT = 2**53


async def dossier(source: Source, user_id: int) -> Attachment:
    member, contact = await members.get(source, user_id), await members.contact(source, user_id)
    played = []
    for guild_id in await results.servers_of(source, user_id):
        server = await servers.get(source, guild_id)
        rows = [row._asdict() for row in await rows_of_member(source, server, user_id)]
        played.append({"guild_id": guild_id, "server": server.name, "games": rows})
    data = {
        "user_id": user_id,
        "language": member.language,
        "settings": member.preferences,
        **contact._asdict(),
        "hidden_from_boards": await conduct.is_hidden(source, user_id),
        **await traces.rows_of(source, user_id),
        "results": played,
        **await club.data_of(source, user_id),
        "audit_log": [
            _entry(deed, user_id)
            for deed in await audit.concerning(source, user_id)
            if deed.actor_id == user_id or deed.act not in _OTHERS_SECRETS
        ],
    }
    text = json.dumps(_ids_as_text(msgspec.to_builtins(data)), ensure_ascii=False, indent=1)
    return Attachment("leftbower-data.json", text.encode(errors="replace"))


def _entry(deed: Deed, user_id: int) -> dict[str, object]:
    """Which moderator it was is that moderator's data."""
    entry = asdict(deed) | {"done_at": datetime.fromtimestamp(int(deed.done_at), UTC)}
    return entry if deed.actor_id == user_id else entry | {"actor_id": None}


def _ids_as_text(value: object) -> object:
    """Most readers of JSON would round a number as long as one of Discord's ids."""
    match value:
        case dict():
            return {key: _ids_as_text(inner) for key, inner in value.items()}
        case list() | tuple():
            return list(map(_ids_as_text, value))
        case int() if abs(value) > _LARGEST_EXACT:
            return str(value)
    return value
