"""What the features do at each of the core's hooks."""

from bot.features.daily import privacy as daily
from bot.features.daily import sql as daily_sql
from bot.features.leagues import privacy as leagues
from bot.features.one_more import sql as one_more
from bot.features.standings import results
from bot.tables.hooks import Hooks

HOOKS = Hooks(
    table_ended=[results.record],
    rating_changes=results.rating_changes,
    member_exported=[daily.export, leagues.export, one_more.export],
    # Leagues are locked before days.
    member_forgotten=[leagues.forget, daily.forget, one_more.forget],
    member_renamed=[leagues.rename, daily_sql.rename, results.rename],
)
