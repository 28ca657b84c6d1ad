import re

from playwright.async_api import expect

from tests.support.browser import button, token_of
from tests.support.processes import Parlour


async def test_the_page_installs_outlasts_its_server_and_takes_up_a_new_version(visit, tmp_path):
    with Parlour("--data", tmp_path) as server:
        page = await visit(server.url)
        await token_of(page)
        await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        tab = await page.context.new_cdp_session(page)
        assert (await tab.send("Page.getAppManifest"))["errors"] == []
        obstacles = (await tab.send("Page.getInstallabilityErrors"))["installabilityErrors"]
        assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}

        server.kill()
        opened_meanwhile = await page.context.new_page()
        await opened_meanwhile.goto(f"{server.url}/lobby")
        await expect(opened_meanwhile.get_by_text("can’t be reached")).to_be_visible()
        # To the page, an upgrade is a server whose entry script has another name than its own.
        await page.evaluate("document.querySelector('script').setAttribute('src', 'assets/old.js')")
        server.start()
        await expect(opened_meanwhile.get_by_role("heading", name="Lobby")).to_be_visible()
        await expect(opened_meanwhile.get_by_text("was updated")).to_be_hidden()
        await expect(button(page, "Reload")).to_be_visible()
        async with page.expect_event("load"):
            await page.get_by_role("link", name="My games").click()
        await expect(page.locator("script")).to_have_attribute("src", re.compile("index-"))
        assert await page.evaluate("caches.keys()") == []
