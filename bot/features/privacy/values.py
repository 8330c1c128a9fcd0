"""How long a server's data is kept, and the job that deletes it."""

from bot.values.clock import DAY

PURGE = "purge"
KEPT_AFTER_REMOVAL = 30 * DAY
