"""Hints and reviews, by their buttons, with a real worker."""

import re

import pytest

from bot.features.coach import service as coaching
from bot.store import deals
from bot.tables import endings, seats
from bot.tables.search_pool import Unavailable
from bot.values.refusals import Refusal
from bot.values.table import Origin, Status
from engine.players import Knowledge
from engine.players.coach import advise
from tests.e2e.house_rules import EVERY_HOUSE_RULE, table_with
from tests.e2e.sights import from_eldest
from tests.engine.euchre_table import HANDS, POOR_HANDS, euchre, poor, stack


@pytest.fixture
async def coached(club):
    await club.restart(workers=1)
    return club


async def review(club, table, member):
    before = {message.id for message in member.sees(table.room)}
    await club.click(member, table.result, "Review my play")
    return [message for message in member.sees(table.room) if message.id not in before]


async def own_decisions(club, table, member):
    found = await coaching.decisions_at(club.database, await table.state(), member.id)
    return [(decision.history.number, decision.at) for decision in found]


async def all_decisions(club, table, member):
    seat = (await table.state()).table.player(member.id).seat
    found = coaching.decisions(await deals.finished(club.database, table.id), seat)
    return [(decision.history.number, decision.at) for decision in found]


async def test_a_hint_is_the_coachs_advice_in_private_and_the_same_each_time(coached):
    club = coached
    table = await club.table(people=[club.ann], computers="basic")
    state = await table.state()
    seat = state.table.player(club.ann.id).seat
    advice = advise(Knowledge.of(state.match.live[1], seat), 0)
    hand = table.hand(club.ann)
    labels = {b.custom_id.split(":")[-1]: b.label for b in hand.buttons}

    first = await club.click(club.ann, hand, "Hint")
    again = await club.click(club.ann, hand, "Hint")

    assert first.id == hand.id
    assert f"💡 **{labels[str(advice.best)]}**" in first.content
    assert again.content == first.content
    assert (await table.state()).match.live[1] == state.match.live[1]


async def test_a_hint_is_checked_at_the_click(club):
    table = await club.table(casual=True)
    (awaited,) = await table.awaited()
    old = table.hand(awaited).snapshot()

    await table.move("pass")
    assert "no move to make" in (await club.click(awaited, old, "Hint")).content

    await club.tables.do(table.id, seats.vacate, awaited.id)
    assert "A computer has your seat" in (await club.click(awaited, old, "Hint")).content

    league = Origin("league", 1, "Round 1")
    await club.tables.do(table.id, lambda change: setattr(change.table, "origin", league))
    assert "no hints in a league" in (await club.click(awaited, old, "Hint")).content

    await club.tables.do(table.id, lambda change: setattr(change.table, "origin", None))
    await club.tables.do(table.id, endings.close, Status.ENDED)
    assert "closed" in (await club.click(awaited, old, "Hint")).content


async def test_a_rated_game_has_no_hint_and_no_review_while_it_lasts(club):
    table = await club.table()
    await table.move_until("Deal 1 is over")
    (awaited,) = await table.awaited()
    state = await table.state()

    assert "Hint" not in [button.label for button in table.hand(awaited).buttons]
    with pytest.raises(Refusal, match="RATED"):
        coaching.position(state, awaited.id, 2)
    with pytest.raises(Refusal, match="STILL_PLAYING"):
        await coaching.decisions_at(club.database, state, awaited.id)


async def test_without_workers_the_coach_says_that_it_is_absent(club):
    table = await club.table(people=[club.ann], target=1)
    assert "no coach here" in (await club.click(club.ann, table.hand(club.ann), "Hint")).content

    await table.finish()
    coaching._cache.clear()
    (answer,) = await review(club, table, club.ann)
    assert "no coach here" in answer.content


