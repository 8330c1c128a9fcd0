"""Playing a challenge, and its result."""

import asyncio
import re
from dataclasses import replace

import pytest

from bot.demo.duplicate import labels_on, moves_on
from bot.features.challenges.comparing import compared
from bot.features.duplicate.deals import margin_of
from bot.present.words import margin_text
from bot.tables.search_pool import SearchPool
from bot.values.clock import NO_PAUSES
from bot.values.variants import VARIANTS
from tests.features.challenges.duel import Duel, first, last
from tests.features.daily.test_daily import forge, workers  # noqa: F401


async def totals(duel, *members):
    return [sum(map(margin_of, await duel.plays(member))) for member in members]


@pytest.mark.parametrize("game", VARIANTS)
async def test_both_play_the_same_cards_and_the_better_total_wins(club, game):
    duel = await Duel.played(club, club.ann, club.bob, game=game)
    anns, bobs = await duel.plays(club.ann), await duel.plays(club.bob)
    assert [play.deal.setup for play in anns] == [play.deal.setup for play in bobs]
    assert len(anns[0].deal.setup.hands) == (VARIANTS[game].seats or anns[0].game.usual_seats)
    ann, bob = await totals(duel, club.ann, club.bob)
    outcome = "Ann beat Bob" if ann > bob else "Bob beat Ann" if bob > ann else "Ann and Bob drew"
    text = duel.result.content
    assert outcome in text
    assert f"Ann **{margin_text(ann)}** · Bob **{margin_text(bob)}**" in text
    for number, (one, other) in enumerate(zip(anns, bobs, strict=True), 1):
        margins = f"Ann **{margin_text(margin_of(one))}** · Bob **{margin_text(margin_of(other))}**"
        assert f"**Deal {number}:** {margins}" in text
    assert outcome in duel.invitation.content
    assert not duel.invitation.buttons


async def test_computers_that_are_fickle_answer_the_same_play_alike(club, workers):  # noqa: F811
    duel = await Duel.made(club, club.ann, game="squint")
    await duel.play(club.ann, duel.hand)
    await duel.play(club.bob, await duel.accept(club.bob))
    assert await duel.plays(club.ann) == await duel.plays(club.bob)
    assert "Ann and Bob drew" in duel.result.content
    assert duel.result.content.count("Both played it alike.") == 3
    assert workers.levels == {(False, "good")}
    assert not await club.database.fetch("SELECT 1 FROM challenge_replies")


async def test_the_result_names_the_card_at_which_the_two_parted(club):
    duel, asked, parted = await Duel.made(club, club.ann, club.bob), [], []

    def like_ann_but_once(moves):
        asked.append(moves)
        if not parted and len(moves) > 1 and first(moves).startswith("play"):
            parted.append(len(asked))
            return last(moves)
        return first(moves)

    await duel.play(club.ann, duel.hand)
    await duel.play(club.bob, await duel.accept(club.bob), like_ann_but_once)
    options = asked[parted[0] - 1]
    (found,) = re.findall(
        r"Parted at trick (\d): Ann \*\*(.+)\*\* · Bob \*\*(.+)\*\*", duel.result.content
    )
    signs = str.maketrans({"S": "♠", "H": "♥", "C": "♣", "D": "♦", "T": "10"})
    cards = [move[-2:].translate(signs) for move in (first(options), last(options))]
    assert [card.replace("\ufe0f", "") for card in found[1:]] == cards
    assert duel.result.content.count("Both played it alike.") == 2
    differing = [
        p
        for p, q in zip(await duel.plays(club.ann), await duel.plays(club.bob), strict=True)
        if p != q
    ]
    own = [str(move) for seat, move in differing[0].moves if seat == 0 and move.verb == "play"]
    assert own.index(first(options)) + 1 == int(found[0])


async def test_discards_in_another_order_are_no_parting(club):
    for _ in range(10):
        duel = await Duel.made(club, club.ann, game="squint")
        await duel.play(club.ann, duel.hand, last)
        for play in await duel.plays(club.ann):
            at = [
                i
                for i, (seat, move) in enumerate(play.moves)
                if (seat, move.verb) == (0, "discard")
            ]
            if len(at) > 1:
                moves = list(play.moves)
                moves[at[0]], moves[at[1]] = moves[at[1]], moves[at[0]]
                assert compared(play, replace(play, moves=tuple(moves))).parting is None
                return
    raise AssertionError("Ann never discarded")


async def test_nothing_is_spoiled_until_both_are_done(club):
    duel = await Duel.made(club, club.ann, club.bob)
    assert "Hint" not in labels_on(duel.hand)
    own = await duel.play(club.ann, duel.hand)
    assert "Not accepted yet" in own.content
    await duel.accept(club.bob)
    assert len(duel.posts) == 1
    for member in (club.ann, club.bob, club.cat):
        for verb in (f"challenge-line:{duel.id}:1:0", f"challenge-review:{duel.id}"):
            answer = await club.click(member, duel.invitation, forge(duel.invitation, f"1:{verb}"))
            assert "wait until both have played" in answer.content
    assert "No such game" in (await club.command(club.bob, "history")).content


