"""Options that take a time or a place: what is suggested, and what is asked."""

from datetime import UTC, datetime

from bot.features.leagues import sql as leagues
from tests.e2e.club import NOON


async def suggested(club, command, option, typed, member=None):
    return await (member or club.ann).autocomplete(club.channel, command, option, typed)


def offered(question):
    (menu,) = question.selects
    return {option.label: option.value for option in menu.options}


async def test_a_start_is_suggested_in_full_and_in_the_members_zone(club):
    await club.command(club.ann, "settings", zone="Lyon")
    assert list(await suggested(club, "league create", "starts", "7:30")) == [
        "Monday, March 1, 2027, 7:30 PM (Europe/Paris)",
        "Tuesday, March 2, 2027, 7:30 AM (Europe/Paris)",
    ]
    assert list(await suggested(club, "league create", "starts", "8pm New York")) == [
        "Tuesday, March 2, 2027, 2:00 AM (Europe/Paris) · 8:00 PM (America/New York)"
    ]
    (why,) = await suggested(club, "league create", "starts", "x" * 500)
    assert "is not a time" in why


async def test_every_such_option_has_suggestions_that_it_takes(club):
    for command, option, others in (
        ("league create", "starts", {"game": "euchre"}),
        ("season extend", "until", {}),
        ("daily-setup", "hour", {}),
        ("settings", "sleep", {}),
        ("settings", "zone", {}),
        ("setup seasons", "zone", {}),
    ):
        label, value = next(iter((await suggested(club, command, option, "")).items()))
        for typed in (label, value):
            answer = await club.command(club.ann, command, **others, **{option: typed})
            assert f"“{typed}”" not in answer.content


async def test_the_servers_hour_and_day_are_also_shown_in_the_members_zone(club):
    await club.command(club.ann, "settings", zone="Tokyo")
    assert await suggested(club, "daily-setup", "hour", "7") == {
        "7:00 AM (UTC) · 4:00 PM (Asia/Tokyo)": "07:00",
        "7:00 PM (UTC) · 4:00 AM (Asia/Tokyo)": "19:00",
    }
    assert list(await suggested(club, "season extend", "until", "31.3.27")) == [
        "Wednesday, March 31, 2027 (UTC) · ends Apr 1, 2027, 9:00 AM (Asia/Tokyo)"
    ]


async def test_an_unclear_start_is_asked_about_and_the_command_goes_on_once(club):
    question = await club.command(
        club.bob, "league create", game="squint", rounds=2, starts="7:30", name="Late"
    )
    assert question.ephemeral
    assert not await leagues.of_server(club.database, club.guild.id, most=5)

    evening = offered(question)["Monday, March 1, 2027, 7:30 PM (UTC)"]
    sheet = await club.select(club.bob, question, evening)

    (league,) = await leagues.of_server(club.database, club.guild.id, most=5)
    assert (league.name, league.length, league.starts_at) == ("Late", 2, NOON + 7.5 * 3600)
    assert sheet in club.channel.messages
    assert question.deleted
    await club.click(club.cat, sheet, "Join")
    assert "Cat" in sheet.content


async def test_two_unclear_options_are_asked_about_in_turn(club):
    first = await club.command(club.ann, "settings", zone="Birmingham", sleep="11-7")
    second = await club.select(club.ann, first, offered(first)["Birmingham, Alabama"])
    answer = await club.select(club.ann, second, offered(second)["23:00 to 07:00"])
    assert "America/Chicago" in answer.content
    assert "23:00 to 07:00" in answer.content


async def test_a_question_from_before_a_restart_says_what_to_do(club):
    question = await club.command(club.ann, "daily-setup", hour="7")
    await club.restart()
    assert "send the command again" in (await club.select(club.ann, question, "07:00")).content


async def test_a_last_day_that_has_just_passed_is_asked_about(club):
    await club.skip(datetime(2027, 12, 25, 12, tzinfo=UTC).timestamp() - NOON)
    question = await club.command(club.ann, "season extend", until="24 December")
    assert "has just passed" in question.content
    assert offered(question) == {"Sunday, December 24, 2028 (UTC)": "2028-12-24"}

    for answer, end in (
        (await club.select(club.ann, question, "2028-12-24"), (2028, 12, 25)),
        (await club.command(club.ann, "season extend", until="31.12.27"), (2028, 1, 1)),
    ):
        assert f"<t:{datetime(*end, tzinfo=UTC).timestamp():.0f}:" in answer.content
