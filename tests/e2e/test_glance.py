"""A hand that is taken in at a glance: what it tells, where its buttons stay, and what it drops."""

import re
from dataclasses import replace

import pytest

from bot.demo.script import prompt_of
from bot.present.words import card_label
from bot.store import deals
from bot.values.clock import NO_PAUSES, Tempo
from tests.e2e.sights import cards_of, moves_made, moves_on, press, view_of

NAMESAKES = "Maximiliana von Hohenzollern", "Maximiliana von Hohenstaufen"


async def ordered_up(club, **options):
    """Return a table of Euchre at its first lead."""
    table = await club.table(defend_alone="never", stick_the_dealer=True, **options)
    await table.move("order")
    await table.move()
    return table


async def in_the_second_deal(club):
    table = await ordered_up(club, target=10)
    await table.move_until("Deal 1 is over")
    return table


async def has_tip_in_a_new_game(club, game="euchre"):
    table = await club.table(game, [club.ann])
    has_tip = "💡" in table.hand(club.ann).content
    more = await club.click(club.ann, table.hand(club.ann), "More")
    await club.click(club.ann, more, "Resign")
    await club.click(club.ann, more, "Yes, resign")
    return has_tip


def card_places(message):
    """Return the rows of cards, counted from the foot of the message, which stays put."""
    rows = [[part.get("label") for part in row["components"]] for row in message.rows[:-1]]
    return rows[::-1]


async def test_why_in_a_new_deal_does_not_pass_off_the_last_deals_trick_as_its_own(club):
    table = await in_the_second_deal(club)
    (eldest,) = await table.awaited()

    own = await club.click(eldest, table.hand(eldest), "Why?")
    watched = await club.click(club.eve, table.panel, "Why?")

    earlier = [line for line in own.content.splitlines() if line.startswith("> ")]
    assert any("Deal 1" in line for line in earlier)
    for message in (own, watched):
        present = [line for line in message.content.splitlines() if line not in earlier]
        assert any("Deal 2" in line for line in present)
        assert not any(re.search("Last trick|Trick \\d| won ", line) for line in present)


@pytest.mark.parametrize(("gap", "played"), [(0.3, 1), (0.6, 2)])
async def test_a_double_tap_plays_one_card_although_the_next_is_asked_at_once(club, gap, played):
    await club.restart(tempo=replace(NO_PAUSES, double_tap=Tempo().double_tap))
    table = await club.table("anarchy", [club.ann], players=4)
    await table.move()
    await club.skip(5)
    hand, held = table.hand(club.ann), await cards_of(table, club.ann)

    await press(club, club.ann, hand, moves_on(hand)[0])
    await club.skip(gap)
    await press(club, club.ann, hand, moves_on(hand)[0])

    assert len(await cards_of(table, club.ann)) == len(held) - played
    assert ("double tap" in hand.content) is (played == 1)


async def test_hints_and_why_stay_in_the_hand_and_go_with_the_next_move(club):
    await club.restart(workers=1)
    table = await club.table("anarchy", [club.ann], players=4, computers="basic")
    hand = table.hand(club.ann)

    for _ in range(3):
        await club.click(club.ann, hand, "Hint")
        assert "💡 **" in hand.content
        await club.click(club.ann, hand, "Why?")
        assert "(dealer)" in hand.content
        assert club.ann.dms == [hand]
        await table.move()
        assert "💡 **" not in hand.content
        assert "(dealer)" not in hand.content


async def test_every_hand_shows_both_last_tricks_although_the_last_played_itself(club):
    table = await in_the_second_deal(club)
    tricks = (await deals.get(club.database, table.id, 1)).deal.view(None).detail.tricks

    for member in club.four:
        for trick in tricks[-2:]:
            cards = " ".join(card_label(play.card) for play in trick.plays)
            assert f" won {cards}\n" in table.hand(member).content


async def test_a_move_that_leads_to_another_deal_is_told_in_one_line(club):
    table = await club.table("minimisere", players=4, pace="daily")
    for _ in range(20):
        member = (await table.awaited())[0]
        before = prompt_of(table.hand(member))
        move = next(move for move in before.buttons if move.startswith("play"))
        await table.move(move, member)
        if (after := prompt_of(table.hand(member))) and after.deal != before.deal:
            break

    (told,) = [line for line in after.message.content.splitlines() if "✓" in line]
    assert f"Deal {before.deal}:" in told
    assert before.buttons[move].label in told


async def test_long_names_that_begin_alike_are_told_apart_everywhere(club):
    club.bob.name, club.cat.name = NAMESAKES
    table = await club.lobby(target=1, stick_the_dealer=True)
    seen = [table.lobby.content, " ".join(o.label for o in table.lobby.selects[0].options)]
    await club.click(club.ann, table.lobby, "Start")
    seen += [table.room.name, table.panel.content]
    seen.append((await club.click(club.ann, table.hand(club.ann), "Why?")).content)
    seen += [(await table.finish()).content, table.lobby.content]

    for text in seen:
        assert set(re.findall(r"Maximiliana [\w…]+", text)) == {
            "Maximiliana …zollern",
            "Maximiliana …staufen",
        }


async def test_tips_stop_after_two_games_of_a_kind(club):
    assert [await has_tip_in_a_new_game(club) for _ in range(3)] == [True, True, False]
    assert await has_tip_in_a_new_game(club, "anarchy")


