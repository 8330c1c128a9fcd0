"""What the features do at each of the core's hooks, and how each type of their news is worded."""

from bot.delivery.server_outbox import Announcer
from bot.features.challenges import posting as challenge_news
from bot.features.challenges import privacy as challenges
from bot.features.challenges import sql as challenge_sql
from bot.features.challenges.endings import note_bar
from bot.features.challenges.values import ChallengeDecided, PlayerUnreached
from bot.features.daily import posting as daily_news
from bot.features.daily import privacy as daily
from bot.features.daily import sql as daily_sql
from bot.features.daily.values import DayOpened, DayScored
from bot.features.leagues import posting as league_news
from bot.features.leagues import privacy as leagues
from bot.features.leagues import sql as league_sql
from bot.features.leagues.exports import rounds_by_table
from bot.features.leagues.positions import why_no_substitute
from bot.features.leagues.values import LeagueNews, SeriesEnded
from bot.features.moderation import corrections
from bot.features.moderation import posting as reports
from bot.features.moderation.values import CorrectionUntold, Reported, ReportHeldUp
from bot.features.one_more import sql as one_more
from bot.features.standings import results
from bot.features.standings.posting import announce_bulletin, announce_failure
from bot.features.standings.sql import pars
from bot.features.standings.values.bulletins import SeasonEnded, SeasonEnding, TaskFailed, WeekEnded
from bot.features.welcome import greeting
from bot.tables.hooks import Hooks

HOOKS = Hooks(
    table_ended=[results.record],
    rating_changes=results.rating_changes,
    pars=pars.of_table,
    counts_for_less=results.counts_for_less,
    why_no_substitute=why_no_substitute,
    member_servers=[
        challenge_sql.servers_of,
        daily_sql.servers_of,
        league_sql.servers_of,
        one_more.servers_of,
    ],
    league_rounds=rounds_by_table,
    member_exported=[challenges.export, daily.export, leagues.export, one_more.export],
    # Leagues are locked before days.
    member_forgotten=[leagues.forget, daily.forget, challenges.forget, one_more.forget],
    member_renamed=[leagues.rename, daily_sql.rename, challenge_sql.rename, results.rename],
    member_barred=[note_bar],
)

ANNOUNCERS: dict[type, Announcer] = {
    ChallengeDecided: challenge_news.announce,
    PlayerUnreached: challenge_news.announce,
    DayOpened: daily_news.announce,
    DayScored: daily_news.announce,
    greeting.Joined: greeting.announce,
    LeagueNews: league_news.announce,
    Reported: reports.announce,
    ReportHeldUp: reports.announce_hold_up,
    CorrectionUntold: corrections.announce,
    SeasonEnded: announce_bulletin,
    SeasonEnding: announce_bulletin,
    WeekEnded: announce_bulletin,
    SeriesEnded: league_news.announce_end,
    TaskFailed: announce_failure,
}
