"""Plays in the lived-in demo with the tests' browser, and saves what the manual shows of it."""

import asyncio
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.demo.duplicate import labels_on, play_deals
from bot.demo.script import Scripted
from bot.demo.stage import staged
from bot.values.clock import Tempo
from tests.sandbox.browser import chromium

IMAGES = Path(__file__).parents[1] / "docs" / "images"
GAP = 16


async def main():
    async with chromium() as browser:
        await shoot_a_table(browser)
        await shoot_a_challenge(browser)


async def screenshot(browser, stage, channel, press=None, member=0, **settings):
    await stage.bot.settle()
    async with browser.open(stage.sandbox, stage.members[member], channel, **settings) as tab:
        if press:
            await tab.click(press)
        await tab.page.wait_for_function("() => [...document.images].every(each => each.complete)")
        return Image.open(BytesIO(await tab.page.screenshot(animations="disabled")))


async def shoot_a_table(browser):
    async with staged(None, seed=5, is_lived_in=True) as stage:
        sandbox, (ann, *others) = stage.sandbox, stage.members[:4]
        shot = partial(screenshot, browser, stage)

        await stage.bot.settle()
        lobby = await (await ann.command(stage.channel, "play euchre", pace="5m")).finished()
        for member in others[:2]:
            await member.click(lobby, "Join")
        waiting = await shot(stage.channel, phone=True, theme="light")
        save("rules-form.png", await shot(stage.channel, "Rules", phone=True))
        await others[2].click(lobby, "Join")
        await ann.click(lobby, "Start")
        thread = await sandbox.until(lambda: lobby.thread, within=30)
        players = [Scripted(member, seed=3) for member in (ann, *others)]

        def is_anns_third_card():
            prompt = players[0].prompt()
            return prompt and [b.label for b in prompt.message.buttons].count("–") == 2

        async with asyncio.timeout(120):
            while not is_anns_third_card():
                # Sooner, a click would be taken for a double tap.
                await asyncio.sleep(Tempo().double_tap)
                await stage.bot.settle()
                player = next((player for player in players if player.prompt()), None)
                if player and not is_anns_third_card():
                    await (await player.answer(player.prompt())).finished()
        hand, table = await shot(ann.dm, phone=True), await shot(thread, phone=True)
        save("phone.png", waiting, hand, table)
        save("table.png", await shot(thread))

        await (await ann.command(stage.channel, "leaderboard")).finished()
        board = await shot(stage.channel, phone=True)
        await (await ann.command(stage.channel, "profile")).finished()
        save("standings.png", board, await shot(stage.channel, phone=True, theme="light"))


async def shoot_a_challenge(browser):
    async with staged(None, seed=3, is_scripted=True, has_art=True) as stage:
        channel, (ann, bob) = stage.channel, stage.members[:2]
        shot = partial(screenshot, browser, stage, channel, phone=True)
        await stage.bot.settle()
        hand = await (await ann.command(channel, "challenge", member=bob)).finished()
        invited = await shot()
        invitation = next(each for each in channel.messages if "Accept" in labels_on(each))
        await play_deals(stage.sandbox, ann, hand, max)
        hand = await (await bob.click(invitation, "Accept")).finished()
        await play_deals(stage.sandbox, bob, hand, min)
        save("challenge.png", invited, await shot(member=2, theme="light"))


def save(name, *shots):
    """Save screenshots side by side."""
    width = sum(shot.width + GAP for shot in shots) - GAP
    sheet, left = Image.new("RGBA", (width, shots[0].height)), 0
    for shot in shots:
        sheet.paste(shot, (left, 0))
        left += shot.width + GAP
    sheet.save(IMAGES / name, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
