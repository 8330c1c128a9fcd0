"""What the standings post unasked: podium, champion's role, pinned board, digest and warning."""

from bot.present.unmarked import unmarked
from bot.values.clock import DAY, HOUR, MINUTE
from sandbox import Permission
from tests.e2e.played import play, set_up

EASY = {"minimum_games": 1, "minimum_opponents": 1}


def said(channel, words):
    return [unmarked(m.content) for m in channel.messages if words in m.content]


def holders(club, role):
    return [member.name for member in club.members if role in club.guild.members[member]]


async def test_a_season_that_ends_while_the_bot_is_down_is_announced_once(club):
    await set_up(club, **EASY)
    await play(club, *club.four)

    await club.restart(down_for=40 * DAY)
    await club.restart()
    await club.skip(70 * DAY)

    (podium,) = said(club.channel, "A new season has begun")
    assert "Season 1 is over\n\nEuchre\n🥇 Ann" in podium
    board = await club.click(club.bob, club.channel.messages[-1], "Final standings")
    assert "1. 🥇Ann" in unmarked(board.content)


async def test_a_podium_whose_answer_was_lost_is_not_posted_twice(club):
    await play(club, *club.four)
    club.sandbox.fail("POST /channels/{channel_id}/messages", status=503, after=True)

    await club.skip(31 * DAY)
    await club.skip(MINUTE)

    (podium,) = said(club.channel, "Season 1 is over")
    assert "Nobody qualified" in podium
    assert "full rated games" in podium


async def test_the_champions_role_moves_on(club):
    role = club.sandbox.add_role(club.guild, "Champion")
    club.sandbox.grant(club.guild, Permission.MANAGE_ROLES)
    await set_up(club, champion_role_id=role.id, **EASY)
    await play(club, *club.four)
    await club.skip(31 * DAY)
    assert holders(club, role) == ["Ann", "Cat"]

    club.sandbox.leave(club.guild, club.cat)
    club.members.remove(club.cat)
    await play(club, club.eve, club.bob, club.fay, club.dan)
    await club.skip(31 * DAY)

    assert holders(club, role) == ["Eve", "Fay"]
    assert not said(club.channel, "could not")


async def test_missing_permissions_are_named_once_and_not_tried_again(club):
    role = club.sandbox.add_role(club.guild, "Champion")
    news = club.sandbox.add_channel(club.guild, "news")
    club.sandbox.revoke(news, Permission.SEND_MESSAGES)
    await play(club, *club.four)
    await set_up(
        club,
        champion_role_id=role.id,
        announcement_channel_id=news.id,
        board_channel_id=club.channel.id,
        **EASY,
    )
    await club.skip(31 * DAY)
    refused = len(club.sandbox.journal.errors)
    await club.skip(20 * DAY)

    assert len(club.sandbox.journal.errors) == refused
    await set_up(club)
    for words in ("Season 1 is over", "Send Messages", "Manage Roles", "Pin Messages"):
        assert len(said(club.channel, words)) == 1

    club.sandbox.grant(club.guild, Permission.MANAGE_ROLES)
    await set_up(club)
    assert holders(club, role) == ["Ann", "Cat"]


async def test_the_pinned_board_keeps_itself_current_and_is_always_one_message(club):
    hall = club.sandbox.add_channel(club.guild, "hall")
    club.sandbox.grant(hall, Permission.PIN_MESSAGES)
    await set_up(club, board_channel_id=hall.id)

    for games in range(1, 7):
        if games == 2:
            club.sandbox.old_edit_cap = 0
        if games == 4:
            club.sandbox.delete_message(hall.messages[0])
        await play(club, *club.four)
        await club.skip(MINUTE)
        (board,) = hall.messages
        assert board.pinned
        assert f"won {games} of {games}" in board.content
    assert "📍 Bob" in (await club.click(club.bob, board, "My place, and other boards")).content

    await set_up(club, board_channel_id=None)
    assert hall.messages == []


async def test_a_digest_comes_on_monday_morning_unless_nobody_played(club):
    await set_up(club, has_digest=True, zone="Asia/Tokyo")
    await play(club, *club.four)
    await play(club, *club.four, game="anarchy")

    # It is 23:00 on a Monday in Tokyo.
    await club.skip(6 * DAY + 9 * HOUR)
    assert not said(club.channel, "Last week")
    await club.skip(HOUR)
    (digest,) = said(club.channel, "Last week")
    await club.skip(14 * DAY)

    assert said(club.channel, "Last week") == [digest]
    assert "2 games were played" in digest
    assert "Biggest climbers\nAnn · +" in digest


async def test_members_are_warned_once_three_days_before_the_season_ends(club):
    await set_up(club, has_season_warning=True)
    await play(club, *club.four)

    await club.skip(27 * DAY)
    assert not said(club.channel, "Games count")
    await club.skip(DAY)
    await set_up(club, has_digest=False)
    await club.restart(down_for=HOUR)

    (warning,) = said(club.channel, "Games count")
    assert "1. Ann" in warning
