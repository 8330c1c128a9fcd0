"""Who may make and accept a challenge, when they are told, and what time does to it."""

import json

from bot.demo.duplicate import labels_on, moves_on
from bot.features.challenges.invitations import MOST_OPEN
from bot.features.challenges.values import OPEN_FOR, TIME_TO_PLAY
from bot.values.clock import DAY, HOUR
from sandbox import Permission
from tests.e2e.test_out_of_reach import heard
from tests.features.challenges.duel import Duel
from tests.features.daily.test_daily import forge


def pings(club, member):
    return [m for m in club.channel.messages if member in m.notified]


async def test_a_named_member_is_pinged_and_only_they_may_answer(club):
    duel = await Duel.made(club, club.ann, club.bob)
    assert "Euchre" in duel.invitation.content
    assert pings(club, club.bob) == [duel.invitation]
    assert "Ann challenges you" in (await club.command(club.bob, "games")).content
    for button in ("Accept", "Decline"):
        assert "for somebody else" in (await club.click(club.cat, duel.invitation, button)).content
    await club.click(club.bob, duel.invitation, "Decline")
    assert "Bob declined" in duel.invitation.content
    (told,) = duel.dms(club.ann)
    assert "Bob declined" in told.content
    assert "is over" in (await duel.move(club.ann, duel.hand)).content
    assert "No such game" in (await club.command(club.ann, "history")).content


async def test_asking_again_within_a_day_pings_nobody(club):
    for wait, pinged in ((0, 1), (DAY - 1, 1), (DAY, 2)):
        await club.skip(wait)
        duel = await Duel.made(club, club.ann, club.bob)
        await club.click(club.bob, duel.invitation, "Decline")
        assert len(pings(club, club.bob)) == pinged


async def test_an_open_challenge_goes_to_the_first_who_accepts(club):
    duel = await Duel.made(club, club.ann)
    assert labels_on(duel.invitation) == ["Accept"]
    offer = await club.select(club.cat, await club.command(club.cat, "games"), str(duel.id))
    assert moves_on(await duel.accept(club.bob))
    assert "Somebody else has accepted" in (await club.click(club.cat, offer, "Accept")).content
    assert "Challenges" not in (await club.command(club.cat, "games")).content


async def test_nobody_challenges_themselves_a_bot_or_somebody_who_cannot_see_it(club):
    closed = club.sandbox.add_channel(club.guild, "staff")
    club.sandbox.revoke(closed, Permission.VIEW_CHANNEL, club.cat)
    for whom, channel, said in (
        (club.bob, None, "That is you"),
        (club.sandbox.bot, None, "bot"),
        (club.cat, closed, "Cat cannot see this channel"),
    ):
        assert said in (await club.command(club.bob, "challenge", channel, member=whom)).content
    await club.command(club.bob, "challenge", closed)
    assert "Challenges" not in (await club.command(club.cat, "games")).content
    assert "Bob waits for an opponent" in (await club.command(club.dan, "games")).content


async def test_challenges_keep_to_the_channels_for_play(club):
    duel = await Duel.played(club, club.ann, club.bob)
    other = club.sandbox.add_channel(club.guild, "games")
    await club.command(club.ann, "setup channel", other, purpose="Tables")
    assert "are opened in" in (await club.command(club.bob, "challenge")).content
    assert "are opened in" in (await club.click(club.ann, duel.dms(club.ann)[0], "Rematch")).content


async def test_avoid_keeps_two_apart_and_the_avoided_member_notices_nothing(club):
    await club.command(club.bob, "avoid", member=club.ann)
    assert "You avoid" in (await club.command(club.bob, "challenge", member=club.ann)).content
    duel = await Duel.made(club, club.ann, club.bob)
    assert "challenges Bob" in duel.invitation.content
    assert not pings(club, club.bob)
    assert "Challenges" not in (await club.command(club.bob, "games")).content
    assert "You avoid" in (await duel.accept(club.bob)).content
    assert "cannot accept" in (await (await Duel.made(club, club.bob)).accept(club.ann)).content


async def test_a_bar_calls_off_what_needs_the_member_and_keeps_them_out(club):
    offered, under_way = await Duel.made(club, club.bob), await Duel.made(club, club.cat, club.bob)
    hand = await under_way.accept(club.bob)
    anybodys = await Duel.made(club, club.dan)
    await club.command(club.ann, "moderate bar", member=club.bob)
    assert "called off" in offered.invitation.content
    assert "called off" in under_way.dms(club.cat)[0].content
    assert "is over" in (await under_way.move(club.bob, hand)).content
    assert "barred" in (await anybodys.accept(club.bob)).content
    assert "barred" in (await club.command(club.bob, "challenge")).content