async def test_a_review_is_private_and_shows_the_dearest_decisions(coached):
    club = coached
    table = await club.table("minimisere", players=4, target=1)
    await table.finish()
    public = len(club.eve.sees(table.room))

    for member in table.people:
        heading, *mistakes = await review(club, table, member)
        if mistakes:
            break

    made = len(await all_decisions(club, table, member))
    assert f"I looked at your {made} decision" in heading.content
    assert 1 <= len(mistakes) <= 3
    for message in mistakes:
        assert re.search(r"Your move: \*\*(.+)\*\*\nMy move: \*\*(?!\1\*)", message.content)
        assert re.search("points lost|Too close to call", message.content)
        assert "> Your cards:" in message.content
    assert len(club.eve.sees(table.room)) == public
    (refusal,) = await review(club, table, club.eve)
    assert "for those who played" in refusal.content


async def test_a_review_that_is_cut_short_says_so_and_a_busy_coach_too(coached, monkeypatch):
    club, answered = coached, []
    table = await club.table("minimisere", players=4, target=1)
    await table.finish()
    coaching._cache.clear()
    run_for = club.bot.services.search_pool.run_for

    async def once(*question):
        if answered:
            raise Unavailable
        answered.append(question)
        return await run_for(*question)

    monkeypatch.setattr(club.bot.services.search_pool, "run_for", once)

    assert "only the last of your" in (await review(club, table, club.ann))[0].content
    assert "busy" in (await review(club, table, club.bob))[0].content


async def test_a_seats_moves_are_shared_out_between_its_player_and_a_substitute(club):
    table = await club.table("anarchy", length=4)
    for _ in range(8):
        await table.move()
    await club.tables.do(table.id, seats.vacate, club.bob.id)
    await club.settle()
    await club.click(club.eve, table.panel, "Take a seat")
    table.people.append(club.eve)
    await table.move_until("Deal 1 is over")
    await table.move(member=club.eve)
    await club.tables.do(table.id, endings.close, Status.ENDED)

    of_seat = await all_decisions(club, table, club.bob)
    assert {number for number, _ in of_seat} == {1}
    assert await own_decisions(club, table, club.bob) == of_seat[:2]
    assert await own_decisions(club, table, club.eve) == of_seat[3:]


async def test_a_move_made_when_time_ran_out_is_not_the_players(club):
    table = await club.table(target=1)
    (late,) = await table.awaited()
    await club.skip(125)
    await table.finish()

    assert await own_decisions(club, table, late) == (await all_decisions(club, table, late))[1:]


async def test_a_review_counts_a_members_moves_on_over_a_redeal(club, monkeypatch):
    first = euchre("AS KS QD QC KC", POOR_HANDS[0], upcard="JH", farmers_hand=True, target=1)
    stack(monkeypatch, first, euchre(*HANDS[:2], farmers_hand=True, target=1))
    table = await table_with(club, first.setup.rules, club.members[:2], target=1)
    eldest, dealer = await from_eldest(table)
    # Eldest's first move is made for them when time runs out.
    await club.skip(125)
    await table.move("redeal")
    await table.move("order")
    await table.finish()

    async def made(member):
        found = await coaching.decisions_at(club.database, await table.state(), member.id)
        return [(history.redeals, history.moves[at][1].verb) for history, at in found]

    assert (await made(dealer))[:2] == [(0, "redeal"), (1, "discard")]
    assert (await made(eldest))[0] == (1, "order")


@pytest.mark.parametrize("seats", [2, 3])
async def test_a_poor_hand_gets_a_hint_and_a_review_without_a_partner(coached, monkeypatch, seats):
    club, rules = coached, EVERY_HOUSE_RULE | {"win_by_two": False}
    stack(monkeypatch, poor(seats, target=1, **rules))
    table = await table_with(club, rules, club.members[:seats], target=1, casual=True)
    eldest, *_ = await from_eldest(table)

    hint = (await club.click(eldest, table.hand(eldest), "Hint")).content
    await table.move("pass")
    await table.finish()
    reviewed = "\n".join(message.content for message in await review(club, table, eldest))

    assert re.search(r"💡 \*\*(Redeal|Go under)\*\* · You are likelier to score", hint)
    assert re.search(r"Your move: \*\*Pass\*\*\nMy move: \*\*(Redeal|Go under)", reviewed)
    assert not re.search("(?i)partner|alone|your side", hint + reviewed)
