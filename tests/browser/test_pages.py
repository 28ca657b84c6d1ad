import asyncio
import gzip
import json
import re

import httpx
import pytest
from playwright.async_api import expect

from tests.browser.players import pit, plate, sow
from tests.support.browser import (
    BLANK,
    LANGUAGES,
    LAPTOP,
    PHONE,
    assert_accessible,
    at_ply,
    button,
    choose,
    client_of,
    confirm,
    create_room,
    fetch_room,
    headline,
    take_seat,
)
from tests.support.shared import ROOT

HEAVIEST = "ar"
LIGHTER = [language for language in ("en", *LANGUAGES) if language != HEAVIEST]


@pytest.mark.parametrize(
    ("size", "dark"),
    [(PHONE, False), pytest.param(LAPTOP, True, marks=pytest.mark.deep)],
    ids=["phone", "dark"],
)
async def test_every_page_is_accessible(visit, size, dark):
    page = await visit(size=size, dark=dark)
    await page.get_by_role("link", name="Play Kalah", exact=True).click(trial=True)
    await assert_accessible(page)
    await page.get_by_role("link", name="Play Kalah", exact=True).click()
    await choose(page, "Real time")
    await choose(page.get_by_role("group", name="Minutes + increment"), "Custom")
    await page.get_by_label("List in the lobby").check()
    await assert_accessible(page)
    await button(page, "Create room").click()
    await expect(page.get_by_role("img", name="Invite link as a QR code")).to_be_visible()
    await assert_accessible(page)

    guest = await visit(page.url, size=size, dark=dark)
    await button(guest, "Take the seat").wait_for()
    await assert_accessible(guest)
    await take_seat(guest, "W" * 40)
    await sow(page, 1, 1)
    await guest.get_by_role("textbox", name="Message").fill("w" * 300)
    await button(guest, "Send").click()
    await button(guest, "Pause").click()
    await button(page, "Accept").wait_for()
    await assert_accessible(page)

    for opener, last in [("Share and save", "Record (JSON)"), ("Settings", "Show my private link")]:
        await button(page, opener).click()
        await button(page, last).wait_for()
        await assert_accessible(page)
        await page.keyboard.press("Escape")
        await expect(button(page, opener)).to_be_focused()
    for link, last in [("Lobby", "Open seats"), ("My games", "Your turn")]:
        await page.get_by_role("link", name=link).click()
        await page.get_by_role("heading", name=last).wait_for()
        await assert_accessible(page)
    await page.get_by_role("main").get_by_role("link", name="Open a saved game").click()
    await button(page, "Choose files").wait_for()
    await assert_accessible(page)
    await page.locator(".brand").click()
    await page.get_by_role("link", name="Analysis board").click()
    await button(page, "Open").wait_for()
    await assert_accessible(page)
    await page.get_by_role("link", name="Kalah", exact=True).click()
    await page.get_by_label("Best line").get_by_role("button").first.wait_for()
    await assert_accessible(page)


@pytest.mark.parametrize(
    "language",
    [HEAVIEST, *(pytest.param(one, marks=pytest.mark.deep) for one in LIGHTER)],
)
async def test_the_home_page_and_a_kalah_room_each_load_in_80_kb(visit, rival, language):
    async def weigh(address, last_to_appear):
        responses = []

        async def listen(page):
            page.on("response", lambda response: responses.append(response))

        page = await visit(address, before=listen, locale=language)
        await page.locator(last_to_appear).first.wait_for()
        await page.wait_for_load_state("networkidle")
        bodies = await asyncio.gather(*(response.body() for response in responses))
        assert len(bodies) > 5
        urls = " ".join(response.url for response in responses)
        assert set(re.findall(r"\.([\w-]+)\.json", urls)) == {language} - {"en"}
        return page, sum(len(gzip.compress(body)) for body in bodies)

    host, home = await weigh("", ".game-tile")
    link = await create_room(host, "kalah")
    _, room = await weigh(link, ".table-overlay form")
    await rival.do("join", room=link.rpartition("/")[2])
    _, in_play = await weigh(link, ".table-board:not([inert]) button")
    print(f"{language}: home {home} bytes, invitation {room} bytes, in play {in_play} bytes")
    assert max(home, room, in_play) <= 80_000


async def test_the_page_comes_with_the_licences_of_its_libraries(server):
    async with httpx.AsyncClient(trust_env=False, timeout=60) as client:
        notices = (await client.get(f"{server.url}/licences.txt")).raise_for_status().text
    package = json.loads((ROOT / "client_js" / "package.json").read_text())
    for library, version in package["dependencies"].items():
        assert f"{library} - {version}" in notices
    assert "Permission is hereby granted" in notices


