import re

import pytest
from playwright.async_api import expect

from tests.browser.players import pit
from tests.support.browser import PHONE, at_ply, button, choose, token_of
from tests.support.processes import Caddy, Parlour
from tests.support.shared import ROOT


class SubPath(Caddy):
    @property
    def url(self):
        return f"{super().url}/club/games"


async def test_a_phone_plays_by_touch_under_a_sub_path_and_never_asks_outside_it(
    visit, server, tmp_path
):
    asked = []

    async def listen(page):
        page.on("request", lambda request: asked.append(request.url))

    with SubPath(tmp_path, [server], ROOT / "deploy" / "subpath.Caddyfile") as site:
        page = await visit(f"{site.url}/", size=PHONE, has_touch=True, before=listen)
        await page.get_by_role("link", name="Play Kalah", exact=True).tap()
        await choose(page, "This screen")
        await button(page, "Start game").tap()
        await pit(page, 1).tap()
        await at_ply(page, 1)
        await page.reload()
        await at_ply(page, 1)
        await page.get_by_role("link", name="Parlour").tap()
        await expect(page.get_by_role("heading", name="Pull up a chair.")).to_be_visible()
        assert page.url == f"{site.url}/"
        assert [url for url in asked if not url.startswith(f"{site.url}/")] == []


@pytest.mark.full_chromium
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
