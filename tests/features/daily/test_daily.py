"""The daily deal, as members and moderators meet it."""

import asyncio
import json
import re
from collections import Counter
from random import Random
from unittest.mock import AsyncMock

import pytest

from bot.demo.daily import attempt, play_daily
from bot.demo.duplicate import moves_on
from bot.demo.stage import staged
from bot.features.daily import privacy
from bot.features.daily import sql as daily
from bot.features.daily.attempts import DailyAttempts
from bot.features.duplicate.values import DEALS, EXPERT, SEAT
from bot.features.standings.settings import changing
from bot.store import restrictions
from bot.tables.search_pool import SearchPool, Unavailable
from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.forgotten import fingerprint
from bot.values.server import Server
from engine.cards import JOKER
from engine.games import GAMES
from engine.games.euchre.bidding import REDEAL
from engine.players import choose
from sandbox import Permission
from tests.e2e.club import NOON
from tests.e2e.house_rules import EVERY_HOUSE_RULE
from tests.engine.euchre_table import BURIED, POOR_HANDS, euchre, poor, stack

first, last = min, max


class Fickle:
    """Workers that would hardly ever answer twice alike, and that can be made busy."""

    def __init__(self):
        self.is_busy, self.levels, self._asked = False, set(), Counter()

    async def run(self, function, *args, within):
        await asyncio.sleep(0)
        if function is not choose:
            return None
        knowledge, level, _ = args
        if self.is_busy:
            raise Unavailable
        self.levels.add((knowledge.seat == 0, level))
        position = f"{knowledge.view.place.number} {knowledge.seat} {knowledge.moves()}"
        self._asked[position] += 1
        return Random(f"{position} {self._asked[position]}").choice(knowledge.view.legal)


@pytest.fixture
async def workers(club, monkeypatch):
    fickle = Fickle()
    monkeypatch.setattr(SearchPool, "run", fickle.run)
    await club.restart(workers=1)
    return fickle


async def turn_on(club, **options):
    await club.command(club.ann, "daily-setup", on=True, **options)
    return await today(club)


async def turn_on_with(club, rules):
    await club.command(
        club.ann, "setup rules", game="Euchre", name="Ours", rules=rules, default=True
    )
    return await turn_on(club)


async def today(club):
    return await daily.latest_day(club.database, club.guild.id)


async def play(club, member):
    board = await attempt(club.sandbox, member, club.channel, first)
    await club.settle()
    return board


async def play_deal(club, member):
    hand = await (await member.command(club.channel, "daily")).finished()
    while moves := moves_on(hand):
        await (await member.click(hand, moves[first(moves)])).finished()


async def close(club):
    await club.skip((await today(club)).closes_at - club.clock.now())
    return club.channel.messages[-1]


async def lines_of(club, day, member):
    return [play.moves for play in await daily.plays(club.database, day.id, member.id)]


def forge(message, custom_id):
    """Make a message's first button one that the bot would not have offered."""
    message.components[0]["custom_id"] = custom_id
    return custom_id


async def daily_jobs(club):
    return await club.database.value("SELECT COUNT(*) FROM jobs WHERE kind LIKE ?", "daily%")


async def test_nothing_is_dealt_without_the_search_or_by_looking_at_the_setup(club):
    assert "switched off" in (await club.command(club.bob, "daily")).content
    assert "moderators" in (await club.command(club.bob, "daily-setup", on=True)).content
    assert "switched off" in (await club.command(club.ann, "daily-setup", on=True)).content
    assert "not a game" in (await club.command(club.ann, "daily-setup", games="snap")).content
    for options in ({}, {"hour": "7pm"}):
        shown = await club.command(club.ann, "daily-setup", **options)
        assert "nothing is posted" in shown.content
        assert "Members can play" in shown.content
        assert "a day each: Euchre" in shown.content
    await club.skip(3 * DAY)
    assert (club.channel.messages, await today(club)) == ([], None)


