"""Playing from a hand: by DM or in the channel, with good clicks and bad."""

import asyncio

import pytest

from bot.demo.script import prompt_of
from bot.present.words import card_label
from bot.values.clock import DAY, MINUTE
from tests.e2e.sights import (
    cards_of,
    from_eldest,
    labels,
    moves_made,
    moves_on,
    pings,
    press,
    private,
    view_of,
)


async def in_the_second_trick(club):
    table = await club.table(defend_alone="never")
    await table.move("order")
    await table.move_until("**Trick 1**")
    await table.move()
    return table, (await table.awaited())[0]


async def test_the_text_of_a_hand_is_enough_to_play_from(club):
    table, member = await in_the_second_trick(club)
    view, text = await view_of(table, member), table.hand(member).content

    assert "Your turn" in text
    assert "Card club" in text
    assert f"https://discord.com/channels/{club.guild.id}/{table.room.id}" in text
    assert f"Trump: **{view.ranking.trumps.sign}" in text
    for words in ("Us **0** · Them **0**", "Tricks: us", "⏳ <t:"):
        assert words in text
    (last,), (lead,) = view.detail.tricks, view.detail.current
    assert "won " + " ".join(card_label(play.card) for play in last.plays) in text
    assert f"{(await table.seated())[lead.seat].name} **{card_label(lead.card)}**" in text
    assert " ".join(await cards_of(table, member)) in text

    details = (await club.click(member, table.hand(member), "Why?")).content
    for words in ("Score:", " & ", "(dealer)", "Last trick", "Trick 2:", "⏳ <t:"):
        assert words in details
    assert " ".join(await cards_of(table, member)) in details


async def test_each_card_has_a_button_and_only_the_legal_ones_work(club):
    table, member = await in_the_second_trick(club)
    while len((view := await view_of(table, member)).legal) == len(view.hand):
        await table.move()
        (member,) = await table.awaited()

    buttons = table.hand(member).buttons[: len(view.hand)]

    assert [button.label for button in buttons] == await cards_of(table, member)
    enabled = {button.label for button in buttons if not button.disabled}
    assert enabled == {card_label(move.card) for move in view.legal}


async def test_the_channel_gets_each_trick_and_result_and_one_panel_below_them(club):
    table = await club.table(target=10, stick_the_dealer=True)

    await table.move_until("Deal 1 is over")

    assert [table.text.count(f"**Trick {n}**") for n in range(1, 6)] == [1] * 5
    assert table.room.messages[-1] is table.panel
    assert "to order up or pass" in table.panel.content
    assert "Deal 2" in (await club.click(club.eve, table.panel, "Why?")).content
    assert [len(table.hands(member)) for member in club.four] == [1] * 4


async def test_a_buried_panel_comes_down_with_the_next_move(club):
    table = await club.table(pace="20m")
    club.eve.say(table.room, "Good luck, all!")
    await club.skip(6 * MINUTE)

    await table.move("pass")

    assert table.room.messages[-1] is table.panel


async def test_with_closed_dms_a_whole_game_is_played_in_the_channel(club):
    club.bob.dms_open = False
    table = await club.table(target=1)
    while club.bob not in await table.awaited():
        await table.move("pass")

    (pending_mention,) = pings(club, club.bob)
    assert "**My hand** shows your cards here" in pending_mention.content
    hand = await club.click(club.bob, pending_mention, "My hand")

    assert hand.ephemeral
    assert " ".join(await cards_of(table, club.bob)) in hand.content
    assert all(table.hands(member) for member in (club.ann, club.cat, club.dan))
    assert "win!" in (await table.finish()).content
    assert len(pings(club, club.bob)) == 1


async def test_slash_hand_shows_the_same_as_the_dm(club):
    assert "no game under way" in (await club.command(club.ann, "hand")).content
    table = await club.table()

    hand = await club.command(club.ann, "hand")

    assert hand.ephemeral
    assert hand.content == table.hand(club.ann).content
    assert labels(hand) == labels(table.hand(club.ann))


async def test_a_move_from_the_channel_shows_in_the_dm_too(club):
    table = await club.table()
    (eldest,) = await table.awaited()

    await press(club, eldest, await club.click(eldest, table.panel, "My hand"), "pass")

    assert moves_on(table.hand(eldest)) == []
    assert len(private(eldest, table.room)) == 1


async def test_a_member_can_do_without_dms_for_good(club):
    await club.click(club.bob, await club.command(club.bob, "settings"), "✓ Hands by DM")
    await club.restart()

    table = await club.table("anarchy", players=4)

    assert club.bob.dms == []
    assert moves_on(await club.command(club.bob, "hand", table.room))


async def test_a_double_click_makes_one_move(club):
    table = await club.table()
    (eldest,) = await table.awaited()
    hand = table.hand(eldest).snapshot()

    await asyncio.gather(eldest.click(hand, "Pass"), eldest.click(hand, "Pass"))
    await club.settle()

    assert await moves_made(table) == ["pass"]
    assert moves_on(table.hand(eldest)) == []


async def test_a_stale_button_does_not_answer_a_later_question(club):
    table = await club.table()
    (eldest,) = await table.awaited()
    first_round = table.hand(eldest).snapshot()
    for _ in range(4):
        await table.move("pass")

    answer = await club.click(eldest, first_round, "Pass")

    assert await moves_made(table) == ["pass"] * 4
    assert "out of date" in answer.content
    assert "pass" in moves_on(answer)


