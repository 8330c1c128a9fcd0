"""One policy for all of a server's news when a channel fails."""

from bot.values.clock import DAY, MINUTE
from sandbox import Permission
from tests.e2e.played import play, set_up

POST = "POST /channels/{channel_id}/messages"


def podiums(channel):
    return [message for message in channel.messages if "Season 1 is over" in message.content]


def to(channel):
    return lambda request: request.route == POST and request.id("channel") == channel.id


async def test_news_waits_for_a_channel_and_comes_with_the_next_change_of_setup(club):
    await play(club, *club.four)
    club.sandbox.revoke(club.channel, Permission.SEND_MESSAGES)
    await club.skip(31 * DAY)
    assert podiums(club.channel) == []

    news = club.sandbox.add_channel(club.guild, "news")
    await set_up(club, announcement_channel_id=news.id)
    await club.settle()

    assert len(podiums(news)) == 1


async def test_news_that_has_waited_too_long_is_dropped(club):
    await play(club, *club.four)
    club.sandbox.revoke(club.channel, Permission.SEND_MESSAGES)
    await club.skip(31 * DAY)
    await club.skip(15 * DAY)

    news = club.sandbox.add_channel(club.guild, "news")
    await set_up(club, announcement_channel_id=news.id)
    await club.settle()

    assert podiums(news) == []


async def test_news_that_one_channel_blocks_goes_to_the_next(club, caplog):
    news = club.sandbox.add_channel(club.guild, "news")
    await set_up(club, announcement_channel_id=news.id)
    await play(club, *club.four)
    club.sandbox.fail(to(news), 200000, status=400, times=100)

    await club.skip(31 * DAY)

    assert (len(podiums(news)), len(podiums(club.channel))) == (0, 1)
    assert "refused news" in caplog.text
    caplog.clear()


async def test_a_channel_with_a_passing_fault_holds_up_only_its_own_news(club):
    news, reports = (club.sandbox.add_channel(club.guild, name) for name in ("news", "reports"))
    await set_up(club, announcement_channel_id=news.id, report_channel_id=reports.id)
    await play(club, *club.four)
    club.sandbox.fail(to(news), status=503, times=2)
    await club.skip(31 * DAY)

    await club.command(club.bob, "report", reason="stalls", table=1)

    assert len(reports.messages) == 1
    assert podiums(news) == podiums(club.channel) == []
    await club.skip(MINUTE)
    assert len(podiums(news)) == 1
