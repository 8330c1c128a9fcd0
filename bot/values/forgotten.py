"""What stands in the place of a member who asked to be forgotten."""

import hashlib

GONE_FROM_BACKUPS_DAYS = 30
"""What is erased is in none of the daily backups after so long."""
NOBODY = 0
"""Their id in the audit log."""
NAME = "👤"
"""Their name at the tables where they sat, which reads the same in every language."""


def fingerprint(guild_id: int, user_id: int) -> int:
    """Return a negative number by which one server knows a member again if they come back.

    It keeps a bar in force, and others' wish to avoid them, and keeps them from a table at which
    they have seen a hand, all without their id.
    """
    digest = hashlib.blake2s(f"{guild_id}:{user_id}".encode(), digest_size=7).digest()
    return -1 - int.from_bytes(digest)
