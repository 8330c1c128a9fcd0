"""Commands, clicks, menus and modals, as a scripted member does them."""

import asyncio

import discord
import pytest

from sandbox import Callback, NoAnswer, Refused
from tests.sandbox.toy import Basket


async def test_a_command_carries_typed_options(club):
    reply = await club.ann.command(
        club.channel,
        "shop order",
        fruit="fig",
        size="large",
        count=3,
        wrapped=True,
        friend=club.bob,
    )
    assert reply.callback is Callback.MESSAGE
    assert reply.content == f"3 large fig wrapped for {club.bob.mention}"
    assert reply.message.notified == {club.bob}


@pytest.mark.parametrize(
    ("name", "options", "complaint"),
    [
        ("shop", {}, "no command"),
        ("shop order", {}, "fruit is required"),
        ("shop order", {"fruit": "fig", "colour": "red"}, "no option colour"),
        ("shop order", {"fruit": "fig", "size": "huge"}, "must be one of"),
        ("shop order", {"fruit": "fig", "count": 10}, "at most 9"),
        ("shop order", {"fruit": "fig", "count": True}, "a whole number"),
        ("admin", {}, "not offered"),
    ],
)
async def test_the_client_refuses_a_bad_command(club, name, options, complaint):
    with pytest.raises(Refused, match=complaint):
        await club.bob.command(club.channel, name, **options)


async def test_a_moderator_passes_a_channel_and_a_role(club):
    role = club.sandbox.add_role(club.guild, "Pickers")
    reply = await club.ann.command(club.channel, "admin", channel=club.channel, role=role)
    assert reply.content == "market Pickers"


async def test_only_commands_meant_for_dms_run_there(club):
    reply = await club.ann.command(club.ann.dm, "counter")
    assert club.ann.dms == [reply.message]
    with pytest.raises(Refused, match="not offered"):
        await club.ann.command(club.ann.dm, "shop order", fruit="fig")


async def test_autocomplete(club):
    found = await club.ann.autocomplete(club.channel, "shop order", "fruit", "ap")
    assert found == {"Apple": "apple", "Apricot": "apricot"}


async def test_clicks_by_label_and_id_update_the_message(club):
    message = (await club.ann.command(club.channel, "counter")).message
    before = message.snapshot()
    replies = await asyncio.gather(club.ann.click(message, "Add"), club.bob.click(before, "add"))
    assert [(reply.callback, reply.message) for reply in replies] == [
        (Callback.UPDATE, message)
    ] * 2
    assert (before.content, message.content) == ("Count: 0", "Count: 2")
    with pytest.raises(Refused, match="disabled"):
        await club.ann.click(message, "Off")


async def test_a_deleted_message_is_clicked_only_through_a_snapshot(club):
    message = (await club.ann.command(club.channel, "counter")).message
    stale = message.snapshot()
    club.sandbox.delete_message(message)
    with pytest.raises(Refused, match="deleted"):
        await club.ann.click(message, "Peek")
    assert (await club.ann.click(stale, "Peek")).content == "Secret of ann"


async def test_an_ephemeral_message_is_for_one_member_and_one_token(club):
    message = (await club.ann.command(club.channel, "counter")).message
    secret = (await club.ann.click(message, "Peek")).message
    assert club.ann.sees(club.channel) == [message, secret]
    assert club.bob.sees(club.channel) == club.channel.messages == [message]
    assert [m.content for m in club.sandbox.journal.shown_to(club.bob)] == ["Count: 0"]
    with pytest.raises(Refused, match="cannot see"):
        await club.bob.click(secret, "anything")
    with pytest.raises(discord.NotFound, match="10008"):
        await club.room.get_partial_message(secret.id).edit(content="Changed")


async def test_menus(club):
    message = (await club.ann.command(club.channel, "counter")).message
    assert (await club.ann.select(message, "apple", "banana")).content == "Chose apple and banana"
    assert (await club.ann.select(message, club.bob)).content == "Friend: Bob"
    with pytest.raises(Refused, match="0 menus"):
        await club.ann.select(message, "fig")
    with pytest.raises(Refused, match="1 to 2"):
        await club.ann.select(message, "apple", "apricot", "banana")


async def test_a_modal(club):
    message = (await club.ann.command(club.channel, "counter")).message
    modal = (await club.ann.click(message, "Note")).modal
    with pytest.raises(Refused, match="1 to 20"):
        await club.ann.submit(modal, {"Your note": "x" * 21})
    assert (await club.ann.submit(modal, {"Your note": "Ripe"})).content == "Noted: Ripe"


async def test_a_modal_with_a_menu_and_checkboxes(club):
    async def filled(**answers):
        waiting, interaction = await club.manual()
        await interaction.response.send_modal(Basket())
        return (await club.ann.submit((await waiting).modal, answers)).content

    assert await filled() == "small fig"
    assert await filled(Size="large", Fruit=["fig", "plum"]) == "large fig plum"
    assert await filled(Fruit=[]) == "small"
    with pytest.raises(Refused, match="does not offer 'pear'"):
        await filled(Fruit=["pear"])
    with pytest.raises(Refused, match="takes 1 to 1 choices"):
        await filled(Size=[])


async def test_checkboxes_that_may_stay_empty_must_not_be_required(club):
    waiting, interaction = await club.manual()
    basket = Basket()
    basket.fruit.component.required = True
    with pytest.raises(discord.HTTPException, match="50035"):
        await interaction.response.send_modal(basket)
    await interaction.response.send_message("Done")
    await waiting


async def test_the_first_follow_up_is_only_as_private_as_the_deferral(club):
    waiting, interaction = await club.manual()
    await interaction.response.defer()
    reply = await waiting
    assert reply.message.loading
    await interaction.followup.send("First", ephemeral=True)
    await interaction.followup.send("Second", ephemeral=True)
    assert club.bob.sees(club.channel) == [await reply.finished()]
    assert [m.content for m in club.ann.sees(club.channel)] == ["First", "Second"]


async def test_an_answer_after_three_seconds_is_refused(club):
    waiting, interaction = await club.manual()
    club.clock.skip(3.1)
    with pytest.raises(discord.NotFound, match="10062"):
        await interaction.response.send_message("Late")
    with pytest.raises(NoAnswer, match="/manual"):
        await waiting
    assert len(club.sandbox.journal.unanswered) == 1


async def test_silence_is_reported(club):
    club.sandbox.answer_timeout = 0.01
    with pytest.raises(NoAnswer, match="three seconds"):
        await club.ann.command(club.channel, "manual")


async def test_a_token_answers_once_and_lasts_fifteen_minutes(club):
    waiting, interaction = await club.manual()
    with pytest.raises(discord.NotFound, match="10015"):
        await interaction.followup.send("Too early")
    answers = [interaction.response.send_message("Hello", ephemeral=True) for _ in range(2)]
    _, second = await asyncio.gather(*answers, return_exceptions=True)
    assert second.code == 40060
    club.clock.skip(15 * 60)
    await interaction.edit_original_response(content="Just in time")
    club.clock.skip(1)
    with pytest.raises(discord.HTTPException, match="50027"):
        await interaction.delete_original_response()
    assert (await waiting).content == "Just in time"


async def test_until_says_what_it_waited_for_and_what_happened(club):
    club.ann.say(club.channel, "Anyone?")
    with pytest.raises(TimeoutError, match=r"(?s)test_driver.py:\d+.*Anyone\?"):
        await club.sandbox.until(lambda: club.ann.dms, within=0.01)
