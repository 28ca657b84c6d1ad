"""The analysis board, and the ways to it."""

import json
import re

from playwright.async_api import expect

from tests.browser.players import click_twice, sow
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    at_ply,
    button,
    choose,
    confirm,
    create_room,
    download,
    fetch_room,
    headline,
    root_of,
)

# The first position of the FFO suite, where g8 wins by 18 and h1 by 12.
FFO_1 = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X"


def square(page, name):
    return page.locator(f'.reversi-squares [aria-label^="{name}"]')


def pit(page, seat, number):
    return page.locator(f"[data-seat='{seat}'][data-pit='{number}']")


async def paste(page, text):
    await page.get_by_label("Paste a position or a game").fill(text)
    await button(page, "Open").click()


async def moves_are(page, main, aside):
    await expect(page.locator(".variations > button > :last-child")).to_have_text(main)
    await expect(page.locator(".variation > button > :last-child")).to_have_text(aside)


async def test_a_pasted_position_is_branched_solved_reloaded_and_played_on(visit):
    page = await visit()
    await page.get_by_role("link", name="Analysis board").click()
    await paste(page, FFO_1)
    await expect(square(page, "g8").locator(".value-exact.value-best")).to_have_attribute(
        "data-value", "+18"
    )
    await expect(square(page, "h1").locator(".value-exact")).to_have_attribute("data-value", "+12")
    await expect(page.get_by_role("img", name=re.compile("Black.? can win by 18"))).to_be_visible()

    await square(page, "h1").click()
    await at_ply(page, 1)
    await page.keyboard.press("ArrowLeft")
    await at_ply(page, 0)
    await square(page, "g8").click()
    await moves_are(page, ["h1"], ["g8"])
    await button(page, "Promote").click()
    await button(page, "Comment").click()
    await page.keyboard.type("<b>Best</b>")
    await moves_are(page, ["g8"], ["h1"])
    await assert_accessible(page)

    await button(page, "Share and save").click()
    link = await page.get_by_label("Link to this analysis").input_value()
    assert b"1. g8 {<b>Best</b>} (1. h1) *" in await download(page, "PGN")
    saved = json.loads(await download(page, "Record (JSON)"))
    assert saved["notes"][0] == {"ply": 0, "variations": [{"moves": [{"seat": 0, "move": "h1"}]}]}
    await page.wait_for_function("end => location.hash === end", arg=link[link.index("#") :])
    await page.reload()
    await at_ply(page, 1)
    await moves_are(page, ["g8"], ["h1"])
    await expect(page.locator(".variations p")).to_have_text("<b>Best</b>")
    await expect(page.locator(".value-exact.value-best").first).to_have_attribute(
        "data-value", "−18"
    )

    await page.keyboard.press("ArrowDown")
    await expect(page.locator(".variations [aria-current=true]")).to_contain_text("h1")
    # The address follows an edit after a pause, and this reload is sure to come first.
    await page.evaluate("window.setTimeout = () => 0; 0")
    await page.keyboard.press("Delete")
    await moves_are(page, ["g8"], [])
    stale = page.url
    await page.reload()
    await moves_are(page, ["g8"], [])
    await page.wait_for_function("old => !old.includes(location.href)", arg=[stale, link])
    await page.evaluate("link => { location.href = link }", link)
    await moves_are(page, ["g8"], ["h1"])

    await button(page, "Play on").click()
    await choose(page, "Computer")
    await choose(page, "Black")
    await button(page, "Start game").click()
    await expect(headline(page)).to_have_text("Your turn")
    record = await fetch_room(page.url, "/record")
    assert record["options"] == saved["options"]
    assert [made["seat"] for made in record["moves"]] == [0, 1]


