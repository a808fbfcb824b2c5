"""The practice table in Chromium, used as a person would use it."""

import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from playwright.async_api import async_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
SCREENSHOTS = Path(__file__).parents[2] / "screenshots"
PHONE, DESKTOP = {"width": 390, "height": 1_100}, {"width": 1_100, "height": 1_100}
_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
)


@asynccontextmanager
async def browse(table):
    async with table.in_browser() as preview, async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        page = await chromium.new_page(viewport=PHONE)
        await page.goto(preview.url)
        window = Window(page)
        await window.settled()
        yield window
        await chromium.close()


class Window:
    def __init__(self, page):
        self.page = page
        self.channel = page.locator("#channel-message-list")

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def sit_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.settled()

    async def press(self, label):
        await self.channel.get_by_role("button", name=label).last.click()
        await self.settled()

    async def pick(self, menu, label):
        await self._choose(self.channel.get_by_role("combobox", name=menu).last, label)
        await self.settled()

    async def _choose(self, menu, label):
        await menu.click()
        await self.page.get_by_role("listbox").get_by_role("option", name=label).first.click()

    async def command(self, name, option=None, value=""):
        await self.page.locator("#channel-composer-input").press_sequentially(f"/{name}")
        await self.page.get_by_role("option", name=f"/{name}").first.click()
        if option:
            await self.page.get_by_role("option", name=option).first.click()
            await self.page.get_by_role("combobox", name=option).fill(value)
        await self.page.get_by_role("button", name="Send").click()
        await self.settled()

    async def send_form(self, boxes, screenshot=None, menus=()):
        form = self.page.get_by_role("dialog")
        for menu, label in dict(menus).items():
            await self._choose(form.get_by_role("combobox", name=menu), label)
        for label, value in boxes.items():
            await form.get_by_role("textbox", name=label).fill(value)
        if screenshot:
            await self.page.screenshot(path=SCREENSHOTS / f"{screenshot}.png")
        await form.get_by_role("button", name="Submit").click()
        await self.settled()

    async def screenshot(self, name, size=PHONE):
        await self.page.set_viewport_size(size)
        await self.page.locator("#channel-timeline").evaluate("e => e.scrollTop = e.scrollHeight")
        await self.settled()
        await self.page.locator("#preview-app").screenshot(path=SCREENSHOTS / f"{name}.png")
        await self.page.set_viewport_size(PHONE)
        await self.settled()
