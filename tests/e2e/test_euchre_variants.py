"""Euchre for two and three, and its house rules, as members meet them."""

import re

import pytest

from bot.store import deals
from tests.e2e.house_rules import EVERY_HOUSE_RULE, table_with
from tests.e2e.sights import from_eldest, labels, moves_made, pings
from tests.e2e.truth import assert_true
from tests.engine.euchre_table import HANDS, euchre, poor, stack

SHOWN = "9♣ 9♦ 9♠ 10♣ 10♦"
MARCH = "JH JD AH KH QH", "AS KS QS JS TS", "AC KC QC JC TC"


@pytest.fixture
def dealing(club, monkeypatch):
    """Open a table that gets these deals. Return it, and its people from eldest on."""

    async def dealing(first, *later, **options):
        stack(monkeypatch, first, *later)
        people = club.members[: first.setup.seats]
        table = await table_with(club, first.setup.rules, people, **options)
        return table, await from_eldest(table)

    return dealing


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("pace", ["live", "daily"])
async def test_two_or_three_play_a_game_without_a_word_about_partners(club, seats, pace):
    table = await club.table(people=club.members[:seats], players=seats, pace=pace)
    more = await club.click(club.ann, table.hand(club.ann), "More")

    await table.finish()

    await assert_true(table)
    said = [version.message.all_text for version in club.sandbox.journal.versions]
    assert [text for text in said if re.search(r"(?i)partner|alone|\bus\b|🤝\u2060", text)] == []
    assert "Play my forced cards" in more.all_text


@pytest.mark.parametrize("seats", [2, 3, 4])
async def test_a_game_under_every_house_rule_is_won_by_two(club, monkeypatch, seats):
    stack(monkeypatch, poor(seats, **EVERY_HOUSE_RULE))
    table = await table_with(club, EVERY_HOUSE_RULE, [club.ann], players=seats, computers="basic")
    assert "to 10, win by two" in table.panel.content

    await table.finish()

    await assert_true(table)
    *_, second, best = sorted(set((await table.state()).match.totals))
    assert best >= max(10, second + 2)
    first = await deals.get(club.database, table.id, 1)
    assert first.deal.setup.rules["going_under"]


async def test_a_hand_says_why_play_goes_on_when_two_reach_the_target_together(club, monkeypatch):
    stack(monkeypatch, euchre("9C TC 9D TD 9S", "JH JD AH KH QH", "AC KC QC JC AS"))
    table = await club.table(people=club.members[:3], players=3, target=2)
    eldest, *_ = await from_eldest(table)
    await table.move("order")

    while not (await table.state()).match.finished:
        assert "level at the target" not in table.hand(eldest).content
        await table.move()

    assert "level at the target, so play goes on" in table.hand(eldest).content


async def test_each_of_three_is_told_who_scored(dealing):
    table, (ann, bob, _) = await dealing(euchre(*MARCH))
    await table.move("order")
    await table.move("discard 9H")

    await table.move_until("Deal 1 is over")

    assert "Deal 1: you **+3**, a march" in table.hand(ann).content
    assert f"Deal 1: {ann.name} **+3**, a march" in table.hand(bob).content


async def test_one_of_two_who_resigns_has_no_side(club):
    table = await club.table(people=club.members[:2], players=2)
    more = await club.click(club.ann, table.hand(club.ann), "More")

    assert "and you lose" in (await club.click(club.ann, more, "Resign")).content


async def test_a_redeal_is_told_once_everywhere_and_the_game_goes_on(club, dealing):
    table, (eldest, second, _) = await dealing(poor(3, farmers_hand=True), euchre(*HANDS[:3]))

    await table.move("redeal")
    await club.restart()
    await table.move("order")

    told = f"{eldest.name} showed {SHOWN} and asked for a **redeal**"
    assert table.text.count(told) == table.text.count("ordered up the 9♥") == 1
    assert f"Redeal: {eldest.name} showed {SHOWN}" in table.hand(second).content
    assert told in (await club.click(second, table.hand(second), "Why?")).content
    more = await club.click(club.gus, table.panel, "More")
    assert told in (await club.click(club.gus, more, "Look back")).content
    await assert_true(table)


async def test_buttons_and_menus_of_the_old_cards_do_nothing_with_the_new(club, dealing):
    table, (eldest, second, _) = await dealing(poor(3, farmers_hand=True), euchre(*HANDS[:3]))
    buttons, menu = table.hand(eldest).snapshot(), table.hand(second).snapshot()
    await table.move("redeal")

    await club.click(eldest, buttons, "Order up")
    await club.select(second, menu, "round one:order")

    assert await moves_made(table) == []
    assert "out of date" in table.hand(second).content
    await club.select(second, table.hand(second), "round one:order")
    await table.move("pass")
    assert await moves_made(table) == ["pass", "order"]


async def test_at_a_slow_table_a_redeal_brings_eldest_back(club, dealing):
    deal = euchre("JH AH KH AS KS", "9C 9D 9S TC TD", farmers_hand=True, length=2)
    table, (eldest, _) = await dealing(deal, euchre(*HANDS[:2]), pace="daily", format="fixed")
    await table.move("pass")
    await club.skip(3600)
    before = len(pings(club, eldest))

    await table.move("redeal")

    (notice,) = pings(club, eldest)[before:]
    assert "Your turn" in notice.content
    assert f"showed {SHOWN}" in notice.content


async def test_going_under_keeps_the_cards_in_place_and_hides_those_taken(dealing):
    table, (eldest, second) = await dealing(poor(2, going_under=True))
    await table.move("under")
    places = labels(table.hand(eldest))[:5]

    await table.move("discard 9C")
    assert labels(table.hand(eldest))[:5] == ["–" if at == "9♣" else at for at in places]
    await table.move("discard 9D")
    await table.move("discard 9S")

    assert "Your cards: **10♥ J♣ 10♣ Q♦ 10♦**" in table.hand(eldest).content
    assert table.text.count("**went under**, swapping 9♣ 9♦ 9♠") == 1
    assert not re.search("10♥|J♣|Q♦", table.text + table.hand(second).all_text)
