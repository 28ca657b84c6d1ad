"""What the server says, in the page's language."""

import re

from playwright.async_api import expect

from tests.support.browser import button, create_room

NO_ROOM = f"/r/{'a' * 16}"
CATALOGUE = re.compile(r"/assets/server-")


async def test_a_hint_has_its_arabic_plural_and_is_fetched_only_when_needed(visit):
    page, fetched = await visit(locale="ar"), []
    page.on("request", lambda request: fetched.extend(CATALOGUE.findall(request.url)))
    await create_room(page, "nine-almonds")
    await expect(button(page, "تلميح")).to_be_visible()
    assert not fetched
    await button(page, "تلميح").click()
    await expect(page.get_by_text("يمكن الحل في 4 نقلات.")).to_be_visible()
    assert len(fetched) == 1


async def test_a_skipped_game_is_explained_in_japanese_throughout(visit):
    page = await visit("/replay", locale="ja")
    file = {"name": "games.txt", "mimeType": "text/plain", "buffer": b"f5d6\nf5f5\n"}
    await page.locator("input[type=file]").set_input_files(file)
    why = "第2局：2手目（'f5'）：f5にはすでに石があります。"
    await expect(page.get_by_text(why)).to_be_visible()


async def test_a_refusal_is_french_or_without_its_catalogue_english(visit):
    page = await visit(NO_ROOM, locale="fr")
    await expect(page.get_by_text("Cette salle n’existe pas.")).to_be_visible()

    async def cut_off(page):
        await page.route(CATALOGUE, lambda route: route.abort())

    page = await visit(NO_ROOM, locale="fr", before=cut_off)
    await expect(page.get_by_text("There is no such room.")).to_be_visible()