async def test_a_position_is_set_up_by_clicking_and_an_impossible_one_is_refused(visit):
    page = await visit("analysis/oware?set-up", size=PHONE, dark=True)
    await expect(page.locator(".bar-note")).to_have_text("A game can start from this position.")
    board = await page.locator(".table-board").bounding_box()
    await page.get_by_role("button", name=re.compile("Teal.*store")).click()
    await expect(page.locator(".bar-note")).to_contain_text("must hold 48 stones")
    assert await page.locator(".table-board").bounding_box() == board
    await assert_accessible(page)
    await page.get_by_role("button", name=re.compile("Red.*pit 1,")).press("-")
    await choose(page, "Red")
    written = "oware 4 4 4 4 4 4 / 3 4 4 4 4 4 / 1 0 / 1"
    await expect(page.get_by_label("Paste a position or a game")).to_have_value(written)
    await button(page, "Analyse").click()
    await expect(page.locator("[data-seat='1'] .value")).to_have_count(6)
    await page.keyboard.press("c")
    await expect(page.get_by_label("Comment on the position")).to_be_in_viewport(ratio=1)
    await page.keyboard.press("Escape")
    await page.keyboard.press("Space")
    await at_ply(page, 1)
    await pit(page, 0, 6).click()
    await at_ply(page, 2)
    await page.keyboard.press("ArrowLeft")
    await button(page, "Delete").click()
    await confirm(page, "Delete")
    await at_ply(page, 0)

    await button(page, "Set up").click()
    await button(page, "Play a friend").click()
    await button(page, "Create room").click()
    await page.locator(".table-overlay").wait_for()
    room = await fetch_room(page.url)
    assert (room["from_position"], room["view"]["stores"]) == (True, [1, 0])

    await page.goto(await root_of(page) + "analysis/kalah?set-up")
    position = {"pits": [[1, 2], [2, 1]], "stores": [0, 0], "turn": 0}
    await paste(page, json.dumps({"position": position, "capture": "never"}))
    await expect(page.get_by_role("radio", name="Never")).to_be_checked()

    await page.goto(await root_of(page) + "new/reversi#screen")
    await button(page, "Random even opening").click()
    await button(page, "Usual start").wait_for()
    await button(page, "Start game").click()
    await at_ply(page, 0)
    assert "".join((await fetch_room(page.url))["view"]["board"]).count(".") == 64 - 12


async def test_a_review_scores_each_side_and_sets_the_mistakes_again(visit):
    page = await visit(BLANK)
    # Pits 1 and 2 both win by 2, and pit 3 loses.
    await create_room(
        page, "kalah", options={"pits": 3, "stones": 3}, local=True, names=["Ada", "Bo"]
    )
    await sow(page, 3, 1)
    await button(page, "Resign").click()
    await confirm(page, "Resign")
    await button(page, "Review the game").click()
    await expect(page.get_by_role("row", name="Ada")).to_have_text(re.compile(r"\d%\d+ stones"))
    # A second entry in the history would keep "Done" from leading back to the game.
    await click_twice(page.get_by_role("button", name=re.compile("Try .?Ada.?’s mistakes")))
    await expect(headline(page)).to_have_text("Find a better move")
    await pit(page, 0, 3).click()
    await expect(page.locator(".bar-detail")).to_have_text("That is the move that was played.")
    await pit(page, 0, 2).click()
    await expect(headline(page)).to_have_text("Well found")
    await assert_accessible(page)
    await page.reload()
    await pit(page, 0, 1).click()
    await expect(page.locator(".bar-detail")).to_have_text("Found at the first try: 1 of 1.")
    await page.get_by_role("button", name="Move 1").click()
    await button(page, "Show me").click()
    await expect(page.locator(".bar-detail")).to_have_text(re.compile("[Pp]it [12].? was better"))

    await button(page, "Done").click()
    await button(page, "Review the game").wait_for()
    await button(page, "Analyse").click()
    await moves_are(page, ["pit 3"], [])
    await expect(page.locator(".engine")).to_contain_text(re.compile("Bo.? can win by"))
    await expect(page.locator(".bar-detail")).to_contain_text(re.compile(r"(Ada|Bo).? resigned\."))
