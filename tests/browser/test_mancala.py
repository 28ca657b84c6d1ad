"""Kalah and Oware, on the board that they share."""

import re

from playwright.async_api import expect

from tests.browser.players import pit
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    at_ply,
    button,
    choose,
    client_of,
    create_room,
    fetch_room,
    headline,
    take_seat,
)

KALAH_GAME = "32641633216213"
OWARE_GAME = "61316623544264351623143556624264536625364156"
GRAND_SLAM, MUST_FEED = 27, 35
WATCH_STONES = """() => {
    window.tallies = new Set();
    const note = () => tallies.add([...document.querySelectorAll('.mancala-tally')]
        .slice(0, 7).map((tally) => tally.textContent).join(''));
    const changes = {subtree: true, characterData: true, childList: true};
    new MutationObserver(note).observe(document.querySelector('.mancala'), changes);
}"""


def bubble(page, text):
    return page.locator(".mancala-bubble", has_text=text)


async def sow_as_foretold(page, link, move, ply):
    """Click a pit, and hold what the board said would come of it to what the server did."""
    await expect(pit(page, move)).to_be_enabled()
    foretold = await pit(page, move).get_attribute("aria-description")
    await pit(page, move).click()
    await at_ply(page, ply)
    events = {event["type"]: event for event in (await fetch_room(link))["last"]["events"]}
    last = events["sow"]["path"][-1] % 7 + 1
    assert ("store." if last == 7 else f"pit {last}.") in foretold
    assert ("Grand slam" in foretold) == ("grand_slam" in events)
    captured = [str(events["capture"]["stones"])] if "capture" in events else []
    assert re.findall(r"Capture (\d+)", foretold) == captured


async def test_two_people_play_kalah_by_clicking_each_with_their_own_row_nearest(visit):
    ada = await visit(BLANK)
    link = await create_room(ada, "kalah")
    bo = await visit(link, size=PHONE, dark=True)
    await take_seat(bo, "Bo")

    own, other = pit(ada, 1), button(ada, "Bo's pit 6, 4 stones")
    assert (await own.bounding_box())["y"] > (await other.bounding_box())["y"]
    first, last = await pit(bo, 1).bounding_box(), await pit(bo, 6).bounding_box()
    assert first["x"] == last["x"] < PHONE["width"] / 2 and first["y"] < last["y"]

    await pit(ada, 3).hover()
    await expect(ada.locator(".mancala-ghost")).to_have_count(4)
    await expect(bubble(ada, "Extra turn")).to_be_visible()
    await other.click(force=True)
    await expect(bubble(ada, "This is Bo's row")).to_be_visible()
    await assert_accessible(ada)

    for ply, move in enumerate(KALAH_GAME, 1):
        mover = (ada, bo)[(await fetch_room(link))["to_move"][0]]
        await sow_as_foretold(mover, link, move, ply)
    await expect(headline(ada)).to_have_text("You win!")
    await expect(bo.get_by_role("img", name="Ada's store, 36 stones")).to_be_visible()
    await assert_accessible(bo)


async def test_stones_are_sown_one_by_one(visit):
    page = await visit(BLANK, motion=True)
    await create_room(page, "kalah", local=True)
    await expect(pit(page, 3)).to_be_enabled()
    await page.evaluate(WATCH_STONES)
    await pit(page, 3).click()
    await page.wait_for_function("() => tallies.has('4405551')")
    seen = await page.evaluate("[...tallies]")
    assert seen[-5:] == ["4404440", "4405440", "4405540", "4405550", "4405551"]


async def test_a_custom_kalah_board_is_played_by_keyboard(visit):
    page = await visit("/new/kalah")
    await choose(page, "Custom")
    await page.get_by_role("spinbutton", name="Pits in each row").fill("2")
    await page.get_by_role("spinbutton", name="Stones in each pit").fill("1")
    await choose(page, "Never")
    await choose(page, "Last to sow wins")
    await choose(page, "This screen")
    await assert_accessible(page)
    await button(page, "Start game").click()

    await expect(pit(page, 1)).to_be_enabled()
    await pit(page, 1).focus()
    await page.keyboard.press("ArrowRight")
    await expect(pit(page, 2)).to_be_focused()
    await expect(bubble(page, "Extra turn")).to_be_visible()
    for ply, key in enumerate(["Enter", "1", "2", "1", "2"], 1):
        await page.keyboard.press(key)
        await at_ply(page, ply)
    record = await fetch_room(page.url, "/record")
    assert record["options"] == {"pits": 2, "stones": 1, "capture": "never", "tie": "finisher"}
    assert record["result"] == {"winners": [0], "scores": [2, 2], "reason": "finished"}


async def test_oware_explains_a_grand_slam_and_feeding(visit):
    page = await visit(BLANK)
    link = await create_room(page, "oware", local=True, names=["Ada", "Bo"])
    async with client_of(page) as me:
        await me.do("join", room=(room := link.rpartition("/")[2]))
        for ply, move in enumerate(OWARE_GAME, 1):
            if ply % 4 != 3:
                await me.state(room, ply=ply - 1)
                await me.move(room, move)
                continue
            await at_ply(page, ply - 1)
            await sow_as_foretold(page, link, move, ply)
            if ply == GRAND_SLAM:
                await expect(page.get_by_text("so it takes none").first).to_be_visible()
            if ply == MUST_FEED:
                await page.mouse.move(0, 0)
                await expect(bubble(page, "You must feed this row")).to_be_visible()
                await assert_accessible(page)
    await expect(headline(page)).to_contain_text("Bo wins")
    await expect(page.get_by_role("img", name="Bo's store, 30 stones")).to_be_visible()
