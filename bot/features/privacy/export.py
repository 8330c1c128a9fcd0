"""All that is kept about a member, as a file for them."""

import json
from dataclasses import asdict
from datetime import UTC, datetime

import msgspec

from bot.features.moderation.sql import audit, oversight
from bot.features.moderation.values import AuditAction, AuditEntry
from bot.features.privacy.sql import member_data
from bot.features.standings.exports import rows_of_member
from bot.features.standings.sql import results
from bot.present.post import Attachment
from bot.store import members, restrictions, servers
from bot.store.database import Source
from bot.tables.service import Tables
from bot.values.league_round import LeagueRound
from engine.games import GAMES

_OTHERS_SECRETS = (AuditAction.AVOIDED, AuditAction.STOPPED_AVOIDING)
_LARGEST_EXACT = 2**53


async def member_export(tables: Tables, user_id: int) -> Attachment:
    source = tables.database
    member, contact = await members.get(source, user_id), await members.contact(source, user_id)
    played = []
    for guild_id in await results.servers_of(source, user_id):
        server = await servers.get(source, guild_id)
        rounds = await tables.hooks.league_rounds(source, guild_id)
        rows = [
            row._asdict() | rounds.get(row.table, LeagueRound())._asdict()
            for row in await rows_of_member(source, server, user_id)
        ]
        played.append({"guild_id": guild_id, "server": server.name, "games": rows})
    data = {
        "user_id": user_id,
        "language": member.language,
        "settings": member.preferences,
        **contact._asdict(),
        "hidden_from_boards": await restrictions.is_hidden(source, user_id),
        **await member_data.rows_of(source, user_id),
        "last_rules": {
            key: dict(rules)
            for key, game in GAMES.items()
            if (rules := await members.last_rules(source, user_id, game))
        },
        "results": played,
        "phrases": await _phrases(source, user_id),
        **{
            k: v
            for hook in tables.hooks.member_exported
            for k, v in (await hook(source, user_id)).items()
        },
        "audit_log": [
            _entry(entry, user_id)
            for entry in await audit.concerning(source, user_id)
            if entry.actor_id == user_id or entry.act not in _OTHERS_SECRETS
        ],
    }
    text = json.dumps(_ids_as_text(msgspec.to_builtins(data)), ensure_ascii=False, indent=1)
    return Attachment("leftbower-data.json", text.encode(errors="replace"))


async def _phrases(source: Source, user_id: int) -> list[dict[str, object]]:
    tables = map(oversight.readable, await member_data.tables_with_remarks(source, user_id))
    return [
        {"table_id": table.id, "phrase": remark.phrase, "said_at": _moment(remark.said_at)}
        for table in tables
        if table and (player := table.player(user_id))
        for remark in player.remarks
    ]


def _moment(time: float) -> datetime:
    return datetime.fromtimestamp(int(time), UTC)


def _entry(entry: AuditEntry, user_id: int) -> dict[str, object]:
    """Which moderator it was is that moderator's data."""
    fields = asdict(entry) | {"done_at": _moment(entry.done_at)}
    return fields if entry.actor_id == user_id else fields | {"actor_id": None}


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