@pytest.mark.both_databases
async def test_without_setup_a_day_is_dealt_on_request_and_scored_in_silence(club, workers):
    await asyncio.gather(play(club, club.bob), play(club, club.cat))
    await club.skip(5 * DAY)

    day = await today(club)
    assert (day.number, day.is_scored, await daily_jobs(club)) == (1, True, 0)
    assert club.channel.messages == []
    earlier = await club.click(club.bob, await play(club, club.bob), "Earlier day")
    assert "**Cat**" in earlier.content
    assert "The best line" in (await club.click(club.bob, earlier, "The cards")).content


async def test_on_request_each_evening_has_new_deals_and_an_idle_day_ends_a_streak(club, workers):
    await club.skip(11 * HOUR)
    boards = []
    for days_on in (1, 1, 2, 1, 0):
        boards.append((await play(club, club.bob)).content)
        await club.skip(days_on * DAY)

    streaks = [re.findall(r"(\d) days in a row", board) for board in boards]
    assert streaks == [[], ["2"], ["3"], [], ["2"]]


async def test_a_day_asked_for_in_its_last_minutes_runs_on(club, workers):
    await club.skip(12 * HOUR - 2 * MINUTE)
    await club.command(club.bob, "daily")

    assert (await today(club)).closes_at == NOON + 36 * HOUR


@pytest.mark.parametrize("idle", [0, 3 * DAY])
async def test_turning_it_on_announces_the_day_and_revives_no_streak(club, workers, idle):
    await play(club, club.bob)
    await club.skip(idle)

    day = await turn_on(club)

    (opening,) = club.channel.messages
    assert f"Daily deal {day.number}" in opening.content
    assert "in a row" not in (await play(club, club.bob)).content
    assert "Results" in (await close(club)).content


@pytest.mark.parametrize("release", ["this", "earlier"])
async def test_turned_off_it_deals_nothing_even_on_request(club, workers, release):
    await club.command(club.ann, "daily-setup", on=False)
    if release == "earlier":
        async with club.database.transaction() as tx:
            tx.write("UPDATE daily_setups SET state = ?", '{"is_on":false,"games":["euchre"]}')

    assert "is off" in (await club.command(club.ann, "daily-setup", hour="7am")).content
    assert "is off" in (await club.command(club.bob, "daily")).content
    assert await today(club) is None


@pytest.mark.parametrize("game", GAMES)
async def test_the_same_play_meets_the_same_answers(club, workers, game):
    day = await turn_on(club, games=game)
    await asyncio.gather(play_deal(club, club.ann), play_deal(club, club.bob))
    await club.restart()
    await play_deal(club, club.cat)
    ann, bob, cat = [await lines_of(club, day, member) for member in club.members[:3]]
    assert ann
    assert ann == bob == cat
    assert workers.levels == {(True, "expert"), (False, "good")}
    results = await close(club)
    assert [results.content.count(f"**{name}**") for name in ("Ann", "Cat", "🤖Expert")] == [1] * 3
    assert "The best line" in (await club.click(club.dan, results, "The cards")).content


async def test_a_redeal_brings_everybody_the_same_new_cards(club, workers, monkeypatch):
    stack(monkeypatch, poor())
    day = await turn_on_with(club, "farmer's hand")

    for member in (club.bob, club.cat):
        hand = await club.command(member, "daily")
        await club.click(member, hand, "Redeal")
        assert "Deal 1 of 3" in hand.content
        assert "Redeal: you showed 9♣ 9♦ 9♠ 10♣ 10♦" in hand.content
        await club.restart()
        await play_deal(club, member)

    (bob,), (cat,) = [await daily.plays(club.database, day.id, m.id) for m in (club.bob, club.cat)]
    assert bob == cat
    assert (bob.redeals, bool(bob.deal.awaited)) == (1, False)