@pytest.mark.parametrize(("choice", "has_tips"), [("Tips always", True), ("No tips", False)])
async def test_settings_keep_tips_or_drop_them(club, choice, has_tips):
    await club.select(club.ann, await club.command(club.ann, "settings"), choice)
    assert [await has_tip_in_a_new_game(club) for _ in range(3)] == [has_tips] * 3


async def test_a_member_who_asks_for_it_confirms_every_move(club):
    table = await ordered_up(club)
    (leader,) = await table.awaited()
    await club.click(leader, await club.command(leader, "settings"), "Confirm every move")
    await club.command(leader, "hand", leader.dm)
    hand, before = table.hand(leader), await moves_made(table)
    one, other, *_ = moves_on(hand)

    await press(club, leader, hand, one)
    await club.click(leader, hand, "Back")
    await press(club, leader, hand, other)
    assert await moves_made(table) == before
    await press(club, leader, hand, other)
    assert await moves_made(table) == [*before, other]


async def test_scores_and_tricks_are_from_the_readers_side(club):
    table = await in_the_second_deal(club)
    totals = (await deals.get(club.database, table.id, 1)).deal.view(None).scores
    await table.move("order")
    while not (tricks := (await view_of(table, club.ann)).detail.tricks):
        await table.move()

    assert any(totals)
    for seat, member in enumerate(await table.seated()):
        text, is_ours = table.hand(member).content, tricks[0].winner % 2 == seat % 2
        assert f"Us **{totals[seat]}** · Them **{totals[seat - 1]}**" in text
        assert f"Tricks: us **{is_ours:d}** · them **{not is_ours:d}**" in text


async def test_a_pass_looks_different_from_every_call(club):
    table = await club.table(stick_the_dealer=False)
    for _ in range(8):
        (member,) = await table.awaited()
        calls = prompt_of(table.hand(member)).buttons
        passing = calls.pop("pass")
        assert calls
        assert passing.style not in {button.style for button in calls.values()}
        await table.move("pass")


@pytest.mark.parametrize("game", ["euchre", "anarchy"])
async def test_cards_keep_their_places_as_others_are_played(club, game):
    table = await (ordered_up(club) if game == "euchre" else club.table(game, players=4))
    while not any(move.startswith("play") for move in moves_on(table.hand(club.ann))):
        await table.move()
    places = card_places(table.hand(club.ann))

    while len(await cards_of(table, club.ann)) > 2:
        await table.move()
        held = await cards_of(table, club.ann)
        kept = [[label if label in held else "–" for label in row] for row in places]
        assert card_places(table.hand(club.ann))[: len(kept)] == kept


async def test_a_forgotten_members_remark_goes_with_them(club):
    table = await club.table()
    await club.click(club.bob, await club.click(club.bob, table.hand(club.bob), "Say"), "Thanks")
    readers = table.panel, *map(table.hand, (club.ann, club.cat, club.dan))
    assert all("💬 Bob: Thanks" in message.content for message in readers)

    privacy = await club.command(club.bob, "privacy", club.bob.dm)
    await club.click(club.bob, privacy, "Forget me")
    await club.click(club.bob, privacy, "Yes, forget me")

    for message in (table.panel, *map(table.hand, (club.ann, club.cat, club.dan))):
        assert "💬" not in message.content
        assert "Bob" not in message.content


async def test_a_deals_result_is_two_lines_and_its_working_is_one_tap_away(club):
    table = await club.table("anarchy", players=4)
    await table.move_until("Deal 1 is over")
    result = next(m for m in table.room.messages if "Deal 1 is over" in m.content)
    scores = (await deals.get(club.database, table.id, 1)).deal.view(None).scores

    (totals,) = result.content.partition("is over.**\n")[2].splitlines()
    working = (await club.click(club.eve, result, "Look back at deal 1")).content

    assert any(scores)
    for member, score in zip(await table.seated(), scores, strict=True):
        assert f"{member.name} **{score}**" + f"\xa0(+{score})" * bool(score) in totals
        assert re.search(rf"{member.name} bid .* = \*\*{score}\*\*", working)


async def test_the_result_and_the_last_hand_say_that_quitting_ended_the_game(club):
    table = await club.table("anarchy", [club.ann], players=5)
    while "quit" not in moves_on(table.hand(club.ann)):
        await table.move()

    await table.move("quit")

    assert "**Deal 2 is over.** Quitting ends the game." in table.text
    assert "Deal 2: you **−25**, quitting ends the game" in table.hand(club.ann).content


async def test_a_result_names_each_side_once_and_a_last_hand_is_from_the_readers_side(club):
    table = await club.table(target=1, casual=True)

    result = await table.finish()

    totals = (await table.state()).match.totals
    assert f"**{max(totals)}** to **0** against" in result.content
    for seat, member in enumerate(await table.seated()):
        assert result.content.count(member.name) == 1
        assert f"Us **{totals[seat]}** · Them **{totals[seat - 1]}**" in table.hand(member).content


async def test_a_shared_lead_is_not_called_a_lead(club):
    table = await club.table("minimisere", club.members, players=7)
    await table.move_until("Deal 1 is over")
    totals = (await table.state()).match.totals

    assert totals.count(max(totals)) > 1
    for total, member in zip(totals, await table.seated(), strict=True):
        assert ("level with" in table.hand(member).content) is (total == max(totals))


async def test_the_tools_stay_the_same_while_deals_side_by_side_wait_for_others(club):
    table = await club.table(pace="daily")
    member = (await table.awaited())[0]
    tools = table.hand(member).rows[-1]

    while member in await table.awaited():
        await table.move("pass", member)

    assert len(table.hand(member).rows[-1]["components"]) == len(tools["components"]) == 4
