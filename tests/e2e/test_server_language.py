"""The language that moderators choose, and private texts that name public buttons."""

import pytest

from sandbox import Permission
from tests.e2e.club import Table
from tests.e2e.played import play
from tests.e2e.sights import labels
from tests.features.daily.test_daily import workers  # noqa: F401


async def choose(club, language):
    return await club.command(club.ann, "setup defaults", language=language)


async def test_the_choice_outlasts_interactions_and_can_be_given_back_to_discord(club):
    club.sandbox.set_locale(club.guild, "es-ES")
    assert "Language: Deutsch" in (await choose(club, "Deutsch")).content
    await club.command(club.bob, "one-more")
    await club.restart()

    lobby = await club.command(club.bob, "play euchre")
    assert labels(lobby)[0] == "Mitspielen"
    assert "Language: Deutsch" in (await club.command(club.ann, "setup show")).content

    await choose(club, "As set in Discord")
    assert labels(await club.click(club.cat, lobby, "Mitspielen"))[0] == "Unirme"
    assert "Language: As set in Discord" in (await club.command(club.ann, "setup show")).content


@pytest.mark.usefixtures("workers")
async def test_it_holds_for_every_public_message_whoever_asks(club):
    await play(club, *club.four)
    club.sandbox.grant(club.channel, Permission.PIN_MESSAGES)
    await club.command(club.ann, "setup channel", purpose="Pinned board")
    before = len(club.channel.messages) - 1

    async def public(language):
        await choose(club, language)
        for name in ("leaderboard", "profile"):
            await club.command(club.bob, name)
        await club.command(club.bob, "league create", game="Euchre")
        return [message.content.splitlines() for message in club.channel.messages[before:]]

    club.bob.locale = "es-ES"
    english, german = await public("English"), await public("Deutsch")

    assert "Ratings" in english[0][0]
    assert "Ratings" in english[1][0]
    assert german[0][0] == german[4][0] != english[0][0]
    assert "Form:" in "".join(english[2])
    assert "over 4 deals" not in "".join(german[5])
    assert [labels(club.channel.messages[before + n])[0] for n in (3, 6)] == ["Join", "Mitspielen"]


async def test_help_and_refusals_name_a_button_as_it_stands_in_the_channel(club):
    await choose(club, "Deutsch")
    table = Table(club, await club.command(club.ann, "play euchre"), [club.ann])
    join, leave, *_ = labels(table.lobby)
    start = next(b.label for b in table.lobby.buttons if ":start:" in b.custom_id)

    for member, channel in ((club.bob, club.channel), (club.ann, club.ann.dm)):
        more = await club.click(member, await club.command(member, "help", channel), "More")
        assert f"Others press **{join}**, or you press **{start}**" in more.content
    assert f"Press **{join}** first" in (await club.click(club.bob, table.lobby, leave)).content

    sheet = await club.command(club.ann, "league create", game="Euchre")
    refused = await club.click(club.bob, sheet, sheet.buttons[1].custom_id)
    assert f"**{labels(sheet)[0]}** signs you up" in refused.content


async def test_a_refusal_in_a_dm_names_the_tables_button_in_its_servers_language(club):
    table = await club.table(people=[club.ann, club.bob])
    await choose(club, "Deutsch")
    member = (await table.awaited())[0]
    hand = table.hand(member).snapshot()
    more = await club.click(member, hand, "More")
    await club.click(member, await club.click(member, more, "Leave the table"), "Yes, leave")

    refused = await club.click(member, hand, hand.buttons[0].custom_id)

    sit = next(b.label for b in table.panel.buttons if ":sit:" in b.custom_id)
    assert sit != "Take a seat"
    assert f"Press **{sit}** at the table" in refused.content