async def test_a_computers_redeal_is_told_and_not_repeated_for_like_cards(
    club, workers, monkeypatch
):
    async def redeal_once(pool, function, knowledge, *args, within):
        view = knowledge.view
        return REDEAL if REDEAL in view.legal and not view.detail.redeal else view.legal[0]

    monkeypatch.setattr(SearchPool, "run", redeal_once)
    # The expert plays the day too, and would use up the second deal.
    monkeypatch.setattr(DailyAttempts, "play_expert", AsyncMock())
    deal = euchre(POOR_HANDS[1], POOR_HANDS[0], *POOR_HANDS[2:], upcard=BURIED)
    stack(monkeypatch, *[deal] * (DEALS + 1))
    await turn_on_with(club, "farmer's hand")
    hand = await club.command(club.bob, "daily")

    await club.click(club.bob, hand, "Pass")
    assert "asked for a **redeal**" in (await club.click(club.bob, hand, "Why?")).content
    await club.click(club.bob, hand, "Pass")

    details = (await club.click(club.bob, hand, "Why?")).content
    assert "Round 1: everybody passed." in details
    assert not re.search("asked for a|Bob passed", details)


async def test_the_cards_of_a_day_show_the_first_deal_and_the_redeal(club, workers, monkeypatch):
    async def redeal_if_possible(pool, function, knowledge, *args, within):
        return REDEAL if REDEAL in knowledge.view.legal else knowledge.view.legal[0]

    monkeypatch.setattr(SearchPool, "run", redeal_if_possible)
    stack(monkeypatch, poor())
    await turn_on_with(club, "farmer's hand")
    await club.click(club.bob, await club.command(club.bob, "daily"), "Redeal")

    cards = (await club.click(club.dan, await close(club), "The cards")).content

    first_cards, _, later = cards.partition("Its cards after the redeal:")
    assert "**9♠ 10♣ 9♣ 10♦ 9♦**" in first_cards
    assert "asked for a **redeal**" in later


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ("american, no trump, first to 7, win by two", ["American · No trump"]),
        ("first to 7, win by two", []),
    ],
)
async def test_the_first_hand_names_the_unusual_rules_that_count(club, workers, rules, named):
    await turn_on_with(club, rules)

    hand = await club.command(club.bob, "daily")

    assert re.findall("Rules: (.*)", hand.content) == named
    details = await club.click(club.bob, hand, "Why?")
    assert re.findall("Rules: (.*)", details.content) == (named or ["Classic"])


async def test_a_day_under_every_house_rule_is_played_and_scored(club, workers, monkeypatch):
    stack(monkeypatch, poor())
    day = await turn_on_with(club, ", ".join(EVERY_HOUSE_RULE))
    hand = await club.command(club.bob, "daily")
    for button in ("Go under", "9♣", "9♦", "9♠"):
        await club.click(club.bob, hand, button)
    assert "You put under 9♣ 9♦ 9♠" in hand.content

    await play(club, club.bob)
    results = await close(club)

    assert len((await daily.margins(club.database, day.id))[club.bob.id]) == 3
    assert "The best line" in (await club.click(club.dan, results, "The cards")).content


async def test_the_hand_names_ones_partner(club, workers):
    await turn_on(club)

    hand = await club.command(club.bob, "daily")

    assert set(re.findall(r"🤝\u2060🤖\u2060(\w+)", hand.content)) == {"Dot"}
    details = await club.click(club.bob, hand, "Why?")
    assert "Bob & 🤖Dot against 🤖Pip & 🤖Chip" in details.content.replace("\u2060", "")


async def test_there_is_one_attempt_and_it_can_be_resumed(club, workers):
    day = await turn_on(club, games="anarchy")
    old = (await club.command(club.bob, "daily")).snapshot()
    hand = await club.command(club.bob, "daily")
    await club.click(club.bob, hand, first(moves_on(hand).values()))
    assert "Hint" not in [button.label for button in hand.buttons]
    before = await lines_of(club, day, club.bob)
    assert moves_on(hand)
    await club.restart()
    assert moves_on(await club.command(club.bob, "daily")) == moves_on(hand)
    assert "out of date" in (await club.click(club.bob, old, last(moves_on(old).values()))).content
    await club.click(club.bob, hand, forge(hand, f"1:daily-deal:{day.id}:2"))
    assert await lines_of(club, day, club.bob) == before
    await play(club, club.bob)
    assert "You are number" in (await club.command(club.bob, "daily")).content


