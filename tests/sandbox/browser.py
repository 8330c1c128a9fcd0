"""Chromium on the sandbox's page, driven by the roles and labels that a screen reader meets."""

import contextlib
import os
import shutil
from collections.abc import AsyncIterator
from pathlib import Path

import pytest
from playwright import async_api
from playwright.async_api import Locator, expect

from sandbox import Channel, Member, Message, Sandbox

DESKTOP = {"viewport": {"width": 1200, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True}
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_PATIENCE_MS = 15_000


class Tab:
    """One member's tab. `page` is Playwright's, for whatever the methods do not cover."""

    def __init__(self, page: async_api.Page) -> None:
        self.page = page
        self.box = page.get_by_role("combobox", name="Message", exact=True)
        self.log = page.get_by_role("log", name="Messages")
        self.messages = self.log.get_by_role("article")
        self.title = page.locator("h1")
        self.alert = page.get_by_role("alert")

    def message(self, which: Message | str) -> Locator:
        """Find a message of the sandbox's, or the latest one that holds a text."""
        if isinstance(which, str):
            return self.messages.filter(has_text=which).last
        return self.page.locator(f"#message-{which.id}")

    def member(self, name: str) -> Locator:
        return self._link("Members", name)

    def channel(self, name: str) -> Locator:
        """Find a channel or thread in the sidebar; the DMs go by the bot's name."""
        return self._link("Channels", name)

    async def send(self, line: str) -> None:
        """Type a message or a command, such as `/play euchre preset:american`, and press Enter."""
        await self.box.fill(line)
        await self.box.press("Enter")
        await self._answered()

    async def click(self, button: str, on: Message | str | None = None) -> None:
        """Press the latest enabled button with this label, and wait for the bot's answer."""
        within = self.message(on) if on else self.log
        await within.get_by_role("button", name=button, exact=True, disabled=False).last.click()
        await self._answered()

    async def select(self, placeholder: str, *labels: str) -> None:
        await self.log.get_by_role("combobox", name=placeholder, exact=True).last.click()
        menu = self.page.get_by_role("dialog", name=placeholder)
        several = await menu.get_by_role("listbox").get_attribute("aria-multiselectable") == "true"
        for label in labels:
            await menu.get_by_role("option", name=label, exact=True).click()
        if several:
            await menu.get_by_role("button", name="Select", exact=True).click()
        await self._answered()

    async def submit(self, values: dict[str, str]) -> None:
        """Fill in the open modal by its labels, and send it."""
        modal = self.page.get_by_role("dialog")
        for label, text in values.items():
            await modal.get_by_role("textbox", name=label, exact=True).fill(text)
        await modal.get_by_role("button", name="Submit").click()
        await self._answered()

    async def switch_to(self, name: str) -> None:
        await self.member(name).click()
        await expect(self.member(name)).to_have_attribute("aria-current", "true")

    async def go_to(self, channel: str) -> None:
        """Open a channel or a thread by its name."""
        await self.open_drawer()
        await self.channel(channel).click()
        await expect(self.title).to_have_text(channel)

    async def go_to_dms(self) -> None:
        await self.open_drawer()
        link = self.page.locator("#servers").get_by_label("Direct messages")
        await link.click()
        await expect(link).to_have_attribute("aria-current", "page")

    async def skip(self, label: str) -> None:
        """Move time forward by `+1 min`, `+1 h`, `+8 h`, `+1 day` or `+1 week`."""
        await self.open_drawer()
        clock = self.page.get_by_role("timer")
        before = await clock.inner_text()
        await self.page.get_by_role("button", name=label, exact=True).click()
        await expect(clock).not_to_have_text(before)
        await self.page.locator("#scrim").dispatch_event("click")

    async def open_drawer(self) -> None:
        """Bring out the sidebar, which is hidden at a phone's width."""
        button = self.page.get_by_role("button", name="Menu", exact=True, expanded=False)
        if await button.is_visible():
            await button.click()

    async def screenshot(self, path: Path | str) -> None:
        await self.page.screenshot(path=path, animations="disabled")

    def _link(self, navigation: str, name: str) -> Locator:
        links = self.page.locator(f"nav[aria-label={navigation}] a")
        return links.filter(has=self.page.locator(".name").get_by_text(name, exact=True))

    async def _answered(self) -> None:
        await expect(self.page.locator("[aria-busy]")).to_have_count(0)


class Browser:
    def __init__(self, chromium: async_api.Browser) -> None:
        self._chromium = chromium

    @contextlib.asynccontextmanager
    async def open(
        self,
        sandbox: Sandbox | str,
        member: Member | str = "",
        channel: Channel | None = None,
        *,
        phone: bool = False,
        theme: str = "dark",
    ) -> AsyncIterator[Tab]:
        """Open a sandbox or its address. An error in a script or against the CSP fails a test."""
        context = await self._chromium.new_context(
            **PHONE if phone else DESKTOP,
            color_scheme=theme,
            timezone_id="UTC",
            reduced_motion="reduce",
        )
        context.set_default_timeout(_PATIENCE_MS)
        problems = []
        page = await context.new_page()
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and problems.append(line))
        url, who = getattr(sandbox, "url", sandbox), getattr(member, "id", member)
        try:
            await page.goto(f"{url.rstrip('/')}/?as={who}&in={channel.id if channel else ''}")
            await expect(page.locator("h1")).to_be_visible()
            yield Tab(page)
        finally:
            await context.close()
            assert problems == []


@contextlib.asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    """Start the Chromium on PATH. Without one the test is skipped, or fails if CI is `true`."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("The page's tests need `chromium` on PATH.")
    expect.set_options(timeout=_PATIENCE_MS)
    async with async_api.async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=_FLAGS)
        try:
            yield Browser(browser)
        finally:
            await browser.close()
