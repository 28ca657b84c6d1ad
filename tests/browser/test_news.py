"""The table says all that has happened, wherever its viewer is looking."""

from playwright.async_api import expect

from tests.browser.players import sow, two_moves_in
from tests.support.browser import (
    BLANK,
    at_ply,
    button,
    client_of,
    confirm,
    create_room,
    headline,
    take_seat,
)


async def test_offers_and_the_end_reach_one_who_looks_back_and_say_whom_they_wait_for(visit):
    ada, bo, _ = await two_moves_in(visit)
    await button(bo, "First position").click()
    await button(ada, "Take back").click()
    await expect(ada.locator(".bar")).to_contain_text("Waiting for Bo.")
    await expect(bo.locator(".bar")).to_contain_text("Ada asks to take back 2 moves.")
    await expect(bo).to_have_title("● Take back? · Kalah · Parlour")
    await button(bo, "Back to the game").click()
    await button(bo, "Accept").click()
    await expect(ada.locator(".toasts")).to_have_text("2 moves were taken back.")

    await sow(ada, 1, 1)
    await at_ply(bo, 1)
    await button(bo, "First position").click()
    await button(ada, "Resign").click()
    await confirm(ada, "Resign")
    await expect(bo.locator(".bar")).to_contain_text("You win!Ada resigned.")
    await at_ply(bo, 0)
    await button(ada, "Rematch").click()
    await bo.close()
    await expect(ada.locator(".bar")).to_contain_text("Rematch offered. Bo has left.")
    await expect(ada.locator(".bar-actions > *")).to_have_text(["Withdraw", "New game"])


async def test_an_offer_to_someone_who_has_left_says_so_and_can_be_withdrawn(visit):
    ada, bo, _ = await two_moves_in(visit, clock={"days": 1})
    await bo.close()
    await button(ada, "Draw").click()
    await expect(ada.locator(".bar")).to_contain_text("No answer can come until they are back.")
    await button(ada, "Withdraw").click()
    await expect(button(ada, "Draw")).to_be_enabled()


async def test_whoever_was_too_slow_for_the_last_seat_is_told_why_they_watch(visit):
    link = await create_room(await visit(BLANK), "kalah")
    bo, cy = await visit(link), await visit(link)
    await cy.get_by_label("Your name").fill("Cy")
    await take_seat(bo, "Bo")
    await expect(cy.locator(".banner")).to_contain_text("Someone else took the last seat")
    await expect(headline(cy)).to_have_text("Ada to move")
    await expect(bo.locator(".banner")).to_have_count(0)


async def test_three_racers_are_told_who_declined_and_who_has_yet_to_move(visit, rival):
    options = {"layout": "teacup"}
    room = await rival.create("mahjong", seats=3, options=options, clock={"initial": 300})
    ada, cy = await visit(f"r/{room}"), await visit(f"r/{room}")
    await take_seat(ada, "Ada")
    await take_seat(cy, "Cy")
    await button(ada, "Moves, chat and more").click()
    await button(ada, "Pause").click()
    await expect(headline(cy)).to_have_text("Pause?")
    await rival.do("decline", room=room, kind="pause")
    for page in (ada, cy):
        await expect(page.locator(".toasts")).to_have_text("The pause offer is off. Bo declined.")

    await rival.move(room)
    await expect(button(ada, "Abort")).to_be_visible()
    async with client_of(cy, "Cy") as client:
        await client.do("join", room=room)
        await client.move(room)
    await expect(button(ada, "Abort")).to_have_count(0)
    await expect(ada.locator(".bar")).to_contain_text("or you are out of the race")
