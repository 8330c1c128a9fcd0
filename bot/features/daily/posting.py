"""What the daily deal announces: a new day, and the results of the last."""

from bot.delivery.server_outbox import Announcement, Context
from bot.features.daily import boards, days, messages, sql
from bot.features.daily.values import DayOpened, DayScored
from bot.values.clock import DAY

_RESULTS_ARE_NEWS_FOR = 7 * DAY


async def announce(context: Context, news: DayOpened | DayScored) -> Announcement | None:
    source, server, _, now = context
    setup, post = await sql.setup(source, server.id), None
    today = await days.open_day(source, server.id, now)
    if isinstance(news, DayScored):
        board = await boards.day_board(source, news.day_id)
        is_latest = today is None or today.number <= board.day.number + 1
        if is_latest or now < board.day.closes_at + _RESULTS_ARE_NEWS_FOR:
            post = messages.results_post(board, today if is_latest else None)
    elif today and today.id == news.day_id:
        post = messages.opening_post(today)
    return Announcement([setup.channel_id], [post]) if post and setup.is_on else None
