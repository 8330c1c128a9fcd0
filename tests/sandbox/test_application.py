"""What belongs to the application: its emoji, and its commands in other languages."""

import discord
import pytest
from discord import ui

from sandbox.emoji import Emoji
from tests import openapi
from tests.sandbox.toy import picture


def view_of(item):
    return ui.View().add_item(item)


async def test_an_emoji_is_usable_from_its_upload_to_its_deletion(club):
    if openapi.available():
        club.sandbox.before_request.append(openapi.validator())
    emoji = await club.bot.create_application_emoji(name="pear", image=picture())
    await emoji.edit(name="big_pear")
    [emoji] = await club.bot.fetch_application_emojis()
    assert (emoji.name, await emoji.read()) == ("big_pear", picture())
    assert await club.bot.fetch_application_emoji(emoji.id) == emoji
    button = view_of(ui.Button(emoji=emoji))
    menu = view_of(ui.Select(options=[discord.SelectOption(label="Pear", emoji=emoji)]))
    sent = [await club.room.send(view=view) for view in (button, menu)]
    assert club.channel.messages[0].buttons[0].emoji == "big_pear"
    await emoji.delete()
    await sent[0].edit(content="The old button stays.")
    for view in (button, menu):
        with pytest.raises(discord.HTTPException, match="Invalid emoji"):
            await club.room.send(view=view)
    with pytest.raises(discord.NotFound, match="10014"):
        await emoji.delete()


async def test_the_limits_on_uploading_emoji(club):
    create, largest = club.bot.create_application_emoji, picture().ljust(256 * 1024)
    await create(name="taken", image=largest)
    for name in ("a", "a" * 33, "a-b", "birne_ä", "taken"):
        with pytest.raises(discord.HTTPException, match="In name"):
            await create(name=name, image=picture())
    with pytest.raises(discord.HTTPException, match="256"):
        await create(name="large", image=largest + b" ")
    with pytest.raises(discord.HTTPException, match="In image"):
        await club.bot.http.create_application_emoji(club.bot.application_id, "text", "a,b")
    club.sandbox.emojis |= {n: Emoji(n, f"e{n}", "image/png", b"") for n in range(1998)}
    await create(name="last", image=picture())
    with pytest.raises(discord.HTTPException, match="30008"):
        await create(name="beyond", image=picture())


async def test_only_one_true_emoji_can_stand_on_a_button(club):
    for text in ("♠", "♠️", "🃏", "1️⃣", "🇩🇪", "👍🏽", "🙋‍♀️", "▶️", "✅"):
        await club.room.send(view=view_of(ui.Button(emoji=text)))
    for text in ("✓", "★", "←", "♤", "🂡", "♠️♥️", "1", "é"):
        with pytest.raises(discord.HTTPException, match="Invalid emoji"):
            await club.room.send(view=view_of(ui.Button(emoji=text)))


def option(name, **names):
    return {"type": 3, "name": name, "description": "d", "name_localizations": names}


def long_choices(length):
    choice = {"name": "n", "value": "v", "name_localizations": {"de": "n" * length, "fr": "nn"}}
    return {"options": [option(f"o{n}") | {"choices": [choice] * 25} for n in range(4)]}


async def register(club, *changes):
    commands = [{"name": "good", "description": "Fine."} | change for change in changes]
    await club.bot.http.bulk_upsert_global_commands(club.bot.application_id, commands)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"name_localizations": {"es": "bueno"}}, "Not locales"),
        ({"name_localizations": {"de": "Gut"}}, "lower-case"),
        ({"description_localizations": {"de": "x" * 101}}, "1 to 100"),
        ({"options": [option("a", de="b"), option("b")]}, "Two options"),
        ({"options": [option("a", de="c"), option("b", de="c")]}, "Two options"),
        ({"options": [option("a") | {"max_length": 6001}]}, "1 to 6000"),
        (long_choices(79), "8000"),
    ],
)
async def test_a_bad_localisation_or_option_is_refused(club, change, reason):
    with pytest.raises(discord.HTTPException, match=reason):
        await register(club, change)


async def test_localisations_are_kept_and_returned_only_on_request(club):
    names = {"de": "größe", "hi": "खेलें"}
    await register(club, {"name_localizations": names} | long_choices(78))
    assert club.sandbox.commands["good"].root["name_localizations"] == names
    assert (await club.bot.tree.fetch_commands())[0].name_localizations == {}
    await register(club, {"options": [option("a", de="c"), option("b", fr="c", de="b")]})


async def test_only_200_commands_can_be_created_in_a_day(club):
    await register(club, *({"name": f"a{n}"} for n in range(100)))
    await register(club, *({"name": f"a{n}"} for n in range(100)))
    with pytest.raises(discord.HTTPException, match="30034"):
        await register(club, *({"name": f"b{n}"} for n in range(100)))
    club.clock.skip(24 * 3600 + 1)
    await register(club, *({"name": f"b{n}"} for n in range(100)))


async def test_an_interaction_tells_both_languages(club):
    club.ann.locale = "es-419"
    club.sandbox.set_locale(club.guild, "de")
    waiting, interaction = await club.manual()
    await interaction.response.defer()
    await waiting
    locales = (interaction.locale, interaction.guild_locale, interaction.guild.preferred_locale)
    assert [locale.value for locale in locales] == ["es-419", "de", "de"]
