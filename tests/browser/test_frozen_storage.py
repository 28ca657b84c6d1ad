"""A browser that last saw an earlier release finds all that it kept."""

import json
import time

import pytest
from playwright.async_api import expect

from tests.browser.test_analysis import moves_are
from tests.fixtures.browser_storage import ORIGIN
from tests.fixtures.stage import RELEASES, reopened
from tests.support.browser import BLANK, at_ply, button, token_of


@pytest.mark.parametrize("frozen", RELEASES, ids=lambda folder: folder.name)
async def test_what_a_browser_kept_still_works(frozen, visit, tmp_path):
    kept = json.loads((frozen / "browser.json").read_text())
    async with reopened(frozen, "sqlite", tmp_path) as stage:
        page = await visit(f"{stage.url}/{BLANK}")

        async def put(storage, items):
            await page.evaluate(f"items => {{ Object.assign({storage}, items) }}", items)

        await put("localStorage", kept["local"])
        await page.goto(stage.url + kept["analysis"])
        await expect(page.locator("html")).to_have_attribute("lang", "fr")
        await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        await expect(page.locator(".engine input")).not_to_be_checked()
        await moves_are(page, ["f5"], ["d3"])
        await expect(page.locator(".variations p")).to_have_text("Usual")
        await at_ply(page, 1)

        await put("localStorage", {"parlour.language": '"en"'})
        session = {key: text.replace(ORIGIN, stage.url) for key, text in kept["session"].items()}
        # A search is taken up only just after it was left.
        seek = json.loads(session["parlour.seek@/"]) | {"at": int(time.time() * 1000)}
        await put("sessionStorage", session | {"parlour.seek@/": json.dumps(seek)})
        await page.reload()
        await moves_are(page, ["f5"], [])
        await expect(button(page, "Stop looking")).to_be_visible()
        await page.goto(f"{stage.url}/r/{kept['unsent']}")
        await at_ply(page, 1)
        await page.goto(f"{stage.url}/r/{kept['watched']}")
        await expect(button(page, "Sit down")).to_be_visible()
        await page.goto(f"{stage.url}/lobby")
        await expect(page.get_by_label("Rated")).to_be_checked()

        await page.goto(f"{stage.url}/{BLANK}")
        await page.evaluate("localStorage.clear()")
        await page.context.clear_cookies()
        cookie = {"name": f"parlour-{stage.url.rpartition(':')[2]}", "value": kept["cookie"]}
        await page.context.add_cookies([cookie | {"url": f"{stage.url}/api/"}])
        await page.goto(stage.url)
        assert await token_of(page) == json.loads(kept["local"]["parlour.token"])
        await page.context.close()
