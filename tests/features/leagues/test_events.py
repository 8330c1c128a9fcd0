"""Club nights among a server's scheduled events."""

from dataclasses import replace

import pytest

from bot.values.clock import DAY, HOUR, MINUTE
from sandbox import EventStatus, Permission
from tests import openapi
from tests.e2e.club import NOON
from tests.features.leagues.test_leagues import UNHURRIED, call_time, create, manage, posts

CREATE = "POST /guilds/{guild_id}/scheduled-events"


@pytest.fixture(autouse=True)
async def permitted(club):
    if openapi.available():
        check = openapi.validator()
        club.sandbox.before_request.append(
            lambda call: check(call) if is_about_events(call) else None
        )
    club.sandbox.grant(club.guild, Permission.CREATE_EVENTS)
    await heard(club)


def is_about_events(request):
    return "scheduled-events" in request.route


def calls(club):
    return list(filter(is_about_events, club.sandbox.journal.requests))


def listed(club):
    return [event for event in club.guild.events.values() if not event.is_over]


async def heard(club):
    """Wait until the bot has dealt with all that the gateway has sent."""
    await club.command(club.gus, "privacy")


async def night(club, people=(), **options):
    sheet = await create(club, people, **{"starts": "in 2 hours", "rounds": 1} | options)
    await club.settle()
    return sheet


async def call_off(club):
    question = await manage(club, "Cancel league")
    await club.click(club.bob, question, question.buttons[-1].custom_id)


@pytest.mark.both_databases
async def test_a_night_is_listed_begun_and_completed(club):
    await night(club, name="Thursday *Euchre*")
    (event,) = listed(club)
    assert (event.name, event.location) == ("Thursday *Euchre*", "#cards")
    assert (event.starts_at, event.status) == (NOON + 2 * HOUR, EventStatus.SCHEDULED)
    assert f"<#{club.channel.id}>" in event.description
    before = len(calls(club))

    await club.skip(100 * MINUTE)
    for member in club.four:
        await club.click(member, posts(club, "Check-in is open")[-1], "Check in")
    await club.restart()
    assert len(calls(club)) == before
    await club.skip(20 * MINUTE)
    assert event.status is EventStatus.ACTIVE
    await call_time(club)

    assert list(club.guild.events.values()) == [event]
    assert event.status is EventStatus.COMPLETED
    assert not list(filter(is_about_events, club.sandbox.journal.errors))
    assert not await club.database.fetch("SELECT 1 FROM jobs WHERE kind = 'night events'")


async def test_a_night_that_starts_early_and_runs_over_is_shown_so(club):
    await night(club, club.four, starts="in 48 hours")
    (event,) = listed(club)

    await manage(club, "Start now")

    assert event.status is EventStatus.ACTIVE
    assert event.starts_at <= NOON + MINUTE < event.ends_at <= NOON + HOUR
    await club.command(club.ann, "moderate pause", table=1)
    for _ in range(6):
        await manage(club, "1:league-extend:1:1")
    for _ in range(5):
        await club.skip(15 * MINUTE)
    assert event.status is EventStatus.ACTIVE


async def test_a_night_that_is_called_off_or_finds_too_few_is_no_longer_listed(club):
    await night(club)
    await call_off(club)
    await night(club)
    called_off, deserted = club.guild.events.values()
    assert called_off.status is EventStatus.CANCELED

    for _ in range(4):
        await club.skip(45 * MINUTE)

    assert deserted.status is EventStatus.COMPLETED


async def test_leagues_that_are_no_club_nights_are_not_listed(club):
    await create(club, (), **UNHURRIED)
    await night(club, pace="daily")

    assert calls(club) == []


@pytest.mark.parametrize("late", [40 * MINUTE, DAY])
async def test_a_night_that_is_put_off_by_downtime_gets_its_new_start(club, late):
    await night(club, rounds=4)

    await club.restart(down_for=2 * HOUR + late)

    (event,) = listed(club)
    assert event.starts_at == pytest.approx(club.clock.now() + 5 * MINUTE, abs=1)


async def test_the_event_follows_the_night_to_other_channels_but_not_hidden_ones(club):
    other, hidden = (club.sandbox.add_channel(club.guild, name) for name in ("other", "hidden"))
    for who in (None, club.bob):
        club.sandbox.grant(hidden, Permission.VIEW_CHANNEL, who)
    club.sandbox.revoke(hidden, Permission.VIEW_CHANNEL, club.guild.everyone)
    await night(club)

    for channel, locations in ((other, ["#other"]), (hidden, []), (club.channel, ["#cards"])):
        controls = await club.command(club.bob, "league manage", channel)
        await club.click(club.bob, controls, "Move to this channel")
        assert [event.location for event in club.guild.events.values()] == locations


