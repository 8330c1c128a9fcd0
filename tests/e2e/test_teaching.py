"""`/help`, `/rules`, “Why?” and looking back."""

import re

from engine.games import GAMES
from tests.e2e.sights import view_of


async def test_help_names_every_command_and_leads_to_the_rules(club):
    answer = await club.click(club.bob, await club.command(club.bob, "help"), "More")

    assert {"help", *re.findall(r"[`<]/([\w-]+)", answer.content)} == {
        name.split()[0] for name in club.sandbox.commands
    }
    assert "### Squint" in (await club.click(club.bob, answer, "Squint")).content


async def test_every_games_rules_can_be_read_page_by_page(club):
    for game in GAMES:
        message = await club.command(club.bob, "rules", game=game)
        assert message.ephemeral
        read = [message.content]
        while not message.buttons[1].disabled:
            read.append((await club.click(club.bob, message, "▶")).content)

        assert len(set(read)) == len(message.selects[0].options) > 1
        assert (await club.select(club.bob, message, "0")).content == read[0]


async def test_at_a_table_the_rules_give_its_options(club):
    table = await club.table(target=7, joker=True)

    for channel, member in ((table.room, club.eve), (club.ann.dm, club.ann)):
        here = await club.command(member, "rules", channel)
        assert "first to 7" in here.content
        assert "**Joker**" in here.content
    assert "first to 7" not in (await club.command(club.eve, "rules", game="euchre")).content


async def test_the_rules_of_a_match_of_fixed_length_give_no_target(club):
    table = await club.table(length=4, pack=32)

    here = await club.command(club.eve, "rules", table.room)

    assert "**Deck: 32**" in here.content
    assert "first to" not in here.content


async def test_only_a_members_first_two_games_of_a_kind_say_what_to_aim_for(club):
    first = await club.table(people=[club.ann, club.bob])
    second = await club.table(people=[club.ann, club.bob])
    third = await club.table(people=[club.ann, club.cat])
    other_game = await club.table("squint", [club.ann, club.bob])

    async def aims(table, member):
        return "What to aim for" in (await club.click(member, table.hand(member), "Why?")).content

    assert await aims(first, club.ann)
    assert await aims(second, club.ann)
    assert await aims(third, club.cat)
    assert await aims(other_game, club.ann)
    assert not await aims(third, club.ann)


async def test_why_explains_a_barred_card_to_its_holder_and_a_trick_to_anybody(club):
    table = await club.table(stick_the_dealer=True)
    before_play = await club.click(club.eve, table.panel, "Why?")
    assert "dealt and turned up" in before_play.content
    assert "won with" not in before_play.content
    await table.move_until("**Trick 1**")
    while True:
        (member,) = await table.awaited()
        if len((view := await view_of(table, member)).legal) < len(view.hand):
            break
        await table.move()

    own = await club.click(member, table.hand(member), "Why?")
    public = await club.click(club.eve, table.panel, "Why?")

    assert "You cannot play" in own.content
    assert "won with" in public.content
    assert "You cannot play" not in public.content


async def test_anybody_can_look_back_over_a_deal(club):
    table = await club.table(stick_the_dealer=True)
    await table.move_until("Deal 1 is over")
    result = next(m for m in table.room.messages if "Deal 1 is over" in m.content)

    story = await club.click(club.eve, result, "Look back at deal 1")

    assert story.ephemeral
    assert all(f"**Trick {number}**" in story.content for number in range(1, 6))
    assert "Nothing has happened" in (await club.select(club.eve, story, "Deal 2")).content