async def test_a_member_waits_for_a_worker_and_a_job_finishes_the_reply(club, workers):
    await turn_on(club, games="anarchy")
    workers.is_busy = True
    hand = await club.command(club.bob, "daily")
    assert "computers are busy" in hand.content
    assert moves_on(hand) == {}
    workers.is_busy = False
    await club.skip(MINUTE)
    assert moves_on(hand)


async def test_nothing_spoils_an_open_day(club, workers):
    day = await turn_on(club)
    board = await play(club, club.bob)
    shared = await club.click(club.bob, board, "Share")
    assert "already" in (await club.click(club.bob, board, "Share")).content
    onlooker = await club.click(club.cat, club.channel.messages[0], "Board")
    assert "Bob" in onlooker.content
    assert not shared.ephemeral
    assert not set("♠♥♦♣+−") & set(shared.content + onlooker.content)
    for id in (f"1:daily-cards:{day.id}:1", f"1:daily-review:{day.id}"):
        assert "wait until" in (await club.click(club.bob, board, forge(board, id))).content
    assert (await privacy.export(club.database, club.bob.id))["daily"][0]["deals"] == []
    await close(club)
    data = json.loads(json.dumps(await privacy.export(club.database, club.bob.id)))
    assert len(data["daily"][0]["deals"]) == 3
    results = club.channel.messages[-1]
    assert "Daily deal 1" in (await club.click(club.bob, results, "Review my play")).content
    assert "none of" in (await club.click(club.cat, results, "Review my play")).content


async def test_a_day_closes_once_after_downtime_and_streaks_survive_it(club, workers):
    await turn_on(club, games="Euchre, Minimisère")
    await play(club, club.bob)
    late = await club.command(club.cat, "daily")
    await club.restart(down_for=5 * DAY)
    await club.restart()
    _, results = club.channel.messages
    assert "Results: Daily deal 1 · Euchre" in results.content
    assert "Daily deal 2 · Minimisère" in results.content
    assert "has closed" in (await club.click(club.cat, late, last(moves_on(late).values()))).content
    assert "2 days in a row" in (await play(club, club.bob)).content
    await close(club)
    await close(club)
    board = await play(club, club.bob)
    assert "in a row" not in board.content
    assert "in 2 days" in (await club.click(club.bob, board, "Season")).content


async def test_days_keep_to_the_servers_clock_across_daylight_saving(club, workers):
    await club.skip(25 * DAY)
    async with (
        club.database.transaction() as tx,
        changing(tx, Server(club.guild.id), NOON) as server,
    ):
        server.settings.zone = "Europe/Berlin"
    closings = [(await turn_on(club, hour="7am")).closes_at]
    for _ in range(2):
        await close(club)
        closings.append((await today(club)).closes_at)
    assert [(later - closings[0]) / HOUR for later in closings] == [0, 23, 47]


async def test_scoring_waits_for_the_expert_and_the_next_day_does_not(club, workers):
    day = await turn_on(club)
    workers.is_busy = True
    await club.command(club.bob, "daily")
    await close(club)
    assert ((await today(club)).number, len(club.channel.messages)) == (2, 1)
    workers.is_busy = False
    await club.skip(10 * MINUTE)
    assert "Results" in club.channel.messages[-1].content
    assert len((await daily.margins(club.database, day.id))[EXPERT]) == 3