async def test_the_open_challenges_of_a_member_are_limited(club):
    for number in range(MOST_OPEN):
        guest = club.sandbox.add_member(f"Guest {number}", club.guild)
        duel = await Duel.made(club, club.ann, guest)
    said = f"{MOST_OPEN} challenges open"
    assert said in (await club.command(club.ann, "challenge")).content
    bobs = await Duel.made(club, club.bob, club.ann)
    assert said in (await bobs.accept(club.ann)).content
    assert "and 6 more" in (await club.command(club.ann, "games")).content
    await club.click(guest, duel.invitation, "Decline")
    assert moves_on(await bobs.accept(club.ann))


async def test_sleepers_hear_of_a_challenge_and_its_result_when_they_wake(club):
    await club.command(club.bob, "settings", zone="Pacific/Auckland")
    await club.command(club.ann, "settings", zone="Europe/Moscow")
    duel = await Duel.made(club, club.ann, club.bob)
    await duel.play(club.ann, duel.hand)
    await club.skip(6 * HOUR)
    assert duel.invitation.buttons
    assert not pings(club, club.bob)
    await club.restart()
    await club.skip(3 * HOUR)
    assert pings(club, club.bob) == duel.posts == [duel.invitation]
    await duel.play(club.bob, await duel.accept(club.bob))
    assert duel.result
    assert not duel.dms(club.ann)
    await club.skip(8 * HOUR)
    assert [m.content for m in duel.dms(club.ann)] == [duel.result.content]


async def test_a_challenge_lapses_when_it_says_and_its_maker_is_told(club):
    duel = await Duel.made(club, club.ann)
    assert f"<t:{int(club.clock.now() + OPEN_FOR)}:R>" in duel.invitation.content
    await duel.play(club.ann, duel.hand)
    await club.skip(OPEN_FOR - 1)
    assert duel.invitation.buttons
    await club.skip(1)
    assert not duel.invitation.buttons
    (told,) = duel.dms(club.ann)
    assert "not accepted in time" in told.content
    assert labels_on(told) == ["New challenge", "Review my play"]


async def test_running_out_of_time_is_a_loss_after_a_reminder(club):
    duel = await Duel.made(club, club.ann, club.bob)
    await duel.play(club.ann, duel.hand)
    await duel.move(club.bob, await duel.accept(club.bob))
    await club.skip(TIME_TO_PLAY - DAY)
    (reminder,) = duel.dms(club.bob)
    assert f"Time runs out <t:{int(club.clock.now() + DAY)}:R>" in reminder.content
    assert not duel.dms(club.ann)
    await duel.move(club.bob, await club.click(club.bob, reminder, "My deals"))
    await club.skip(DAY)
    assert "Ann beat Bob" in duel.result.content
    assert "Bob ran out of time." in duel.result.content
    assert duel.dms(club.ann)[-1].content == duel.dms(club.bob)[-1].content == duel.result.content


async def test_two_who_do_not_finish_both_lose(club):
    duel = await Duel.made(club, club.ann, club.bob)
    await duel.accept(club.bob)
    await club.skip(TIME_TO_PLAY)
    assert "Ann and Bob both lost" in duel.result.content
    assert duel.result.content.count("(−") == 2


async def test_the_clock_stands_still_on_holiday_and_while_the_bot_is_down(club):
    duel = await Duel.made(club, club.ann, club.bob)
    await duel.play(club.ann, duel.hand)
    await duel.accept(club.bob)
    await club.command(club.bob, "holiday", days=4)
    await club.skip(4 * DAY)
    await club.restart(down_for=5 * DAY)
    await club.skip(TIME_TO_PLAY - HOUR)
    assert not duel.result
    await club.skip(2 * HOUR)
    assert "Bob ran out of time." in duel.result.content


async def test_with_closed_dms_a_notice_is_a_mention(club):
    club.ann.dms_open = False
    duel = await Duel.played(club, club.ann, club.bob)
    (told,) = pings(club, club.ann)
    assert (await club.click(club.ann, told, "Show me")).content == duel.result.content


async def test_a_challenges_buttons_do_nothing_in_another_server(club):
    duel = await Duel.made(club, club.ann)
    guild = club.sandbox.add_guild("Another club")
    channel, zoe = club.sandbox.add_channel(guild, "cards"), club.sandbox.add_member("Zoe", guild)
    await club.command(zoe, "challenge", channel)
    theirs = channel.messages[-1]
    answer = await club.click(zoe, theirs, forge(theirs, f"1:challenge-accept:{duel.id}"))
    assert "does not exist" in answer.content


