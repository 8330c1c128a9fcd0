"""A newcomer's first minutes: the real `leftbower demo`, in Chromium, at a phone's width."""

import asyncio
import re
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot.values.clock import Tempo
from tests.sandbox.browser import chromium

ROOT = Path(__file__).parents[2]
UNHURRIED = 1000 * Tempo().double_tap
"""Milliseconds for a press, so that the next is not taken for a double tap."""


@pytest.fixture
async def address():
    demo = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot.cli", "demo", "--no-browser"),
        cwd=ROOT,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        ready = (await asyncio.wait_for(demo.stdout.readline(), 60)).decode()
        yield re.search(r"http://127\.0\.0\.1:\d+", ready)[0]
    finally:
        demo.terminate()
        _, complaints = await demo.communicate()
    assert demo.returncode == 0
    assert b"Traceback" not in complaints


async def test_a_newcomer_plays_a_deal_by_dm(address):
    async with chromium() as browser, browser.open(address, phone=True) as tab:
        await tab.send("/play euchre")
        await tab.click("Start with computers")
        await tab.go_to_dms()
        asking = tab.messages.filter(has_text=re.compile("Your turn")).last
        ending = tab.messages.filter(has_text="Deal 1: ")

        for _ in range(12):
            await expect(asking.or_(ending).first).to_be_visible(timeout=60_000)
            if await ending.count():
                break
            await expect(asking).to_contain_text("Your cards:")
            # The moves come first, and of the cards only those that may be played are enabled.
            await asking.get_by_role("button", disabled=False).first.click(delay=UNHURRIED)
            await expect(tab.page.locator("[aria-busy]")).to_have_count(0)

        await expect(asking).to_be_visible(timeout=60_000)
        await ending.last.get_by_role("button", name="Why?").click()
        await expect(tab.messages.last).to_contain_text("Deal 1 is over.")
        await expect(tab.messages.last).to_contain_text("Deal 2")
