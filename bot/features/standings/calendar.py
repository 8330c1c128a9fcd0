"""When monthly and quarterly seasons end."""

from datetime import date

from bot.values.clock import DAY
from bot.values.dates import day_of, midnight
from bot.values.server import SeasonKind, ServerSettings

SHORTEST_SEASON = 7 * DAY

_MONTHS = {SeasonKind.MONTHLY: 1, SeasonKind.QUARTERLY: 3}


def regular_end(settings: ServerSettings, now: float) -> float | None:
    """Return the end of a season that starts now. Under a week left joins the next period."""
    months = _MONTHS.get(settings.season_kind)
    if months is None:
        return None
    day = day_of(now + SHORTEST_SEASON, settings.zone)
    year, month = divmod((day.year * 12 + day.month - 1) // months * months + months, 12)
    return midnight(date(year, month + 1, 1), settings.zone)