async def test_the_clicker_and_not_the_button_decides_the_seat(club):
    table = await club.table()
    eldest, second, *_ = await from_eldest(table)
    eldests_button = prompt_of(table.hand(eldest)).buttons["pass"]
    # No client can do this: the panel is given a button of somebody's hand.
    forged = table.panel.snapshot()
    forged.rows = table.hand(eldest).rows

    answers = [await club.click(m, forged, eldests_button.custom_id) for m in (second, club.eve)]

    assert await moves_made(table) == []
    assert all(answer.ephemeral for answer in answers)
    assert "not your turn" in answers[0].content
    assert " ".join(await cards_of(table, second)) in answers[0].content
    assert "no seat at that table" in answers[1].content


async def test_a_spectator_has_no_hand(club):
    table = await club.table()
    assert "welcome to watch" in (await club.click(club.eve, table.panel, "My hand")).content
    assert "Leave the table" not in labels(await club.click(club.eve, table.panel, "More"))


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_button_of_two_days_ago_still_works(club, restarts):
    await club.lobby(people=[club.eve], pace="daily")
    # A lobby that nobody has joined for a day is posted afresh.
    await club.skip(DAY)
    (lobby,) = club.channel.messages
    table = await club.table(pace="3 days", target=10)
    (eldest,) = await table.awaited()
    await club.skip(2 * DAY)
    if restarts:
        await club.restart()

    await club.click(eldest, table.hand(eldest), "Pass")
    await club.click(club.fay, lobby, "Join")

    assert await moves_made(table) == ["pass"]
    assert "**Fay**" in lobby.content


async def test_going_alone_is_asked_twice(club):
    table = await club.table()
    (eldest,) = await table.awaited()

    asked = await press(club, eldest, table.hand(eldest), "order alone")
    assert "⚠️" in asked.content
    assert "pass" in moves_on(await club.click(eldest, asked, "Back"))
    assert await moves_made(table) == []

    await press(club, eldest, table.hand(eldest), "order alone")
    await press(club, eldest, table.hand(eldest), "order alone")
    assert await moves_made(table) == ["order alone"]


async def test_a_double_tap_does_not_confirm_a_bid_of_five(club):
    table = await club.table("minimisere", players=4)
    member = (await table.awaited())[0]
    hand = table.hand(member).snapshot()

    await press(club, member, hand, "bid five")
    await press(club, member, hand, "bid five")

    assert await moves_made(table) == []


async def test_quitting_anarchy_is_asked_twice_and_ends_the_game(club):
    member = club.ann
    table = await club.table("anarchy", [member], players=5)
    while "quit" not in moves_on(table.hand(member)):
        await table.move()

    await press(club, member, table.hand(member), "quit")
    assert table.result is None
    await press(club, member, table.hand(member), "quit")
    while table.result is None:
        await table.move()

    assert len((await table.state()).match.finished) <= 2


async def test_a_sealed_choice_shows_only_that_it_is_made_and_can_be_changed(club):
    table = await club.table("anarchy", players=4)
    one, other, *_ = moves_on(table.hand(club.ann))
    bobs = table.hand(club.bob).snapshot()

    await press(club, club.ann, table.hand(club.ann), one)
    panel = table.panel.snapshot()
    await press(club, club.ann, table.hand(club.ann), other)

    assert "▶ **Cat, Bob and Dan to bid**" in panel.content
    assert (table.panel.all_text, table.panel.edits) == (panel.all_text, panel.edits)
    assert "Chosen, face down: Ann" in (await club.click(club.eve, table.panel, "Why?")).content
    assert "can still change it" in table.hand(club.ann).content
    await press(club, club.bob, bobs, one)
    assert await moves_made(table) == [other, one]


async def test_a_sealed_choice_cannot_be_changed_once_all_are_in(club):
    table = await club.table("anarchy", players=4)
    anns = table.hand(club.ann).snapshot()
    one, other, *_ = moves_on(anns)
    for member in club.four:
        await table.move(one, member)

    assert "out of date" in (await press(club, club.ann, anns, other)).content
    assert await moves_made(table) == [one] * 4


@pytest.mark.parametrize("game", ["anarchy", "squint"])
async def test_five_choices_in_the_same_instant_all_count(club, game):
    five = club.members[:5]
    table = await club.table(game, five, **({"players": 5} if game == "anarchy" else {}))
    prompts = [prompt_of(table.hand(member)) for member in five]
    chosen = [next(iter(prompt.buttons.items())) for prompt in prompts]

    replies = await asyncio.gather(
        *(
            member.click(prompt.message, button.custom_id)
            for member, prompt, (_, button) in zip(five, prompts, chosen, strict=True)
        )
    )
    await club.settle()

    assert sorted(await moves_made(table)) == sorted(move for move, _ in chosen)
    assert not any("out of date" in reply.content for reply in replies)
    assert "Chosen, face down" not in (await club.click(club.gus, table.panel, "Why?")).content
    assert await table.awaited()


async def test_anarchys_bids_stand_four_to_a_row_with_the_suits_together(club):
    hand = (await club.table("anarchy", gambling=True)).hand(club.ann)

    assert [len(row["components"]) for row in hand.rows[:4]] == [4, 4, 3, 3]
    assert labels(hand)[:4] == ["Spades", "Hearts", "Diamonds", "Clubs"]


async def test_a_slow_hand_offers_to_refresh_only_while_it_waits_for_others(club):
    table = await club.table(pace="daily", target=5)
    eldest, second, *_ = await from_eldest(table)

    assert "Refresh" not in labels(await club.command(eldest, "hand"))
    assert "Refresh" in labels(await club.command(second, "hand"))