async def test_an_event_goes_when_anybody_is_shut_out_of_the_channel(club):
    await night(club)
    guests = club.sandbox.add_role(club.guild, "Guests")

    club.sandbox.revoke(club.channel, Permission.VIEW_CHANNEL, guests)
    await heard(club)

    assert club.guild.events == {}


async def test_a_night_in_a_thread_is_listed_only_if_that_is_public(club):
    for name, private in (("Open", False), ("Ours", True)):
        thread = club.bob.start_thread(club.channel, name, private=private)
        club.bob.say(thread, club.sandbox.bot.mention)
        await club.command(club.bob, "league create", thread, game="euchre", starts="in 240 hours")
    await club.skip(8 * DAY)
    await club.restart(down_for=HOUR)

    assert [event.location for event in club.guild.events.values()] == ["#Open"]


async def test_without_the_permission_nothing_is_tried_until_it_is_given(club):
    assert "Create Events" not in (await club.command(club.ann, "setup show")).content
    club.sandbox.revoke(club.guild, Permission.CREATE_EVENTS)
    await night(club)
    assert calls(club) == []
    assert "**Create Events**" in (await club.command(club.ann, "setup show")).content

    club.sandbox.grant(club.guild, Permission.CREATE_EVENTS)
    await heard(club)

    assert [event.name for event in listed(club)] == ["Euchre night"]


async def test_a_refusal_is_not_asked_for_again(club):
    club.sandbox.fail(CREATE, 50013, status=403, times=99)

    await night(club, club.four)
    await club.skip(HOUR)

    assert len(list(filter(is_about_events, club.sandbox.journal.errors))) == 1


async def test_at_the_limit_of_events_a_night_waits_for_room(club):
    await night(club)
    (first,) = listed(club)
    club.guild.events |= {id: replace(first, id=id, creator=club.ann) for id in range(1, 100)}

    await night(club, name="Second")
    assert len(listed(club)) == 100
    del club.guild.events[1]
    await club.skip(15 * MINUTE)

    assert listed(club)[-1].name == "Second"
    assert not list(filter(is_about_events, club.sandbox.journal.errors))


@pytest.mark.parametrize("status", [502, 503])
async def test_a_lost_answer_doubles_no_event(club, status):
    """discord.py repeats the request after a 502, and the job does after a 503."""
    club.sandbox.fail(CREATE, status=status, after=True)

    await night(club)
    await club.skip(10)

    assert len(club.guild.events) == 1


@pytest.mark.both_databases
@pytest.mark.parametrize("is_called_off", [False, True])
async def test_an_event_that_was_made_but_never_noted_is_found_again(club, is_called_off):
    club.sandbox.fail(CREATE, status=503, after=True)
    await night(club)
    if is_called_off:
        await call_off(club)

    await club.restart(down_for=10)

    assert (len(club.guild.events), len(listed(club))) == (1, not is_called_off)


async def test_an_event_that_a_moderator_deleted_stays_away(club):
    await night(club)
    club.guild.events.clear()

    await club.command(club.ann, "setup defaults", language="Deutsch")
    await club.skip(HOUR)

    assert club.guild.events == {}


async def test_a_process_that_does_not_serve_the_server_asks_discord(club, monkeypatch):
    sheet = await night(club)
    monkeypatch.setattr(club.bot, "get_guild", lambda _: None)
    monkeypatch.setattr("bot.delivery.scheduled_events.is_own", lambda *_: False)
    club.channel.name = "renamed"

    await club.skip(15 * MINUTE)
    assert [event.location for event in listed(club)] == ["#renamed"]
    club.sandbox.revoke(sheet.channel, Permission.VIEW_CHANNEL, club.gus)
    await club.skip(15 * MINUTE)

    assert club.guild.events == {}


async def test_a_cup_is_listed_before_its_draw_says_how_long_it_is(club):
    await create(club, (), kind="Cup: knock-out", starts="in 2 hours")
    await club.settle()

    (event,) = listed(club)
    assert event.ends_at >= event.starts_at + 30 * MINUTE


async def test_each_night_of_a_series_is_listed_in_its_turn(club):
    await night(club, starts="every Thursday 7pm")
    (first,) = listed(club)
    await call_off(club)
    (second,) = listed(club)
    assert second.starts_at == first.starts_at + 7 * DAY


async def test_a_cup_is_listed_as_one(club):
    await create(club, [], starts="in 2 hours", kind="cup")
    await club.settle()

    assert [event.name for event in listed(club)] == ["Euchre cup"]
