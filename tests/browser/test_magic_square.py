from playwright.async_api import expect

from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    at_ply,
    button,
    create_room,
    fetch_room,
    headline,
    square,
)


def piece(page, number):
    return button(page, f"Piece {number}")


async def shows(page, name):
    await expect(page.get_by_role("img", name=name, exact=True)).to_be_visible()


async def swipe(page, start, end):
    """Drag with a finger, which the browser might take for scrolling."""
    boxes = [await place.bounding_box() for place in (start, end)]
    (x1, y1), (x2, y2) = [(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for b in boxes]
    path = [{"x": x1 + (x2 - x1) * n / 4, "y": y1 + (y2 - y1) * n / 4} for n in range(5)]
    touches = [
        ("touchStart", path[:1]),
        *(("touchMove", [at]) for at in path[1:]),
        ("touchEnd", []),
    ]
    session = await page.context.new_cdp_session(page)
    for kind, points in touches:
        await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


async def test_it_is_solved_by_clicking_dragging_and_typing(visit):
    page = await visit(BLANK, motion=True)
    link = await create_room(page, "magic-square")
    await piece(page, 5).click()
    await square(page, "b2").click()
    await square(page, "a1").click()
    await piece(page, 2).click()
    await piece(page, 8).drag_to(square(page, "c3"))
    await shows(page, "Rising diagonal: 15, right")
    await shows(page, "Row 2: 5 so far")

    await square(page, "a3").focus()
    for key in ("4", "ArrowRight", "3", "ArrowDown", "ArrowRight", "1", "ArrowDown", "7"):
        await page.keyboard.press(key)
    await square(page, "a2").click()
    await page.get_by_label("Piece for a2").fill("9")
    await button(page, "Put").click()
    await piece(page, 6).drag_to(square(page, "b1"))
    await expect(page.locator(".puzzle-note")).to_contain_text("Stuck")
    await shows(page, "Column b: 14, not 15")
    await assert_accessible(page)

    await square(page, "b1").drag_to(square(page, "c1"))
    await expect(headline(page)).to_have_text("Solved!")
    assert (await fetch_room(link))["view"]["board"] == [[2, 7, 6], [9, 5, 1], [4, 3, 8]]


async def test_the_largest_board_is_played_by_touch_on_a_phone(visit):
    page = await visit(BLANK, size=PHONE, dark=True, has_touch=True)
    link = await create_room(page, "magic-square", options={"size": 12, "lowest": -5})
    assert (await square(page, "a1").bounding_box())["width"] >= 22
    await swipe(page, piece(page, -5), square(page, "a12"))
    await at_ply(page, 1)
    await swipe(page, square(page, "a12"), square(page, "l1"))
    await at_ply(page, 2)
    await square(page, "b1").focus()
    await page.keyboard.type("13\n")  # It could have been the start of 130.
    await at_ply(page, 3)
    await shows(page, "Row 1: 8 so far")

    await button(page, "Hint").tap()
    await expect(page.locator(".puzzle-note")).to_contain_text("on f6. This leads to a magic")
    await assert_accessible(page)
    await square(page, "f6").tap()
    await at_ply(page, 4)
    await square(page, "b1").tap()
    await button(page, "Lift").tap()
    await at_ply(page, 5)
    await page.keyboard.press("Control+z")
    await at_ply(page, 6)
    assert (await fetch_room(link))["view"]["board"][0] == [None, 13, *[None] * 9, -5]


async def test_a_finger_drags_along_the_tray_of_size_4_and_one_undo_takes_a_swap_back(visit):
    page = await visit(BLANK, size=PHONE, has_touch=True)
    link = await create_room(page, "magic-square", options={"size": 4})
    await expect(piece(page, 16)).to_be_in_viewport(ratio=1)
    # Each drag sets off more sideways than up, as a scroll would.
    for ply, (number, name) in enumerate([(1, "d1"), (8, "a1")], 1):
        await swipe(page, piece(page, number), square(page, name))
        await at_ply(page, ply)
    await swipe(page, square(page, "a1"), square(page, "d1"))
    await expect(page.locator(".bar-detail")).to_have_text("8 and 1 were swapped.")
    await button(page, "Undo").click()
    await at_ply(page, 4)
    assert (await fetch_room(link))["view"]["board"][0] == [8, None, None, 1]


async def test_size_2_is_said_to_have_no_solution(visit):
    page = await visit("new/magic-square?size=2")
    await expect(page.get_by_text("Size 2 has no solution")).to_be_visible()
    await create_room(page, "magic-square", options={"size": 2})
    await expect(page.locator(".puzzle-note")).to_contain_text("Size 2 has no solution")
    await page.goto(await page.evaluate("document.baseURI + 'rules/magic-square'"))
    await expect(page.get_by_role("figure")).to_have_count(2)
    await assert_accessible(page)
