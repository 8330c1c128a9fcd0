"""An index of the members whose ids are inside stored text: tables, news and audit entries."""

import re

from bot.store.database import Transaction

_ID = re.compile(r"[0-9]{17,}")
# Places, fractions, and the negative numbers that stand for forgotten members.
_NOT_A_MEMBER = re.compile(r'"(?:guild|channel|thread|parent)_id":[0-9]+|[-.][0-9]+')


def add_table(tx: Transaction, table_id: int, json: str, *, indexed: str = "") -> None:
    """Index the members in a table's JSON, apart from those in JSON that is `indexed` already."""
    if all(id in indexed for id in _ID.findall(json)):
        return
    new, old = (_ids_in(_NOT_A_MEMBER.sub("", text)) for text in (json, indexed))
    sql = "INSERT INTO table_mentions (table_id, user_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
    tx.write_many(sql, ((table_id, user_id) for user_id in new - old))


def add_audit_entry(tx: Transaction, number: int, detail: str) -> None:
    sql = "INSERT INTO audit_mentions (number, user_id) VALUES (?, ?)"
    tx.write_many(sql, ((number, user_id) for user_id in _ids_in(detail)))


async def add_existing(tx: Transaction) -> None:
    """Index every stored row. They are searched as text, so damaged ones are covered too."""
    for table_id, news in await tx.fetch("SELECT table_id, news FROM outbox"):
        add_table(tx, table_id, news)
    for sql, add in (
        ("SELECT id, state FROM tables WHERE id > ? ORDER BY id", add_table),
        ("SELECT number, detail FROM audit WHERE number > ? ORDER BY number", add_audit_entry),
    ):
        key = 0
        while rows := await tx.fetch(f"{sql} LIMIT 500", key):
            for key, text in rows:
                add(tx, key, text)


def _ids_in(text: str) -> set[int]:
    """Return the numbers that could be Discord ids, and fit a BIGINT."""
    return {int(id) for id in _ID.findall(text) if len(id) < 20 and int(id) < 2**63}
