"""A walk through the page in the pseudo-language, which finds English and cut-off text."""

import json

from playwright.async_api import expect

from tests.support.browser import guards_down
from tests.support.painting import painted
from tests.support.shared import ROOT

FIND_FAULTS = (ROOT / "tests" / "support" / "wording.js").read_text().rstrip(";\n")
NAMES = ["Parlour", "Ada", "Bo"]


def choosing(language):
    stored = json.dumps(json.dumps(language))
    return lambda page: page.add_init_script(f"localStorage['parlour.language'] ??= {stored}")


async def faults_on(page):
    async with painted(page):
        return await page.evaluate(FIND_FAULTS, NAMES)


class Walk:
    """Goes from screen to screen without a reload, and notes what is wrong on each."""

    def __init__(self, page):
        self.page = page
        self.faults = {}

    async def check(self, last_to_appear):
        await self.page.locator(last_to_appear).first.wait_for()
        await expect(self.page.locator(".loading")).to_have_count(0)
        # A move of Lorenzo can take any number of lines to tell, so its log has it whole.
        excused = ("cut off by p.bar-detail",) if await self.page.locator(".lz").count() else ()
        for fault in await faults_on(self.page):
            if not fault.startswith(excused):
                self.faults.setdefault(fault, f"{self.page.url} {last_to_appear}")

    async def go(self, address, last_to_appear):
        await self.page.evaluate(
            """address => {
                history.pushState(null, '', address);
                dispatchEvent(new PopStateEvent('popstate'));
                return new Promise(requestAnimationFrame);
            }""",
            address,
        )
        await self.check(last_to_appear)

    async def press(self, selector, last_to_appear):
        await guards_down(self.page)
        await self.page.locator(selector).last.click()
        await self.check(last_to_appear)

    async def dialog(self, opener):
        await self.press(opener, "dialog")
        await self.page.keyboard.press("Escape")
