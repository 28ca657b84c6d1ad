from urllib.parse import urljoin

from playwright.async_api import expect

from parlour.games.registry import BUILT_IN
from tests.support.browser import assert_unique_ids, create_room


async def test_no_two_pictures_on_a_page_share_an_id(visit):
    page = await visit()
    home = page.url

    async def check(last_to_appear):
        await page.locator(last_to_appear).first.wait_for()
        await expect(page.get_by_role("status", name="Loading")).to_have_count(0)
        await assert_unique_ids(page)

    await page.wait_for_load_state("networkidle")
    await check(".game-tile")
    assert await page.locator("svg [id]").count() > 9
    for game in BUILT_IN:
        await page.goto(urljoin(home, f"rules/{game.id}"))
        await check(".prose h2")
        await create_room(page, game.id, local=True)
        await assert_unique_ids(page)
