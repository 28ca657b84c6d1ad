"""A game against the computer, and the review after it."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.players import sow
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    at_ply,
    button,
    choose,
    create_room,
    fetch_room,
    headline,
)

# Ada can win this by 2, and her first move throws that away.
THROWN_AWAY = {"options": {"pits": 3, "stones": 3}, "local": True, "names": ["Ada", "Bo"]}


def graph(page):
    return page.get_by_role("slider", name="Who stood better")


async def review(page):
    await button(page, "Review the game").click()
    await expect(graph(page)).to_be_visible()
    await expect(page.get_by_role("progressbar")).to_have_count(0)


async def resign(page):
    await button(page, "Resign").click()
    await button(page.get_by_role("dialog"), "Resign").click()


@pytest.mark.deep
async def test_someone_alone_plays_the_computer_to_the_end_and_reviews_the_game(visit):
    page = await visit("new/kalah?pits=3&stones=2#computer")
    await choose(page, "5")
    await button(page, "Start game").click()
    playable = page.locator("button[data-pit][aria-disabled=false]").first
    over = button(page, "Review the game")
    while True:
        await expect(playable.or_(over)).to_be_visible()
        if await over.count():
            break
        ply = await page.locator(".table").get_attribute("data-ply")
        await playable.click()
        await expect(page.locator(".table")).not_to_have_attribute("data-ply", ply)

    await review(page)
    record = await fetch_room(page.url, "/record")
    await graph(page).press("Home")
    for ply, made in enumerate(record["moves"]):
        await at_ply(page, ply)
        if record["players"][made["seat"]] == "Computer 5":
            perfect = f"Computer 5 then played pit {made['move']}, the best move."
            await expect(page.locator(".bar-detail")).to_have_text(perfect)
        await graph(page).press("ArrowRight")
    await expect(button(page, "Rematch")).to_be_visible()


async def test_a_blunder_is_marked_and_the_better_move_is_shown_on_the_board(visit):
    page = await visit(BLANK, size=PHONE, dark=True)
    await create_room(page, "kalah", **THROWN_AWAY)
    await sow(page, 3, 1)
    await expect(button(page, "Review the game")).to_have_count(0)
    await resign(page)
    await review(page)

    await page.get_by_role("button", name=re.compile("Ada’s blunder: pit 3")).click()
    await at_ply(page, 0)
    await expect(page.locator(".review-caption")).to_have_text("Ada can win by 2 stones")
    await expect(page.locator(".bar-detail")).to_contain_text("a blunder: pit 1 was better by")
    for kind, pit in (("best", 1), ("worse", 3)):
        ring = await page.locator(f".advice-{kind} > rect").bounding_box()
        bowl = await page.locator(f"[data-seat='0'][data-pit='{pit}']").bounding_box()
        assert abs(ring["x"] - bowl["x"]) + abs(ring["y"] - bowl["y"]) < 15
    await assert_accessible(page)

    await graph(page).click(position={"x": 300, "y": 20})
    await at_ply(page, 1)
    await button(page, "Start over").click()
    await button(page.get_by_role("dialog"), "Start over").click()
    await expect(headline(page)).to_have_text("Ada to move")
    await expect(page.locator(".review, .advice")).to_have_count(0)


async def test_a_saved_game_of_reversi_is_reviewed(visit):
    linked = asyncio.Event()

    async def connect(socket):
        await linked.wait()
        socket.connect_to_server()

    page = await visit("replay", before=lambda page: page.route_web_socket("**/ws", connect))
    wipe_out = b"d3c3b3d2e1d6d7e3f4"
    file = {"name": "short.txt", "mimeType": "text/plain", "buffer": wipe_out}
    await page.locator("input[type=file]").set_input_files(file)
    # A review that is closed without a link must not end the next one when the link comes.
    await button(page, "Review the game").click()
    await expect(graph(page)).to_be_visible()
    await button(page, "Close the review").click()
    await button(page, "Review the game").click()
    await expect(graph(page)).to_be_visible()
    linked.set()
    await expect(page.locator(".review-summary")).to_be_visible()
    await expect(page.locator(".review-caption")).to_have_text(re.compile("Black.? wins"))
    current = page.get_by_role("list", name="Moves").locator("[aria-current=true]")
    await expect(current).to_be_in_viewport(ratio=0.9)
    await page.set_viewport_size({"width": 1366, "height": 720})
    await expect(button(page, "Open another")).to_be_in_viewport(ratio=0.99)
    await page.get_by_role("button", name=re.compile("White’s blunder: e3")).click()
    await at_ply(page, 7)
    await expect(page.locator(".advice")).to_have_count(2)
    await assert_accessible(page)
    await button(page, "Close the review").click()
    await expect(page.locator(".advice")).to_have_count(0)
