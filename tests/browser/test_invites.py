"""The links that the page gives out, and those that come back mangled."""

import re

from playwright.async_api import expect

from tests.support.browser import BLANK, assert_accessible, button, create_room

NETWORK = "http://192.168.1.20:5000"


async def test_links_made_at_loopback_have_the_address_that_friends_can_open(visit, server):
    answer = {"origin": NETWORK, "loopback_only": False}
    page = await visit()
    await page.route("**/api/address", lambda route: route.fulfill(json=answer))
    link = await create_room(page, "kalah")
    invite = page.get_by_role("textbox", name="Invite link")
    await expect(invite).to_have_value(link.replace(server.url, NETWORK))
    await button(page, "Settings").click()
    await button(page, "Show my private link").click()
    private = page.get_by_role("textbox", name="Private link")
    await expect(private).to_have_value(re.compile(f"^{NETWORK}/games#"))


async def test_a_host_on_loopback_is_told_how_to_let_friends_in(visit, server):
    page = await visit(BLANK)
    link = await create_room(page, "kalah")
    await expect(page.get_by_text("start Parlour with --host")).to_be_visible()
    await assert_accessible(page)

    await page.goto(f"{server.url}/R/{link.rpartition('/')[2].upper()}/")
    await expect(page.get_by_role("textbox", name="Invite link")).to_have_value(link)
    await page.goto(f"{server.url}/new/Kalah).#computer")
    await expect(page).to_have_url(f"{server.url}/new/kalah#computer")
