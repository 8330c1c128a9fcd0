"""Plays in the lived-in demo with the tests' browser, and saves what the manual shows of it."""

import asyncio
from io import BytesIO
from pathlib import Path

from PIL import Image

from bot.demo.script import Scripted
from bot.demo.stage import staged
from bot.values.clock import Tempo
from tests.sandbox.browser import chromium

IMAGES = Path(__file__).parents[1] / "docs" / "images"
GAP = 16


async def main():
    async with staged(None, seed=5, is_lived_in=True) as stage, chromium() as browser:
        sandbox, (ann, *others) = stage.sandbox, stage.members[:4]

        async def shot(channel, press=None, **settings):
            await stage.bot.settle()
            async with browser.open(sandbox, ann, channel, **settings) as tab:
                if press:
                    await tab.click(press)
                await tab.page.wait_for_function(
                    "() => [...document.images].every(image => image.complete)"
                )
                return Image.open(BytesIO(await tab.page.screenshot(animations="disabled")))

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
