import re

from playwright.async_api import expect

from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    at_ply,
    button,
    confirm,
    create_room,
    fetch_room,
    headline,
    square,
)


async def click(page, squares):
    for name in squares.split():
        await square(page, name).click()


def almonds(page):
    return page.get_by_role("button", name=re.compile(r"^\w\d, almond"))


async def test_it_is_solved_in_four_moves_by_clicking_while_someone_watches(visit):
    page = await visit(BLANK, motion=True)
    link = await create_room(page, "nine-almonds")
    spectator = await visit(link, motion=True)

    await click(page, "c3 c5 e3 c1 a3")
    await expect(almonds(page)).to_have_count(5)
    await assert_accessible(page)
    await expect(almonds(spectator)).to_have_count(9)
    await button(page, "End move").click()
    await expect(almonds(spectator)).to_have_count(5)
    await click(page, "b4 b2 b2")  # Pressing it again ends the move too.
    await click(page, "d3 b1 b3")  # It can go no further, so the move ends by itself.
    await click(page, "a3 c3")

    await expect(headline(page)).to_have_text("Solved!")
    await expect(page.get_by_text("Nobody can do better")).to_be_visible()
    await expect(almonds(spectator)).to_have_count(1)
    assert (await fetch_room(link))["result"]["scores"] == [4]


async def test_stuck_undo_redo_hint_and_restart_on_a_phone(visit):
    page = await visit(BLANK, size=PHONE, dark=True)
    await create_room(page, "nine-almonds")
    note = page.locator(".puzzle-note")
    await click(page, "c3 c1 a3 c3 c5 e3 c3 a5")
    await expect(note).to_contain_text("Stuck")
    await assert_accessible(page)
    await button(page, "Hint").click()
    await expect(note).to_contain_text("cannot be solved from here. Undo 1 move")

    await button(page, "Undo").click()
    await expect(almonds(page)).to_have_count(9)
    await button(page, "Redo").click()
    await expect(note).to_contain_text("Stuck")
    await button(page.locator(".puzzle-bar"), "Restart").click()
    await confirm(page, "Start over")
    await at_ply(page, 0)

    await square(page, "c3").focus()
    await page.keyboard.press("h")
    await expect(note).to_contain_text("It can be solved in 4 moves")
    jump = "ArrowUp ArrowUp Enter"
    for key in f"Enter {jump} Escape ArrowDown ArrowDown ArrowRight ArrowRight Enter Enter".split():
        await page.keyboard.press(key)
    await at_ply(page, 1)
    await expect(square(page, "c4")).to_have_accessible_name("c4, almond")
    await expect(square(page, "d3")).to_have_accessible_name("d3, empty")

    await page.goto(await page.evaluate("document.baseURI + 'rules/nine-almonds'"))
    await expect(page.get_by_role("figure")).to_have_count(4)
    await assert_accessible(page)


async def test_in_the_middle_of_a_chain_a_hint_keeps_the_jumps_and_restart_drops_them(visit):
    page = await visit(BLANK)
    await create_room(page, "nine-almonds")
    await click(page, "c3 e3")
    await button(page, "Hint").click()
    await expect(page.locator(".puzzle-note")).to_contain_text("in 4 moves, with this one")
    await expect(almonds(page)).to_have_count(8)
    await button(page.locator(".puzzle-bar"), "Restart").click()
    await expect(almonds(page)).to_have_count(9)
