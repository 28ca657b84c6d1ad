import re

from playwright.async_api import expect

from tests.browser.players import plate, sit_down, sow
from tests.support.browser import (
    PHONE,
    at_ply,
    button,
    choose,
    create_room,
    headline,
    take_seat,
    token_of,
)


async def test_the_lobby_follows_a_listed_room_from_open_seat_to_its_end(visit):
    lobby, host = await visit("lobby"), await visit()
    await create_room(host, "kalah", "Unlisted Una")
    link = await create_room(host, "kalah", "Listed Lee", listed=True)
    open_seats, in_play = (lobby.get_by_label(name) for name in ("Open seats", "Games to watch"))
    await expect(open_seats).to_contain_text("Listed Lee")
    await expect(open_seats).not_to_contain_text("Una")

    guest = await visit("lobby")
    await guest.get_by_role("link", name="Listed Lee").click()
    await take_seat(guest, "Bo")
    assert guest.url == link
    await expect(in_play).to_contain_text("Listed Lee and Bo")
    await expect(open_seats).not_to_contain_text("Listed Lee")
    await button(guest, "Abort").click()
    await expect(in_play).not_to_contain_text("Listed Lee")


async def test_quick_pairing_seats_two_who_want_the_same_and_not_one_who_cancelled(visit):
    pages = {name: await visit("lobby") for name in ("Cy", "Ada", "Bo")}
    for name, page in pages.items():
        await page.get_by_label("Your name").fill(name)
        await choose(page, "Oware")
        await page.get_by_role("button", name="10+5").click()
        if name == "Cy":
            await button(page, "Cancel").click()
    for name in ("Ada", "Bo"):
        await expect(pages[name].get_by_role("timer")).to_have_text(["10:00", "10:00"])
        await expect(pages[name]).to_have_url(re.compile("/r/"))
    assert pages["Ada"].url == pages["Bo"].url
    assert pages["Cy"].url.endswith("/lobby")


async def test_a_private_link_carries_ones_games_to_a_phone_and_no_request_holds_it(visit, server):
    ada, bo, _ = await sit_down(visit)
    await create_room(ada, "nine-almonds")
    await button(ada, "Settings").click()
    await button(ada, "Show my private link").click()
    private = await ada.get_by_role("textbox", name="Private link").input_value()
    requests = []

    async def listen(page):
        page.on("request", lambda request: requests.append(f"{request.url} {request.headers}"))

    phone = await visit(private, size=PHONE, before=listen)
    await expect(phone.get_by_text("You have no games yet")).to_be_visible()
    assert phone.url == f"{server.url}/games"
    await button(phone, "Use this identity").click()
    await expect(phone.get_by_role("heading", level=2)).to_have_text(["Your turn", "In progress"])
    await phone.get_by_role("link", name="Kalah With Bo").click()
    await expect(plate(phone, 0)).to_contain_text("you")
    await sow(phone, 1, 1)
    await at_ply(bo, 1)
    await expect(headline(bo)).to_have_text("Your turn")
    assert await token_of(ada) not in "".join(requests) + server.output()
