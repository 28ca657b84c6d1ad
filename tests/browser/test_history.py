"""Back and Forward return to a page as it was left, and nothing that was typed is lost."""

import re

from playwright.async_api import expect

from tests.browser.players import plate
from tests.support.browser import (
    BLANK,
    PHONE,
    button,
    choose,
    create_room,
    fetch_room,
    headline,
    pick,
)
from tests.support.reversi_files import WIPE_OUT, wtb

FOLLOW = """(href) => document.body.appendChild(Object.assign(document.createElement('a'), {href}))
    .click()"""


def link_to(page, name):
    return page.get_by_role("link", name=name, exact=True)


async def test_back_returns_to_a_files_list_a_move_and_an_open_review(visit):
    page = await visit("replay", size=PHONE)
    await pick(page, wtb=wtb(["f5a1", *[WIPE_OUT] * 40]))
    await page.get_by_label("Search").fill("unnamed")
    await page.get_by_role("button", name="Show more").click()
    game = page.get_by_role("button", name="35. Unnamed")
    await game.scroll_into_view_if_needed()
    place = await page.evaluate("scrollY")
    await game.click()
    await expect(button(page, "Previous move")).to_be_in_viewport(ratio=1)
    await button(page, "Previous move").click()
    await expect(page).to_have_url(re.compile("#8$"))
    await button(page, "Review the game").click()

    await page.go_back()
    await expect(page.get_by_label("Search")).to_have_value("unnamed")
    await page.wait_for_function("place => place > 1000 && scrollY === place", arg=place)
    await page.go_forward()
    await expect(headline(page)).to_have_text("Move 8 of 9")
    await expect(button(page, "Close the review")).to_be_visible()

    await button(page, "Other games").click()
    await expect(page.get_by_label("Search")).to_have_value("unnamed")
    await page.evaluate(FOLLOW, "replay")
    await expect(page.get_by_label("Search")).to_have_count(0)
    await page.go_back()
    await expect(page.get_by_label("Search")).to_have_value("unnamed")
    await pick(page, list=b"a shopping list")
    await expect(page.locator(".problem")).to_be_in_viewport()
    await pick(page, wtb=wtb(["f5d6"] * 30))
    await expect(page.get_by_label("Search")).to_have_value("")
    await expect(page.locator(".problem, .skipped")).to_have_count(0)

    await page.get_by_role("button", name="17. Unnamed").click()
    await page.reload()
    await button(page, "Other games").click()
    await expect(page.get_by_role("button", name="17. Unnamed")).to_be_visible()


async def test_the_form_outlasts_the_rules_and_takes_the_name_from_settings(visit):
    page = await visit("new/kalah")
    await page.get_by_label("Your name").fill("Stale")
    await choose(page, "Real time")
    await choose(page.get_by_role("group", name="Minutes + increment"), "Custom")
    minutes = page.get_by_role("spinbutton", name="Minutes")
    for typed in ("0", "7"):
        await minutes.fill(typed)
    await link_to(page, "How to play").click()
    await button(page, "Settings").click()
    await page.get_by_role("dialog").get_by_label("Your name").fill("Ada")
    await page.go_back()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await expect(minutes).to_have_value("7")
    await link_to(page, "How to play").click()
    await link_to(page, "Play Kalah").click()
    await button(page, "Create room").click()
    await expect(plate(page, 0)).to_contain_text("Ada")
    assert (await fetch_room(page.url))["clock"]["initial"] == 420


async def test_a_mangled_link_reaches_its_room_and_a_watcher_keeps_the_name_typed(visit):
    host = await visit(BLANK)
    link = await create_room(host, "kalah")
    site, _, room = link.rpartition("/")
    guest = await visit()
    for mangled in (f"{room}).", f"{room},", f"{room}/", room.upper()):
        await guest.evaluate(FOLLOW, f"{site}/{mangled}")
        await expect(button(guest, "Just watch")).to_be_visible()
        assert guest.url == link
    await guest.get_by_label("Your name").fill("Cy")
    await button(guest, "Just watch").click()
    await guest.get_by_role("textbox", name="Message").fill("Hello")
    await button(guest, "Send").click()
    await expect(guest.get_by_label("Messages")).to_contain_text("Cy (watching) Hello")


async def test_a_seek_goes_on_across_pages_until_it_is_stopped_or_paired(visit):
    pages = [await visit("lobby") for _ in range(3)]
    quitter, ada, bo = pages
    for page in pages:
        await choose(page, "Reversi")
        await page.get_by_role("button", name="30+20 Long").click()
        if page is not bo:
            await link_to(page, "My games").click()
            await page.reload()  # As an upgrade does.
            await expect(page.get_by_text("for an opponent: Reversi, 30+20")).to_be_visible()
        if page is quitter:
            await button(page, "Stop looking").click()
            await page.reload()
    for page in (ada, bo):
        await expect(page).to_have_url(re.compile("/r/"))
        await expect(page.locator(".banner")).to_have_count(0)
    assert ada.url == bo.url
    assert quitter.url.endswith("/games")


async def test_a_seek_stops_when_a_game_on_a_clock_begins_before_ones_eyes(visit, rival):
    page = await visit(BLANK)
    link = await create_room(page, "kalah", clock={"initial": 600, "increment": 0})
    await link_to(page, "Lobby").click()
    await page.get_by_role("button", name="1 day a move").click()
    await page.go_back()
    await expect(headline(page)).to_have_text("Waiting for 1 more player")
    await expect(button(page, "Stop looking")).to_be_visible()
    await rival.do("join", room=link.rpartition("/")[2])
    await expect(page.locator(".toasts")).to_contain_text("Your search has stopped")
    await expect(button(page, "Stop looking")).to_have_count(0)
