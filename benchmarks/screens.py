"""How much a member has to read for each move, and whether it fits a phone, in Chromium."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AsyncExitStack
from itertools import product
from statistics import median
from typing import Any, NamedTuple

from benchmarks import figures
from benchmarks.crowd import buttons_for
from bot.demo.lessons import walk_lessons
from bot.demo.script import Prompt, Scripted
from bot.demo.stage import Stage, staged
from bot.store import members
from bot.values.member import Person
from engine.game import Game
from engine.games import GAMES
from sandbox import Member, Message
from tests.sandbox.browser import Browser, Tab, chromium

NAMES = ("Margaret", "bob_k", "Catalina", "DanTheMan92", "Evie", "Faysal", "gus.lindqvist")
_WORD = re.compile(r"\S*\w\S*")
_MEASURE = """async ([id, edits]) => {
    const find = () => document.getElementById(`message-${id}`);
    for (let frames = 0; !(find()?.dataset.edits >= edits); frames++) {
        if (frames > 900) throw new Error("The page does not show the message.");
        await new Promise(requestAnimationFrame);
    }
    let article = find();
    await Promise.all([...article.querySelectorAll("img")].map(image => image.decode()));
    await new Promise(requestAnimationFrame);
    article = find();
    const box = article.getBoundingClientRect();
    const log = article.closest("[role=log]").getBoundingClientRect();
    const text = article.querySelector(".text");
    return {
        height: box.height,
        fits: box.top >= log.top - 0.5 && box.bottom <= log.bottom + 0.5,
        text: text.innerText,
        faces: text.querySelectorAll("img.emoji").length,
        buttons: [...article.querySelectorAll(".row button")].map(b => b.innerText).join(" "),
    };
}"""


class Size(NamedTuple):
    """A table is left after `moves` moves. One prompt in `every` is measured."""

    moves: int
    every: int
    first_moves: int


FULL = Size(moves=600, every=1, first_moves=80)
QUICK = Size(moves=60, every=6, first_moves=24)


class Screen(NamedTuple):
    words: int
    words_on_buttons: int
    height: float
    fits: bool


async def measure(size: Size) -> dict[str, object]:
    usual, beginners = defaultdict[str, list[Screen]](list), defaultdict[str, list[Screen]](list)
    async with staged(None, seed=1, is_scripted=True, has_art=True) as stage, chromium() as browser:
        for member, name in zip(stage.members, NAMES, strict=True):
            member.name = name
        await stage.bot.settle()
        async with AsyncExitStack() as stack:
            tabs = {each: await _open(stack, browser, stage, each) for each in stage.members}
            for key, game in GAMES.items():
                first = size._replace(moves=size.first_moves)
                beginners[key] += await _play(stage, tabs, game, game.usual_seats, "live", first)
                await _make_regulars(stage, game)
                for seats, pace in _tables(game):
                    usual[key] += await _play(stage, tabs, game, seats, pace, size)
        lessons = {key: await _learn(browser, stage, key) for key in GAMES}
    every = {key: [*usual[key], *beginners[key], *lessons[key]] for key in GAMES}
    shares = {key: _share_fitting(screens) for key, screens in every.items()}
    return {
        "prompts": sum(map(len, every.values())),
        "words_median": {key: median(s.words for s in usual[key]) for key in GAMES},
        "words_on_buttons_median": {
            key: median(s.words_on_buttons for s in usual[key]) for key in GAMES
        },
        "words_median_first_game": {key: median(s.words for s in beginners[key]) for key in GAMES},
        "height_max_px": {key: round(max(s.height for s in every[key])) for key in GAMES},
        "share_fitting_first_game": min(map(_share_fitting, beginners.values())),
        "share_fitting_lessons": min(map(_share_fitting, lessons.values())),
        "share_fitting": min(shares.values()),
    }


def _tables(game: Game[Any]) -> Iterator[tuple[int, str]]:
    return product(sorted({game.usual_seats, max(game.seat_counts)}), ("live", "daily"))


async def _open(stack: AsyncExitStack, browser: Browser, stage: Stage, member: Member) -> Tab:
    tab = browser.open(stage.sandbox, member, member.dm, phone=True)
    return await stack.enter_async_context(tab)


async def _make_regulars(stage: Stage, game: Game[Any]) -> None:
    async with stage.bot.services.database.transaction() as tx:
        for member in stage.members:
            await members.upsert(tx, Person(member.id, member.name))
            while await members.count_game(tx, member.id, game.key):
                pass


async def _play(
    stage: Stage, tabs: dict[Member, Tab], game: Game[Any], seats: int, pace: str, size: Size
) -> list[Screen]:
    """Play by DM until the game is over, or has had its moves and is abandoned."""
    opener, *others = people = stage.members[:seats]
    options = {"pace": pace} | ({"players": seats} if len(game.seat_counts) > 1 else {})
    lobby = await (await opener.command(stage.channel, f"play {game.key}", **options)).finished()
    (start,) = buttons_for("start", lobby)
    for member in others:
        await (await member.click(lobby, "Join")).finished()
    if start in buttons_for("start", lobby):
        await opener.click(lobby, start)
    players, screens = [Scripted(member, stage.seed) for member in people], list[Screen]()
    for move in range(size.moves):
        await stage.bot.settle()
        if (asked := _next_prompt(players, move)) is None:
            return screens
        player, prompt = asked
        if move % size.every == 0:
            screens.append(await _screen_of(tabs[player.member], prompt.message))
        await (await player.answer(prompt)).finished()
    for member in people:
        hand = next(dm for dm in reversed(member.dms) if buttons_for("more", dm))
        more = await (await member.click(hand, "More")).finished()
        await (await member.click(more, "Offer to abandon")).finished()
    return screens


async def _learn(browser: Browser, stage: Stage, key: str) -> list[Screen]:
    member, channel = stage.members[0], stage.channel
    async with browser.open(stage.sandbox, member, channel, phone=True) as tab:
        return [await _screen_of(tab, step) async for step in walk_lessons(member, channel, key)]


def _next_prompt(players: list[Scripted], turn: int) -> tuple[Scripted, Prompt] | None:
    """Take the members in turn, three moves each, as if they looked in now and then."""
    at = turn // 3 % len(players)
    prompts = ((player, player.prompt()) for player in (*players[at:], *players[:at]))
    return next(((player, prompt) for player, prompt in prompts if prompt), None)


async def _screen_of(tab: Tab, message: Message) -> Screen:
    """Measure a message, once the page shows this version of it or a later one."""
    seen = await tab.page.evaluate(_MEASURE, [str(message.id), message.edits])
    words = len(_WORD.findall(seen["text"])) + seen["faces"]
    return Screen(words, len(_WORD.findall(seen["buttons"])), seen["height"], seen["fits"])


def _share_fitting(screens: list[Screen]) -> float:
    return sum(screen.fits for screen in screens) / len(screens)


if __name__ == "__main__":
    figures.report(asyncio.run(measure(QUICK if figures.is_quick(__doc__) else FULL)))
