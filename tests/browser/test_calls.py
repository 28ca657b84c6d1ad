"""A player hears of their game wherever on the site they are."""

import re

from playwright.async_api import expect

from tests.browser.players import sit_down
from tests.support.browser import (
    PHONE,
    assert_accessible,
    button,
    client_of,
    create_room,
    headline,
)

BLITZ = {"initial": 300, "increment": 7}
IS_ON_TOP = """part => {
    const {x, y, width, height} = part.getBoundingClientRect();
    return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
LOOK_AWAY = """() => {
    document.hasFocus = () => false;
    window.tones = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { tones.push(at); start.call(this, at) };
    ServiceWorkerRegistration.prototype.showNotification = (title) => window.notice = title;
}"""


def call(page):
    return page.locator(".call")


def count(page):
    return page.locator(".awaited-count")


async def test_a_host_who_reads_the_rules_is_called_in_every_tab_until_they_come(
    visit, server, rival
):
    page = await visit("rules/kalah", size=PHONE, permissions=["notifications"])
    await button(page, "Settings").click()
    await page.get_by_label("Notify me when").check()
    await button(page, "Close").click()
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    await page.evaluate(LOOK_AWAY)
    await page.evaluate("scrollTo(0, 400)")
    async with client_of(page) as ada:
        room = await ada.create(seat=1)
    other_tab = await page.context.new_page()
    await other_tab.goto(f"{server.url}/games")
    await expect(other_tab.get_by_label("In progress")).to_contain_text("Waiting")

    await rival.do("join", room=room)
    await expect(call(page)).to_contain_text("Your game has begunKalah · With Bo")
    await expect(call(page)).to_be_in_viewport()
    await expect(page).to_have_title("● Your game has begun · Kalah · Parlour")
    await page.wait_for_function("() => window.notice?.includes('has begun') && tones.length > 0")
    await rival.move(room, "1")
    for tab in (page, other_tab):
        await expect(call(tab)).to_contain_text("Your turn")
        await expect(count(tab)).to_have_text("1")
    await assert_accessible(other_tab)

    await call(page).get_by_role("link").click()
    await expect(headline(page)).to_have_text("Your turn")
    for tab in (page, other_tab):
        await expect(call(tab)).to_have_count(0)


async def test_a_rematch_calls_whoever_offered_it_to_another_room_and_moves_no_board(visit):
    ada, bo, _ = await sit_down(visit)
    await button(ada, "Abort").click()
    await button(ada, "Rematch").click()
    await expect(ada.locator(".bar")).to_contain_text("Rematch offered.")
    await create_room(ada, "nine-almonds")
    table = await ada.locator(".table").bounding_box()
    await button(bo, "Accept").click()
    await expect(call(ada)).to_contain_text("Your game has begun")
    assert await ada.locator(".table").bounding_box() == table
    await expect(call(bo)).to_have_count(0)

    await ada.set_viewport_size(PHONE)
    await button(ada, "Turn sound off").press("Tab")
    assert await button(ada, "Settings").evaluate(IS_ON_TOP)

    await expect(headline(bo)).to_have_text("Your turn")
    await button(bo, "Abort").click()
    await expect(ada.locator(".toasts")).to_have_text("Your game of Kalah has ended.")
    await expect(call(ada)).to_have_count(0)


async def test_a_call_ends_when_its_offer_is_withdrawn(visit, rival):
    page = await visit("rules/kalah")
    async with client_of(page) as ada:
        room = await ada.create()
        await rival.do("join", room=room)
        await ada.do("resign", room=room)
        await ada.do("leave", room=room)
    await rival.latest("presence", online=[False, True])
    await rival.do("offer", room=room, kind="rematch")
    await expect(call(page)).to_contain_text("Rematch offered")
    await rival.do("decline", room=room, kind="rematch")
    # Sooner than the list's own refresh.
    await expect(call(page)).to_have_count(0, timeout=10_000)
    await expect(count(page)).to_have_count(0)


async def test_a_new_page_only_counts_slow_games_and_a_new_socket_catches_up(visit, rival):
    sockets = []

    def lose_notices(socket):
        sockets.append(socket)
        socket.connect_to_server().on_message(
            lambda frame: '"type":"notice"' in frame or socket.send(frame)
        )

    page = await visit(
        "rules/kalah", before=lambda page: page.route_web_socket("**/ws", lose_notices)
    )
    async with client_of(page) as ada:
        slow, quick, *later = [await ada.create(clock=c) for c in ({"days": 3}, BLITZ, None, None)]
    for room in (slow, quick):
        await rival.do("join", room=room)
    await page.reload()
    await expect(call(page).get_by_role("link")).to_have_attribute("href", f"r/{quick}")
    await expect(page).to_have_title("(2) ● Your turn · Kalah · Parlour")

    for room in later:
        await rival.do("join", room=room)
    await sockets[-1].close()
    await expect(call(page).get_by_role("link", name="2 more")).to_be_visible()
    await expect(call(page).get_by_role("link").first).to_have_attribute("href", f"r/{quick}")
    await button(page, "Dismiss").click()
    await expect(call(page)).to_have_count(0)
    await expect(count(page)).to_have_text("4")


async def test_the_start_of_a_game_closes_its_rules_and_walking_away_brings_a_call(
    visit, server, rival
):
    page = await visit("games")
    async with client_of(page) as ada:
        room = await ada.create(clock=BLITZ)
    await page.goto(f"{server.url}/r/{room}")
    await button(page, "Rules").click()
    await expect(page.get_by_role("dialog")).to_be_visible()
    await rival.do("join", room=room)
    await expect(page.get_by_role("dialog")).to_have_count(0)

    await page.get_by_role("banner").get_by_role("link", name="Parlour").click()
    await expect(call(page).get_by_role("link")).to_have_attribute("href", f"r/{room}")


async def test_a_host_on_another_page_sees_how_long_they_have_for_their_first_move(visit, rival):
    page = await visit("rules/kalah")
    async with client_of(page) as ada:
        room = await ada.create(clock=BLITZ)
        await rival.do("watch", room=room)
        await rival.latest("presence", room=room, online=[True, False])
    await rival.latest("presence", room=room, online=[False, False])
    await rival.do("join", room=room)
    timer = call(page).get_by_role("timer")
    await expect(timer).to_have_text(re.compile(r"^Move within [234]\d s · Kalah$"))
    await expect(timer).not_to_have_text(await timer.inner_text())

    await page.set_viewport_size(PHONE)
    badge, words = await count(page).evaluate("""count => {
        const range = new Range();
        range.selectNode(count.parentElement.firstChild);
        return [count, range].map(part => part.getBoundingClientRect().toJSON());
    }""")
    assert badge["bottom"] <= words["top"]
