"""Mahjong played alone."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.mahjong_board import SMALL, TERRACE, TRAP, figure, middle_of, take, tile
from tests.browser.players import click_twice
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    at_ply,
    button,
    client_of,
    confirm,
    create_room,
    fetch_room,
    guards_down,
    headline,
    take_seat,
)
from tests.support.mahjong import solution


@pytest.mark.parametrize("unclicked", [58, pytest.param(0, marks=pytest.mark.deep)])
async def test_a_shared_turtle_is_cleared_by_clicking_with_undo_redo_and_a_reload(visit, unclicked):
    page = await visit("new/mahjong?number=2026&layout=turtle", size=SMALL)
    await expect(page.get_by_label("Game number")).to_have_value("2026")
    await button(page, "Start game").click()
    await expect(figure(page, "Tiles")).to_have_text("144")
    moves = solution(2026)
    await take(page, *moves[:10])

    await page.mouse.click(*await middle_of(page, moves[10].split("-")[0]))
    await expect(page.locator(".picked")).to_have_count(1)
    await button(page, "Undo").click()
    await expect(figure(page, "Tiles")).to_have_text("126")
    await expect(page.locator(".picked")).to_have_count(0)
    await page.reload()
    await button(page, "Redo").click()
    await expect(page.get_by_label("Removed tiles").get_by_role("listitem")).to_have_count(10)
    await assert_accessible(page)

    async with client_of(page) as me:
        await me.do("join", room=(room := page.url.rpartition("/")[2]))
        for move in moves[10 : 10 + unclicked]:
            await me.move(room, move)
        await at_ply(page, me.states[room]["ply"])
    await take(page, *moves[10 + unclicked :])
    await expect(headline(page)).to_have_text("Solved!")
    time = await page.locator(".mj-final").text_content()
    await expect(page.locator(".mj-times .latest th")).to_have_text(time)
    await button(page, "Deal, best times and display").click()
    link = page.get_by_label("Link to this deal")
    await expect(link).to_have_value(re.compile(r"/new/mahjong\?number=2026&layout=turtle$"))


async def test_a_double_click_on_new_game_makes_one_room(visit):
    page = await visit(BLANK)
    link = await create_room(page, "mahjong", options=TRAP)
    await page.get_by_role("button", name="Deal, best times").click()
    await click_twice(button(page.get_by_role("dialog"), "New game"))
    await expect(page).not_to_have_url(link)
    await at_ply(page, 0)
    async with client_of(page) as client:
        assert len((await client.do("my_games"))["games"]) == 2


async def test_stuck_is_said_at_once_and_help_is_charged_to_the_time(visit):
    page = await visit(BLANK)
    await create_room(page, "mahjong", options=TRAP)
    await take(page, "0-1")
    notice = page.get_by_label("No moves left")
    await expect(notice).to_contain_text("No shuffle can save the 2 tiles")
    await expect(notice.get_by_role("button")).to_have_text(["Undo", "Restart", "New game"])
    await button(notice, "Restart").click()
    await button(page.get_by_role("dialog"), "Cancel").click()
    await assert_accessible(page)
    await guards_down(page)
    await button(notice, "Restart").click()
    await confirm(page, "Start over")
    await at_ply(page, 0)

    await tile(page, 0).click()
    await button(page, "Shuffle").click()
    await at_ply(page, 1)
    await expect(page.locator(".picked")).to_have_count(0)
    await button(page, "Pause").click()
    await expect(tile(page, 0)).to_be_hidden()
    await button(page, "Play on").click()

    await button(page, "Hint").click()
    await expect(tile(page, 3)).to_have_class(re.compile("hinted"))
    await tile(page, 1).click()
    shown = set()
    for _ in range(2):
        await page.keyboard.press("h")
        hinted = page.locator(".hinted")
        shown.add(await hinted.evaluate_all("all => all.map(tile => tile.dataset.tile).join()"))
    assert shown == {"0,1", "1,3"}
    await page.keyboard.press("Escape")
    await take(page, "0-3", "1-2")
    await expect(page.locator(".mj-times tr")).to_have_text(
        re.compile(r"1:[345]\d1 hint, 1 shuffle, restarted")
    )


async def test_it_is_played_by_keyboard_and_a_blocked_tile_says_why(visit):
    page = await visit(BLANK)
    link = await create_room(
        page, "mahjong", options={"number": 1, "layout": [[2 * x, 0, 0] for x in range(4)]}
    )
    await expect(tile(page, 1)).to_have_accessible_name(
        re.compile("row 1, column 2, layer 1, blocked")
    )
    await page.mouse.click(*await middle_of(page, 1))
    await expect(page.get_by_role("log", name="Announcements")).to_contain_text("blocked on both")
    await expect(page.locator(".picked")).to_have_count(0)
    await page.keyboard.press("Home")
    for ply in (1, 2):
        for key in ("Enter", "ArrowRight", "Space"):
            await page.keyboard.press(key)
        await at_ply(page, ply)
    assert [entry["move"] for entry in (await fetch_room(link, "/record"))["moves"]] == [
        "0-3",
        "1-2",
    ]


async def test_a_pair_chosen_before_the_last_is_confirmed_follows_it(visit):
    page = await visit(BLANK, motion=True)
    await create_room(page, "mahjong", options=TRAP)
    await page.evaluate(
        """async () => {
            for (const id of [0, 3, 1, 2]) {
                const click = new MouseEvent('click', {bubbles: true});
                document.querySelector(`[data-tile="${id}"]`).dispatchEvent(click);
                // Long enough to draw, yet no message from the server gets in between.
                for (let turn = 0; turn < 20; turn++) await null;
            }
        }"""
    )
    await expect(headline(page)).to_have_text("Solved!")


async def test_pinching_and_panning_keep_the_selection(visit):
    page = await visit(BLANK, size=PHONE, has_touch=True)
    await create_room(page, "mahjong", options={"number": 1})
    await tile(page, 143).tap()
    touch = await page.context.new_cdp_session(page)

    async def drag(*fingers):
        """Each finger goes from one x to another, along the row of the top tile."""
        for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": a + (b - a) * part, "y": y, "id": a} for a, b in fingers]
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        await page.evaluate("new Promise(requestAnimationFrame)")
        return await tile(page, 143).bounding_box()

    whole = await tile(page, 143).bounding_box()
    y = whole["y"] + 5
    pinched = await drag((140, 90), (190, 240))
    assert round(pinched["width"] / whole["width"], 1) == 3
    assert round((await drag((200, 140)))["x"] - pinched["x"]) == -60
    await expect(page.locator(".picked")).to_have_attribute("data-tile", "143")
    await button(page, "Show the whole board").tap()
    assert await tile(page, 143).bounding_box() == whole


async def test_a_pause_hides_earlier_moves_too(visit):
    page = await visit(BLANK, size=SMALL)
    await create_room(page, "mahjong", options={"layout": TERRACE, "number": 5})
    await take(page, *solution(5, TERRACE)[:2])
    await button(page, "Pause").click()
    await page.keyboard.press("ArrowLeft")
    await expect(page).to_have_url(re.compile("#1$"))
    await expect(page.locator(".mj-heap")).to_be_hidden()
    await page.reload()
    await expect(page.get_by_text("Earlier moves are hidden")).to_be_visible()
    await expect(page.locator(".mj-heap")).to_be_hidden()

    link = await create_room(page, "mahjong", options={"layout": TERRACE, "number": 5}, seats=2)
    await take_seat(rival := await visit(link), "Bo")
    await take(page, solution(5, TERRACE)[0])
    for racer in (page, rival):
        async with client_of(racer) as client:
            await client.do("offer", room=link.rpartition("/")[2], kind="pause")
    await expect(page.locator(".mj-heap")).to_be_hidden()
    await page.keyboard.press("ArrowLeft")
    await at_ply(page, 0)
    await expect(page.locator(".mj-face").filter(visible=True)).to_have_count(0)


async def test_the_timer_stops_only_while_no_tab_shows_the_game(visit):
    page = await visit(BLANK, size=SMALL)
    link = await create_room(page, "mahjong", options={"layout": TERRACE, "number": 5})
    await take(page, *solution(5, TERRACE)[:2])
    other = await page.context.new_page()
    await other.goto(link)
    await at_ply(other, 2)
    await other.goto("about:blank")
    watch = "Object.values(JSON.parse(localStorage['parlour.mahjong-watches']))[0]"
    await page.wait_for_function(f"() => 'away' in {watch} && {watch}.stoppedAt === null")
    await expect(figure(page, "Time")).not_to_have_text(await figure(page, "Time").inner_text())

    await page.keyboard.press("ArrowLeft")
    await at_ply(page, 1)
    await page.get_by_role("link", name="Lobby").click()
    await page.wait_for_function(f"() => {watch}.stoppedAt > 1000")


async def test_a_restart_before_the_first_move_forgets_a_hint(visit):
    page = await visit(BLANK)
    await create_room(page, "mahjong", options=TRAP)
    await button(page, "Hint").click()
    await expect(page.locator(".hinted")).to_have_count(2)
    await button(page, "Restart").click()
    await expect(page.locator(".hinted")).to_have_count(0)
    await take(page, "0-3", "1-2")
    await expect(page.locator(".mj-times tr")).to_have_text(re.compile(r"^0:\d\drestarted"))


async def test_the_rules_show_42_different_faces_that_use_no_font(visit):
    page = await visit("rules/mahjong")
    faces = page.locator(".mj-family .mj-face")
    await expect(faces).to_have_count(42)
    drawings = await faces.evaluate_all("faces => faces.map(face => face.innerHTML)")
    assert len(set(drawings)) == 42
    assert not any("<text" in drawing for drawing in drawings)
