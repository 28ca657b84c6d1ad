import pytest
from playwright.async_api import expect

from tests.support.browser import (
    PHONE,
    assert_accessible,
    button,
    client_of,
    confirm,
    create_room,
    fetch_room,
    headline,
    take_seat,
)

OPTIONS = {"layout": "teacup", "number": 7, "tournament": True}


async def seated(link):
    return [seat["name"] for seat in (await fetch_room(link))["seats"] if seat]


async def test_a_guest_gives_up_the_seat_and_stays_a_spectator_until_they_sit_down(visit):
    ada = await visit()
    link = await create_room(ada, "mahjong", options=OPTIONS, seats=3)
    bo = await visit(link, size=PHONE)
    await expect(bo.locator(".table-overlay")).to_contain_text("Teacup · Game 7 · Tournament")
    await take_seat(bo, "Bo")
    for page, count in ((ada, 1), (bo, 0)):
        await expect(page.get_by_text("Call this game off")).to_have_count(count)

    await button(bo, "Give up the seat").click()
    await expect(headline(ada)).to_have_text("Waiting for 2 more players")
    await expect(button(bo, "Sit down")).to_be_visible()
    await expect(bo.locator(".banner")).to_have_count(0)
    await bo.reload()
    await button(bo, "Sit down").click()
    assert await seated(link) == ["Ada"]
    await take_seat(bo, "Bo")

    await button(ada, "Moves, chat and more").click()
    await button(ada, "Call this game off").click()
    await expect(ada.get_by_role("dialog")).to_contain_text("Your guests lose their seats")
    await button(ada, "Cancel").click()

    async with client_of(bo, "Bo") as other_device:
        player = (await fetch_room(link))["seats"][1]["player"]
        await other_device.do("remove_guest", room=link.rpartition("/")[2], player=player)
    await expect(button(bo, "Take the seat")).to_be_visible()
    await expect(bo.locator(".banner")).to_have_count(0)


@pytest.mark.deep
async def test_the_host_removes_a_computer_and_guests_who_are_told_why_they_watch(visit):
    ada = await visit(size=PHONE)
    link = await create_room(ada, "mahjong", options=OPTIONS, seats=4)
    await button(ada, "Add a computer player").click()
    await button(ada, "Seat the computer").click()
    await ada.get_by_role("button", name="Remove Computer").click()
    await expect(ada.get_by_label("Guests")).to_have_count(0)

    bo, cy = await visit(link), await visit(link)
    await take_seat(bo, "Bo")
    await take_seat(cy, "Cy")
    await cy.goto("about:blank")
    await assert_accessible(ada)
    for name in ("Bo", "Cy"):
        await button(ada, f"Remove {name}").click()
        await confirm(ada, "Remove")
    await expect(headline(ada)).to_have_text("Waiting for 3 more players")
    await cy.goto(link)
    for page in (bo, cy):
        await expect(page.locator(".banner")).to_contain_text("The host has removed you")
        await expect(button(page, "Sit down")).to_have_count(0)
        await expect(button(page, "Take the seat")).to_have_count(0)
    assert await seated(link) == ["Ada"]
