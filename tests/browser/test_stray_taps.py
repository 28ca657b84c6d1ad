"""A second tap, 200 ms after the first, never answers a question that the first one brought up."""

from playwright.async_api import expect

from tests.browser.players import pit, two_moves_in
from tests.support.browser import (
    BLANK,
    PHONE,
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

# The page times the second tap itself, since a busy machine would delay one sent from here.
TAP_THEN = """async (first, label) => {
    first.click();
    await new Promise((resolve) => setTimeout(resolve, 200));
    const buttons = [...document.querySelectorAll('button')];
    buttons.findLast((button) => button.textContent === label).click();
}"""
TAP_THEN_BOARD = """async (first) => {
    first.click();
    while (document.querySelector('.table-overlay, dialog'))
        await new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve, 100));
    const pit = document.querySelector('.table-board button[aria-disabled=false]');
    pit.dispatchEvent(new MouseEvent('click', {bubbles: true, detail: 1}));
}"""
# As on a busy page, the second tap is handled only after the guard has come down.
TAP_THEN_LATE = """async (first) => {
    first.click();
    const second = new MouseEvent('click', {bubbles: true, detail: 1});
    const answer = () => document.querySelector('dialog [data-guard=off] .primary');
    while (!answer()) await new Promise(requestAnimationFrame);
    answer().dispatchEvent(second);
}"""
PRESS_FOR_BOTH = """async (table, key) => {
    const press = () =>
        document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    const moved = new Promise((resolve) =>
        new MutationObserver(resolve).observe(table, {attributeFilter: ['data-ply']}));
    press();
    await moved;
    await new Promise((resolve) => setTimeout(resolve, 200));
    press();
}"""


async def test_a_double_tap_accepts_no_draw_and_confirms_no_resignation(visit):
    ada, bo, link = await two_moves_in(visit)
    await button(ada, "Previous move").click()
    await button(bo, "Draw").click()
    await expect(button(ada, "Draw")).to_be_disabled()
    await guards_down(ada)
    await button(ada, "Back to the game").evaluate(TAP_THEN, "Accept")
    await button(ada, "Resign").evaluate(TAP_THEN, "Resign")
    await button(ada, "Cancel").click()
    assert (await fetch_room(link))["status"] == "playing"
    await button(ada, "Accept").click()
    await expect(headline(bo)).to_have_text("A draw")


async def test_a_tap_counts_from_when_it_was_made_however_late_it_is_handled(visit):
    page = await visit(BLANK)
    link = await create_room(page, "kalah", local=True)
    await expect(button(page, "Resign")).to_be_enabled()
    await button(page, "Resign").evaluate(TAP_THEN_LATE)
    await button(page, "Cancel").click()
    assert (await fetch_room(link))["status"] == "playing"


async def test_a_double_tap_plays_no_move_on_a_board_that_the_first_tap_uncovers(visit, rival):
    room = await rival.create(seat=1)
    page = await visit(f"r/{room}", size=PHONE)
    await expect(button(page, "Take the seat")).to_be_enabled()
    await button(page, "Take the seat").evaluate(TAP_THEN_BOARD)
    await button(page, "Resign").click()
    await guards_down(page)
    await button(page, "Cancel").evaluate(TAP_THEN_BOARD)
    await pit(page, 2).click()
    await rival.state(room, ply=1)
    await rival.move(room, "1")
    await at_ply(page, 2)

    await button(page, "Take back").evaluate("button => button.scrollIntoView()")
    await expect(page.locator(".table-board")).not_to_be_in_viewport(ratio=1)
    await button(page, "Take back").evaluate(TAP_THEN_BOARD)
    await expect(page.locator(".table-board")).to_be_in_viewport(ratio=1)
    await button(page, "Resign").click()
    await confirm(page, "Resign")
    await expect(headline(page)).to_have_text("Bo wins")
    await expect(page.locator(".table-board")).to_be_in_viewport(ratio=1)
    assert [move["move"] for move in (await fetch_room(page.url, "/record"))["moves"]] == ["2", "1"]


async def test_a_double_tap_on_a_clock_leaves_the_search_running(visit):
    page = await visit("lobby")
    clock = page.get_by_role("button", name="1 day a move")
    await expect(clock).to_be_enabled()
    await clock.evaluate(TAP_THEN, await clock.text_content())
    await expect(clock).to_have_attribute("aria-pressed", "true")
    await clock.click()
    await expect(clock).to_have_attribute("aria-pressed", "false")


async def test_a_number_key_pressed_twice_plays_one_side_of_a_shared_screen(visit):
    page = await visit()
    link = await create_room(page, "kalah", local=True)
    await expect(pit(page, 1)).to_be_enabled()
    await page.locator(".table").evaluate(PRESS_FOR_BOTH, "1")
    await guards_down(page)
    await page.keyboard.press("2")
    await at_ply(page, 2)
    assert [move["move"] for move in (await fetch_room(link, "/record"))["moves"]] == ["1", "2"]


async def test_putting_a_player_out_asks_first(visit, two_nodes):
    ada = await visit(two_nodes.nodes[0].url)
    link = await create_room(ada, "mahjong", options={"layout": "teacup"}, seats=3)
    bo, cy = await visit(link), await visit(link)
    await take_seat(bo, "Bo")
    await take_seat(cy, "Cy")
    # Until everyone has moved, a claim only calls the game off.
    for page in (ada, bo, cy):
        await button(page, "Shuffle").click()
    await at_ply(ada, 3)
    await cy.close()
    await button(ada, "Put them out").click()
    await expect(ada.get_by_role("dialog")).to_contain_text("Put Cy out of the game?")
    await button(ada, "Cancel").click()
    assert not (await fetch_room(link))["seats"][2].get("out")

    await ada.set_viewport_size({"width": 320, "height": 568})
    widths = "line => [line, ...line.children].map(part => part.scrollWidth - part.clientWidth)"
    assert max(await headline(ada).evaluate(widths)) <= 0
    await button(ada, "Put them out").click()
    await expect(ada.get_by_role("dialog")).to_be_visible()
    await (await cy.context.new_page()).goto(link)
    await expect(ada.get_by_role("dialog")).to_have_count(0)


async def test_a_question_lapses_when_the_game_begins_or_ends(visit, rival):
    page = await visit(BLANK)
    link = await create_room(page, "mahjong", options={"layout": "teacup"}, seats=3)
    room, question = link.rpartition("/")[2], page.get_by_role("dialog")
    await rival.do("join", room=room)
    await expect(page).to_have_title("Mahjong Solitaire: Ada and Bo · Parlour")
    await button(page, "Moves, chat and more").click()
    await button(page, "Call this game off").click()
    await expect(question).to_be_visible()
    async with client_of(page) as ada:
        await ada.do("add_bot", room=room, level=1)
    await expect(question).to_have_count(0)

    await button(page, "Resign").click()
    await expect(question).to_be_visible()
    await rival.do("abort", room=room)
    await expect(question).to_have_count(0)
    await expect(headline(page)).to_have_text("Game aborted")