async def test_someone_alone_plays_the_computer_after_two_clicks(visit):
    page = await visit()
    await page.get_by_role("link", name="Play the computer at Kalah").click()
    await button(page, "Start game").click()
    await sow(page, 1, 1)
    await expect(page.get_by_label("Moves")).to_contain_text("Computer 2")
    await expect(headline(page)).to_have_text("Your turn")


async def test_the_host_fills_a_free_seat_with_the_computer(visit):
    page = await visit(BLANK)
    link = await create_room(page, "kalah")
    await button(page, "Add a computer player").click()
    await choose(page, "4")
    await button(page, "Seat the computer").click()
    await expect(headline(page)).to_have_text("Your turn")
    assert (await fetch_room(link))["seats"][1]["bot"] == 4


async def test_a_link_and_the_form_choose_options_seat_and_clock(visit):
    page = await visit("new/kalah?stones=99&capture=never&utm_source=mail")
    await page.get_by_label("Your name").fill("  Ada\u202e <b>L</b> ")
    await choose(page, "Opponent")
    await choose(page, "Days")
    await expect(page.get_by_text("from 1 to 24")).to_be_visible()
    await page.get_by_role("spinbutton", name="Stones in each pit").fill("3")
    await button(page, "Create room").click()
    await expect(plate(page, 1)).to_contain_text("Ada <b>L</b>")
    await expect(plate(page, 1).get_by_role("timer")).to_have_text("3d 0h")
    options = (await fetch_room(page.url, "/record"))["options"]
    assert options == {"pits": 6, "stones": 3, "capture": "never", "tie": "draw"}


async def test_two_share_a_screen_and_start_over(visit):
    page = await visit("new/kalah")
    await choose(page, "This screen")
    await page.get_by_label("Player 1").fill("Ada")
    await button(page, "Start game").click()
    await expect(headline(page)).to_have_text("Ada to move")
    await pit(page, 1).focus()
    await page.keyboard.press("Enter")
    await expect(headline(page)).to_have_text("Player 2 to move")
    await expect(page.get_by_label("Announcements")).to_contain_text(
        re.compile("Ada.*Player 2 to move")
    )
    await sow(page, 1, 2)
    await button(page, "Take back").click()
    await at_ply(page, 1)
    await button(page, "Start over").click()
    await confirm(page, "Start over")
    await at_ply(page, 0)
    await sow(page, 6, 1)
    await expect(page.get_by_label("Moves").get_by_role("button")).to_contain_text(["Pit 6"])


async def test_a_wrong_link_and_damaged_storage_leave_a_working_page(visit):
    page = await visit("r/nosuchroom")
    await expect(page.get_by_role("heading", name="This room isn’t available")).to_be_visible()
    damage = {"token": json.dumps("short"), "name": json.dumps("\0"), "muted": "{", "level": "[]"}
    await page.evaluate(
        "all => Object.entries(all).forEach(([k, v]) => localStorage.setItem('parlour.' + k, v))",
        damage,
    )
    await page.goto(page.url.replace("r/nosuchroom", "new/kalah#computer"))
    await button(page, "Start game").click()
    await expect(headline(page)).to_have_text("Your turn")


async def play_first_legal_move(page, link):
    async with client_of(page) as client:
        await client.do("join", room=(room := link.rpartition("/")[2]))
        await client.move(room)


async def test_a_shared_screen_is_covered_while_a_game_with_secrets_changes_hands(visit):
    page = await visit(BLANK)
    link = await create_room(page, "lorenzo", local=True, names=["Ada", "Bo"])
    board = page.locator(".table-board")
    await expect(board).to_be_empty()
    (opener,) = (await fetch_room(link))["to_move"]  # The order of turns is drawn by lot.
    first, second = ("Bo", "Ada") if opener else ("Ada", "Bo")
    await button(page, f"I am {first}").click()
    await expect(board).not_to_be_empty()

    await play_first_legal_move(page, link)
    await expect(page.get_by_role("heading", name=f"Pass the screen to {second}")).to_be_visible()
    await expect(board).to_be_empty()
    await assert_accessible(page)
    await button(page, "We play openly: stop asking").click()
    await play_first_legal_move(page, link)
    await at_ply(page, 2)
    await expect(board).not_to_be_empty()
