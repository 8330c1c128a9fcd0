"""Deals side by side, and deciding ahead, as a player meets them."""

import pytest

from bot.demo.script import prompt_of
from bot.values.clock import MINUTE
from engine.games import GAMES
from tests.e2e.sights import from_eldest, labels, moves_made, moves_on, pings

AHEAD = "Decide ahead of your turn"


async def test_a_slow_lobby_names_the_variant_and_starts_when_it_is_full(club):
    table = await club.lobby(people=club.four[:3], pace="daily")
    assert "8 deals side by side" in table.lobby.content
    assert "Variant" in (await club.click(club.dan, table.lobby, "Rules")).content

    await club.click(club.dan, table.lobby, "Join")

    assert "2 moves due" in table.panel.content


@pytest.mark.parametrize("game", GAMES)
async def test_one_visit_to_one_message_deals_with_every_deal_that_waits(club, game):
    people = club.members[: GAMES[game].usual_seats]
    table = await club.table(game, people, pace="daily")
    state, hand = await table.state(), table.hand(club.ann)
    waiting = state.match.waiting_for(state.table.player(club.ann.id).seat)
    posted, visited = len(club.sandbox.journal.versions), set()

    while club.ann in await table.awaited():
        visited.add(prompt_of(hand).deal)
        await table.move(member=club.ann)

    assert len(waiting) > 1
    assert visited == set(waiting)
    assert table.hands(club.ann) == [hand]
    assert all(len(pings(club, member)) == 1 for member in people)
    later = club.sandbox.journal.versions[posted:]
    assert len([version for version in later if version.message.channel is table.room]) <= 3


async def test_a_visit_that_is_broken_off_still_shows_at_the_table(club):
    table = await club.table(pace="daily")
    before = table.panel.content
    await table.move("pass", club.ann)
    await club.skip(2 * MINUTE)
    assert table.panel.content != before


async def test_players_and_spectators_can_turn_to_any_deal(club):
    table = await club.table(pace="daily")
    before = table.hand(club.ann).content

    assert (await club.click(club.ann, table.hand(club.ann), "Next deal")).content != before
    assert "Deal 3 of 8" in (await club.select(club.eve, table.panel, "Deal 3 of 8")).content


async def test_a_match_side_by_side_ends_with_each_deal_told_once(club):
    table = await club.table(people=[club.ann], pace="daily", length=4)

    while await table.awaited():
        await table.move()
    await club.skip(2 * MINUTE)

    assert [table.text.count(f"**Deal {n} is over.**") for n in range(1, 5)] == [1] * 4


async def test_a_call_is_decided_ahead_in_private_and_can_be_withdrawn(club):
    table = await club.table()
    _, second, third, _ = await from_eldest(table)
    panel = table.panel.snapshot()

    await club.select(second, table.hand(second), "round one:pass", menu=AHEAD)
    await club.select(third, table.hand(third), "round one:order", menu=AHEAD)
    assert "📌" in table.hand(third).content
    await club.select(third, table.hand(third), "Withdraw my plans", menu=AHEAD)

    assert "📌" not in table.hand(third).content
    assert table.panel.edits == panel.edits
    await table.move("pass")
    assert await moves_made(table) == ["pass", "pass"]


async def test_a_turn_that_was_decided_ahead_notifies_nobody_but_the_next(club):
    table = await club.table(pace="daily", target=10)
    _, second, third, _ = await from_eldest(table)
    await club.select(second, table.hand(second), "round one:pass", menu=AHEAD)

    await table.move("pass")

    assert (len(pings(club, second)), len(pings(club, third))) == (0, 1)


@pytest.mark.parametrize("game", GAMES)
async def test_in_every_game_a_card_can_be_queued(club, game):
    table = await club.table(game, club.members[: GAMES[game].usual_seats])
    for _ in range(40):
        menus = (menu for member in table.people for menu in table.hand(member).selects)
        if any(option.value.startswith("trick 1:play") for m in menus for option in m.options):
            return
        await table.move()
    pytest.fail("No hand ever offered it.")


async def test_forced_cards_and_standing_answers_are_a_tap_each_and_warn_honestly(club):
    table = await club.table(defend_alone="always")
    for member in club.four:
        more = await club.click(member, table.hand(member), "More")
        await club.click(member, more, "I never defend alone")
    assert "speed can still hint" in more.content

    await club.click(club.dan, more, "Play my forced cards")
    await table.move("order")
    await table.move()

    assert "✓ Play my forced cards" in labels(await club.command(club.dan, "settings"))
    (leader,) = await table.awaited()
    assert moves_on(table.hand(leader))[0].startswith("play")
