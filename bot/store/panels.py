"""Which message on Discord shows each panel."""

from typing import NamedTuple

from bot.store.database import Source, Transaction


class PanelKey(NamedTuple):
    kind: str
    subject: int
    part: int = 0


class PanelLocation(NamedTuple):
    """Where a panel stands, if anywhere, and how many messages it has had."""

    channel_id: int | None = None
    message_id: int | None = None
    sent: int = 0


async def location(source: Source, key: PanelKey) -> PanelLocation:
    row = await source.row(
        """SELECT channel_id, message_id, sent FROM panels
           WHERE kind = ? AND subject = ? AND part = ?""",
        *key,
    )
    return PanelLocation(*row or ())


def place(tx: Transaction, key: PanelKey, channel_id: int | None, message_id: int | None) -> None:
    """Count a message, and note it as the panel; or that the panel now stands nowhere."""
    tx.write(
        """INSERT INTO panels (kind, subject, part, channel_id, message_id, sent)
           VALUES (?, ?, ?, ?, ?, 1)
           ON CONFLICT (kind, subject, part) DO UPDATE SET channel_id = excluded.channel_id,
               message_id = excluded.message_id, sent = panels.sent + 1""",
        *key,
        channel_id,
        message_id,
    )


def clear(tx: Transaction, key: PanelKey) -> None:
    tx.write(
        """UPDATE panels SET channel_id = NULL, message_id = NULL
           WHERE kind = ? AND subject = ? AND part = ?""",
        *key,
    )


def clear_all(tx: Transaction) -> None:
    tx.write("UPDATE panels SET channel_id = NULL, message_id = NULL")