async def test_the_board_is_shown_while_the_expert_finishes(club, workers, monkeypatch):
    day = await turn_on(club)
    await play(club, club.bob)
    margins = daily.margins

    async def read_before_the_last_deal(source, day_id):
        found = await margins(source, day_id)
        del found[EXPERT][DEALS]
        return found

    monkeypatch.setattr(daily, "margins", read_before_the_last_deal)
    board = await club.click(club.bob, club.channel.messages[0], f"1:daily-board:{day.id}")

    assert "The expert is still playing" in board.content
    assert "Bob" in (await club.click(club.bob, board, "Share")).content


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("results", "shown", "total"),
    [
        ([(2, 2, 2), (0, 0, 0), (1, 1, 1), (2, 2, 2), (3, 3, 3)], "62.5%", "125 in 2 days"),
        ([(1, 0, 0), (0, 1, 1)], "33.3%", "66.6 in 2 days"),
    ],
)
async def test_the_figures_shown_add_up(club, workers, results, shown, total):
    await turn_on(club)
    for _ in range(2):
        day = await today(club)
        ids = [*(member.id for member in club.members[1 : len(results)]), EXPERT]
        for member in club.members[1 : len(results)]:
            await play(club, member)
        async with club.database.transaction() as tx:
            for id, margins in zip(ids, results, strict=True):
                tx.write_many(
                    """UPDATE daily_plays SET margin = ?
                       WHERE day_id = ? AND user_id = ? AND number = ?""",
                    ((margin, day.id, id, n) for n, margin in enumerate(margins, 1)),
                )
        board = await club.click(club.bob, await close(club), "All results")
        assert f"**Bob** {shown}" in board.content

    assert f"**Bob** {total}" in (await club.click(club.bob, board, "Season")).content


async def test_results_wait_for_a_missing_permission_without_asking_again(club, workers):
    await turn_on(club)
    await play(club, club.bob)
    club.sandbox.revoke(club.channel, Permission.SEND_MESSAGES)
    await close(club)
    refused = len(club.sandbox.journal.errors)
    await club.skip(6 * HOUR)
    assert len(club.sandbox.journal.errors) == refused
    assert "Send Messages" in (await club.command(club.ann, "daily-setup")).content
    club.sandbox.grant(club.channel, Permission.SEND_MESSAGES)
    await turn_on(club)
    assert "Results" in club.channel.messages[-1].content


async def test_turning_it_off_and_on_gives_no_new_cards_and_off_posts_nothing(club, workers):
    day = await turn_on(club)
    await club.command(club.ann, "daily-setup", on=False)
    assert await turn_on(club) == day
    await club.command(club.ann, "daily-setup", on=False)
    await play(club, club.bob)
    await club.skip(3 * DAY)
    assert (len(club.channel.messages), (await today(club)).is_scored) == (1, True)


@pytest.mark.both_databases
async def test_hidden_barred_and_forgotten_members(club, workers):
    day = await turn_on(club)
    await play(club, club.bob)
    await play(club, club.cat)
    async with club.database.transaction() as tx:
        restrictions.set_hidden(tx, club.bob.id, True)
        await restrictions.set_barred(tx, club.guild.id, club.dan.id, True)
        await privacy.forget(tx, club.cat.id)
    assert "had your attempt" in (await club.command(club.cat, "daily")).content
    assert "barred" in (await club.command(club.dan, "daily")).content
    results = await close(club)
    board = await club.click(club.bob, results, "All results")
    assert "hidden from the board" in board.content
    seen = [results.content, (await club.click(club.bob, board, "Season")).content]
    assert not any(name in text for text in seen for name in ("Bob", "Cat"))
    assert (
        await daily.attempt(club.database, day.id, fingerprint(club.guild.id, club.cat.id)) is None
    )


async def test_the_demo_plays_a_day_with_the_real_search():
    async with staged(None, is_scripted=True, seed=1) as stage:
        played = await play_daily(stage)
    assert "Results: Daily deal 1" in played.transcript
    assert "Expert" in played.transcript
    assert len(played.deals) == 9


async def test_a_dealer_who_turns_up_the_joker_calls_blind(club, workers, monkeypatch):
    game = type(GAMES["euchre"])
    shuffle = game.shuffle

    def with_the_joker_up(self, rules, dealer, place, rng):
        while (setup := shuffle(self, rules, SEAT, place, rng)).table[0] is not JOKER:
            pass
        return setup

    monkeypatch.setattr(game, "shuffle", with_the_joker_up)
    await club.command(club.ann, "setup defaults", preset="Euchre: British")
    await turn_on(club)

    assert "Your cards" not in (await club.command(club.bob, "daily")).content

    await play(club, club.bob)
    cards = await club.click(club.bob, await close(club), "The cards")
    (own,) = [line for line in cards.content.splitlines() if line.startswith("Bob: ")]
    assert sum(map(own.count, "♠♥♦♣")) == 5
