"""Choosing a Mahjong layout, or bringing one."""

import re

from playwright.async_api import expect

from tests.support.browser import (
    PHONE,
    assert_accessible,
    button,
    choose,
    take_seat,
)

STEPS = '<mahjongg><map name="Steps"><row right="2"/><tile x="0.5" z="1"/></map></mahjongg>'


async def test_layout_files_are_picked_or_dropped_and_played(visit):
    page = await visit("new/mahjong", size=PHONE)
    await expect(page.get_by_role("radio", name="Lantern")).to_be_checked()
    odd = STEPS.replace('right="2"', 'right="3"').encode()
    await page.locator("input[type=file]").set_input_files(
        {"name": "odd.map", "mimeType": "text/plain", "buffer": odd}
    )
    await expect(
        page.get_by_text(re.compile(r"odd\.map: .* odd number of tiles \(5\)"))
    ).to_be_visible()
    await page.evaluate(
        """text => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], 'steps.map'));
            dispatchEvent(new DragEvent('drop', {dataTransfer}));
        }""",
        STEPS,
    )
    await expect(page.get_by_role("radio", name="Steps")).to_be_checked()
    await assert_accessible(page)
    await page.reload()
    await choose(page, "Steps 4 tiles")
    await button(page, "Start game").click()
    await expect(page.locator(".mj-title")).to_contain_text("Steps · Game")
    await expect(page.locator(".mj-title")).to_be_visible()
    await button(page, "Deal, best times and display").click()
    friend = await visit()
    own = [{"name": f"Own {n}", "tiles": [[0, 0, 0], [2 + n, 0, 0]]} for n in range(60)]
    await friend.evaluate(
        "own => localStorage['parlour.mahjong-layouts'] = JSON.stringify(own)", own
    )
    await friend.goto(await page.get_by_label("Link to this deal").input_value())
    await expect(friend.get_by_role("radio", name="Steps")).to_be_checked()
    await expect(friend.get_by_role("radio", name="Own")).to_have_count(60)
    await page.goto(await page.evaluate("document.baseURI + 'new/mahjong'"))
    await expect(page.get_by_role("radio", name="Steps")).to_be_checked()

    await choose(page, "Friends")
    await button(page, "Create room").click()
    rival = await visit(await page.get_by_role("textbox", name="Invite link").input_value())
    await expect(rival.locator(".table-overlay")).to_contain_text("Steps")
    await take_seat(rival, "Bo")
    await expect(rival.locator(".mj-title")).to_have_text("Steps")


async def test_a_number_alone_means_the_turtle_on_a_phone_too(visit):
    page = await visit("new/mahjong", size=PHONE)
    await page.get_by_label("Game number").fill("7")
    await expect(page.get_by_role("radio", name="Turtle")).to_be_checked()
    await page.get_by_role("radio", name="Koi").check()
    await page.get_by_label("Game number").fill("8")
    await button(page, "Start game").click()
    await expect(page.locator(".mj-title")).to_have_text("Koi · Game 8")