async def test_a_member_who_is_forgotten_has_given_up_and_leaves_no_trace(club):
    done = await Duel.played(club, club.cat, club.bob)
    under_way, offered = await Duel.made(club, club.ann, club.bob), await Duel.made(club, club.bob)
    await under_way.play(club.ann, under_way.hand)
    await under_way.accept(club.bob)
    privacy = await club.command(club.bob, "privacy")
    (file,) = (await club.click(club.bob, privacy, "Download my data")).attachments
    exported = json.loads(file.data)["challenges"]
    assert [len(each["deals"]) for each in exported] == [3, 0, 0]

    await club.click(club.bob, await club.click(club.bob, privacy, "Forget me"), "Yes, forget me")
    assert "Ann beat A former member" in under_way.result.content
    assert "called off" in offered.invitation.content
    assert "no longer here" in (await club.click(club.cat, done.result, "Rematch")).content
    assert "Bob" not in (await club.click(club.cat, done.result, "Replay")).content
    for table in ("challenges", "challenge_members", "challenge_plays", "entries", "jobs"):
        rows = str([tuple(row) for row in await club.database.fetch(f"SELECT * FROM {table}")])
        assert str(club.bob.id) not in rows
        assert "Bob" not in rows


async def test_a_new_challenge_is_made_from_the_dm_about_one_that_lapsed(club):
    old = await Duel.made(club, club.ann)
    await club.skip(OPEN_FOR)
    games = await club.click(club.ann, old.dms(club.ann)[0], "New challenge")

    new = Duel(club, await club.click(club.ann, games, "Squint"))

    assert "Squint" in new.invitation.content
    assert moves_on(await new.accept(club.bob))


async def test_no_rematch_is_made_where_it_could_not_be_posted(club):
    duel = await Duel.played(club, club.ann, club.bob)
    club.sandbox.revoke(club.channel, Permission.SEND_MESSAGES)
    await heard(club)
    answer = await club.click(club.ann, duel.dms(club.ann)[0], "Rematch")
    assert "no longer post" in answer.content


async def test_no_rematch_is_made_with_somebody_who_has_left_the_server(club):
    duel = await Duel.played(club, club.ann, club.bob)
    club.sandbox.leave(club.guild, club.bob)
    assert "no longer here" in (await club.click(club.ann, duel.result, "Rematch")).content


async def test_an_invitation_outlasts_a_holiday_that_its_guest_begins_later(club):
    duel = await Duel.made(club, club.ann, club.bob)
    lapses_at = club.clock.now() + OPEN_FOR + 10 * DAY
    await club.skip(DAY)
    await club.command(club.bob, "holiday", days=10)
    await club.skip(OPEN_FOR)
    assert f"<t:{int(lapses_at)}:R>" in duel.invitation.content
    assert len(pings(club, club.bob)) == 1
    await club.skip(lapses_at - club.clock.now())
    assert "not accepted in time" in duel.invitation.content


async def test_a_like_challenge_is_offered_before_a_second_is_made(club):
    duel = await Duel.made(club, club.ann)
    assert moves_on(await club.command(club.bob, "challenge", game="minimisere"))
    offer = await club.command(club.cat, "challenge")
    own = Duel(club, await club.click(club.cat, offer, "Open my own"))
    assert own.id != duel.id
    await club.click(club.bob, await club.command(club.bob, "challenge"), "Accept")
    assert "Ann against Bob" in duel.invitation.content


async def test_avoiding_the_guest_takes_no_challenge_back(club):
    duel = await Duel.made(club, club.ann, club.bob)
    await duel.play(club.ann, duel.hand)
    await club.command(club.ann, "avoid", member=club.bob)
    assert moves_on(await duel.accept(club.bob))


async def test_a_member_who_has_left_the_server_is_told_nothing(club):
    duel = await Duel.made(club, club.ann, club.bob)
    await duel.accept(club.bob)
    club.sandbox.leave(club.guild, club.bob)
    await club.skip(TIME_TO_PLAY)
    assert duel.dms(club.ann)
    assert not duel.dms(club.bob)
    assert "Deal 1" not in duel.result.content


async def test_there_is_no_rematch_in_a_server_that_the_bot_has_left(club):
    duel = await Duel.played(club, club.ann, club.bob)
    club.sandbox.leave(club.guild, club.sandbox.bot)
    await club.settle()
    assert "have left" in (await club.click(club.ann, duel.dms(club.ann)[0], "Rematch")).content