async def test_there_is_one_attempt_and_it_goes_on_after_a_restart(club):
    duel = await Duel.made(club, club.ann, club.bob)
    old = first(moves_on(duel.hand).values())
    await duel.move(club.ann, duel.hand)
    made = await duel.plays(club.ann)
    await club.restart()
    for hand in (
        await club.command(club.ann, "hand"),
        await club.command(club.ann, "challenge", member=club.bob),
        await club.select(club.ann, await club.command(club.ann, "games"), str(duel.id)),
    ):
        assert moves_on(hand) == moves_on(duel.hand)
    assert "out of date" in (await club.click(club.ann, hand, forge(hand, old))).content
    assert await duel.plays(club.ann) == made
    await duel.play(club.ann, hand)
    again = await duel.accept(club.ann)
    assert "You have played your deals" in again.content
    assert not moves_on(again)


async def test_both_lines_can_be_replayed_by_whoever_sees_the_channel(club):
    duel = await Duel.played(club, club.ann, club.bob, game="minimisere")
    line = await club.click(club.cat, duel.result, "Replay")
    one = line.content
    other = (await club.click(club.cat, line, "The other line")).content
    assert {*re.findall(r"As (\w+) played it", one + other)} == {"Ann", "Bob"}
    assert "Trick 1" in one
    assert "Deal 3 of 3" in (await club.click(club.cat, line, "Deal 3")).content
    assert (await club.click(club.cat, line, "Result")).content == duel.result.content
    assert "only for the two" in (await club.click(club.cat, duel.result, "Rematch")).content


async def test_a_rematch_is_one_tap_for_each(club):
    duel = await Duel.played(club, club.ann, club.bob, game="minimisere")
    (told,) = duel.dms(club.ann)
    assert told.content == duel.result.content
    assert not duel.dms(club.bob)
    again = Duel(club, await club.click(club.ann, told, "Rematch"))
    assert "Rematch" in labels_on(told)
    assert "Minimisère" in again.hand.content
    assert "challenges Bob" in again.invitation.content
    for _ in range(2):
        hand = await club.click(club.bob, duel.result, "Rematch")
        assert moves_on(hand) == moves_on(again.hand)
    assert "Ann against Bob" in again.invitation.content


async def test_giving_up_is_a_loss_of_which_the_other_hears_when_done(club):
    duel = await Duel.made(club, club.ann, club.bob)
    hand = await duel.accept(club.bob)
    await club.click(club.bob, hand, "Why?")
    assert "counts as a loss" in (await club.click(club.bob, hand, "Give up")).content
    assert moves_on(await club.click(club.bob, hand, "Back"))
    assert "You gave up" in (await duel.give_up(club.bob, hand)).content
    assert not duel.result
    await duel.play(club.ann, duel.hand)
    assert "Ann beat Bob" in duel.result.content
    assert "Bob gave up." in duel.result.content
    line = await club.click(club.ann, duel.result, "Replay")
    await club.click(club.ann, line, "Deal 2")
    assert "Bob did not play" in (await club.click(club.ann, line, "The other line")).content


async def test_a_challenge_is_withdrawn_only_before_the_first_move(club):
    duel = await Duel.made(club, club.ann, club.bob)
    await club.click(club.ann, duel.hand, "Why?")
    assert "called off" in (await club.click(club.ann, duel.hand, "Withdraw")).content
    assert not duel.invitation.buttons

    duel = await Duel.made(club, club.ann, club.bob)
    await duel.move(club.ann, duel.hand)
    assert "stays on offer" in (await club.click(club.ann, duel.invitation, "Decline")).content
    await duel.give_up(club.ann, duel.hand)
    await duel.play(club.bob, await duel.accept(club.bob))
    assert "Bob beat Ann" in duel.result.content


async def test_twenty_are_answered_while_the_one_worker_is_still_thinking(club, monkeypatch):
    is_free, at_once = asyncio.Event(), []

    async def run(_pool, _function, knowledge, *_args, within):
        at_once.append(knowledge)
        try:
            assert len(at_once) == 1
            await is_free.wait()
        finally:
            at_once.pop()
        return knowledge.view.legal[0]

    monkeypatch.setattr(SearchPool, "run", run)
    await club.restart(workers=1, tempo=replace(NO_PAUSES, click_waits=0.001))
    crowd = [club.sandbox.add_member(f"Member {n}", club.guild) for n in range(20)]
    replies = await asyncio.gather(
        *(m.command(club.channel, "challenge", member=club.ann, game="squint") for m in crowd)
    )
    hands = [await reply.finished() for reply in replies]
    assert sum("Refresh" in labels_on(hand) for hand in hands) > 10
    is_free.set()
    await club.settle()
    assert all(map(moves_on, hands))
