import json
import re

from playwright.async_api import expect

from tests.browser.players import plate, sit_down, sow
from tests.support.browser import (
    PHONE,
    assert_accessible,
    at_ply,
    button,
    choose,
    client_of,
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
        await page.get_by_role("button", name="10+5 Rapid").click()
        if name == "Cy":
            await button(page, "Cancel").click()
    for name in ("Ada", "Bo"):
        await expect(pages[name].get_by_role("timer")).to_have_text(["10:00", "10:00"])
        await expect(pages[name]).to_have_url(re.compile("/r/"))
    assert pages["Ada"].url == pages["Bo"].url
    assert pages["Cy"].url.endswith("/lobby")


async def test_the_lobby_marks_rooms_and_a_seek_brings_a_host_who_is_elsewhere(visit):
    host, guest = await visit("lobby"), await visit("lobby", size=PHONE)
    record = {"format": 1, "game": "kalah", "options": {}, "moves": [{"seat": 0, "move": "1"}]}
    async with client_of(host, "Hal") as hal:
        await hal.create(listed=True, options={"stones": 6})
        await hal.create(listed=True, record=record)
        room = await hal.create("reversi", listed=True, clock={"days": 3})
    theirs = guest.get_by_role("link", name="Hal")
    await expect(theirs).to_contain_text(["Host is away", "From a saved game", "Custom options"])
    await expect(host.get_by_role("link", name="Hal")).to_contain_text(["Your room"] * 3)
    await assert_accessible(host)

    await choose(guest, "Reversi")
    await guest.get_by_role("button", name="3 days a move").click()
    await host.get_by_role("link", name="Your game has begun").click()
    for page in (host, guest):
        await expect(page).to_have_url(re.compile(f"/r/{room}$"))
    await expect(headline(host)).to_have_text("Your turn")


async def test_one_tap_on_a_seeker_begins_their_game(visit):
    sue, bo = await visit("lobby"), await visit("lobby")
    await choose(sue, "Oware")
    await sue.get_by_role("button", name="30+20 Long").click()
    await expect(sue.get_by_role("button", name="Your search")).to_be_visible()
    await sue.get_by_label("Your name").fill("Sue")
    await expect(sue.get_by_role("button", name="Sue")).to_contain_text("Your search")
    await assert_accessible(sue)
    await bo.get_by_role("button", name="Oware Sue · 30+20").click()
    for page in (sue, bo):
        await expect(page.get_by_role("timer")).to_have_text(["30:00", "30:00"])
    assert sue.url == bo.url


async def test_a_game_in_another_tab_stops_a_search(visit):
    page = await visit("lobby")
    await choose(page, "Reversi")
    await page.get_by_role("button", name="30+20 Long").click()
    await expect(page.get_by_role("button", name="Your search")).to_be_visible()
    tab = await page.context.new_page()
    await tab.goto(page.url.replace("lobby", "new/kalah"))
    await button(tab, "Create room").click()
    await expect(page.locator(".toasts")).to_contain_text("you have a game in another tab")
    await expect(page.get_by_role("button", name="Your search")).to_have_count(0)


async def test_a_late_pairing_takes_nobody_away_from_a_running_clock(visit, rival):
    sockets = []

    def connect(socket):
        sockets.append(socket)
        socket.connect_to_server()

    page = await visit(before=lambda page: page.route_web_socket("**/ws", connect))
    link = await create_room(page, "kalah", clock={"initial": 300})
    room, other = link.rpartition("/")[2], await rival.create()
    await rival.do("join", room=room)
    await expect(headline(page)).to_have_text("Your turn")
    paired = json.dumps({"type": "paired", "room": other})
    sockets[-1].send(paired)
    await sow(page, 1, 1)
    assert page.url == link

    await rival.do("resign", room=room)
    await expect(headline(page)).to_have_text("You win!")
    sockets[-1].send(paired)
    await expect(page).to_have_url(re.compile(f"/r/{other}$"))


async def test_my_games_follows_offers_and_endings_and_loads_older_games(visit, rival):
    page = await visit("games")
    async with client_of(page) as ada:
        room = await ada.create(clock={"days": 3})
        await rival.do("join", room=room)
        await ada.move(room, "1")
        await rival.state(room, ply=1)
        await rival.move(room, "1")
        await ada.state(room, ply=2)
        await ada.move(room, "3")
        for _ in range(52):
            await ada.do("abort", room=await ada.create("oware"))
    await page.reload()
    await expect(page.get_by_label("In progress")).to_contain_text(re.compile(r"They have \dd"))
    await rival.do("offer", room=room, kind="draw")
    await expect(page.get_by_label("Your turn")).to_contain_text("Draw offered")

    finished = page.get_by_label("Finished").get_by_role("link")
    await button(page, "Show more").click()
    await expect(finished).to_have_count(52)
    await rival.do("resign", room=room)
    await expect(finished.first).to_contain_text("You win!")
    await expect(finished).to_have_count(53)
    await expect(button(page, "Show more")).to_have_count(0)
    await expect(page).to_have_title("My games · Parlour")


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
