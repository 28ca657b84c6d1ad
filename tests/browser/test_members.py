"""Members on the page: signing in and out, and challenges."""

import asyncio
import json

from playwright.async_api import expect

from tests.browser.players import plate
from tests.browser.test_identity import cookie_holds
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    button,
    client_of,
    confirm,
    create_room,
    download,
    headline,
    token_of,
)
from tests.support.members import PASSWORD, members_command, organiser_of, unique
from tests.support.processes import Parlour
from tests.support.wire import open_socket


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


async def send_form(page, action, username, password=PASSWORD):
    await page.get_by_label("Username").fill(username)
    await page.get_by_label("Password").fill(password)
    await button(page, action).click()


async def test_a_guest_registers_signs_in_elsewhere_and_signs_out_leaving_nothing(visit):
    ada, username = await visit(BLANK), unique("ada")
    room = await create_room(ada, "kalah")
    await link(ada, "Sign in").click()
    await link(ada, "New here? Register").click()
    await send_form(ada, "Register", username)
    await expect(plate(ada, 0).get_by_role("link", name=f"Member {username}")).to_be_visible()

    shared = await visit(BLANK)
    async with client_of(shared) as guest:
        await guest.create("kalah")
    await shared.goto(room.replace("/r/", "/sign-in?next=r/"))
    await send_form(shared, "Sign in", username)
    await confirm(shared, "Sign in anyway")
    await expect(plate(shared, 0)).to_contain_text("you")
    token = await token_of(shared)
    other_tab = await shared.context.new_page()
    await other_tab.goto(room.partition("/r/")[0] + "/sign-in?next=r/../register")
    await expect(link(other_tab, "Continue")).to_have_attribute("href", "./")
    await other_tab.goto(room.partition("/r/")[0] + "/account")
    await expect(other_tab.get_by_role("listitem")).to_have_count(2)
    await assert_accessible(other_tab)

    await shared.evaluate("localStorage['parlour.mahjong-times'] = '{\"ada\": []}'")
    await link(shared, "Lobby").click()
    await shared.get_by_role("button", name="30+20 Long").click()
    await expect(shared.get_by_role("button", name="Your search")).to_be_visible()
    await link(shared, "My games").click()
    await button(shared, "Settings").click()
    await expect(link(shared, "My account")).to_be_visible()
    await expect(button(shared, "Show my private link")).to_have_count(0)
    await button(shared, "Sign out").click()
    for page in (shared, other_tab):
        await expect(page.locator(".door-note")).to_have_text("You have been signed out.")
    kept = await shared.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert token not in kept
    assert "mahjong-times" not in kept
    assert "parlour.seek" not in kept
    await expect(button(shared, "Stop looking")).to_have_count(0)
    await cookie_holds(shared, await token_of(shared))
    await shared.go_back()
    await expect(shared.get_by_role("heading", level=1)).to_have_text("Pull up a chair.")
    await expect(plate(ada, 0)).to_contain_text("you")


async def test_a_challenge_is_declined_and_another_is_accepted_on_the_next_visit(visit):
    bo, username = await visit(BLANK, size=PHONE), unique("bo")
    async with client_of(bo, "Bo") as client:
        await client.do("register", username=username, password=PASSWORD)
    ada = await visit(f"m/{username}")
    await button(ada, "Challenge Bo").click()
    await link(ada, "Kalah").click()
    await button(ada, "Send challenge").click()
    await expect(headline(ada)).to_have_text("Waiting for Bo to accept")

    await bo.goto(bo.url.replace(BLANK, "games"))
    await bo.locator(".call", has_text="You are challenged").get_by_role("link").click()
    await button(bo, "Decline").click()
    await expect(headline(ada)).to_have_text("Challenge declined")

    await ada.go_back()
    await button(ada, "Send challenge").click()
    await bo.locator(".call", has_text="You are challenged").get_by_role("link").click()
    await button(bo, "Accept").click()
    await expect(headline(ada)).to_have_text("Your turn")
    await expect(ada.locator(".plate .member-mark")).to_have_count(1)
    await expect(plate(ada, 1)).to_contain_text(f"@{username}")


async def test_a_closed_site_lets_a_card_in_and_goes_on_to_the_address(visit, tmp_path):
    with Parlour("--data", tmp_path, "--access", "members") as server:
        card = await asyncio.to_thread(members_command, server, "add", "ada")
        page = await visit(f"{server.url}/m/ada")
        await link(page, "I have a card with a code").click()
        await page.get_by_label("Code").fill(card["code"].upper())
        await button(page, "Sign in").click()
        await page.get_by_label("New password").fill(PASSWORD)
        await button(page, "Save password").click()
        await expect(page.get_by_role("heading", level=1)).to_have_text("ada")
        await link(page.get_by_role("main"), "My account").click()
        assert b'"username":"ada"' in await download(page, "Download my data")

        async with client_of(page) as elsewhere:
            await elsewhere.do("sign_out", everywhere=True)
        await expect(page.locator(".door-note")).to_have_text("You have been signed out.")


async def test_a_card_gets_past_an_ended_token_and_its_member_is_told_of_a_ban(visit, server):
    card = await asyncio.to_thread(members_command, server, "add", unique("cy"))
    page = await visit(BLANK)
    async with client_of(page) as last_pupil:
        await last_pupil.do("register", username=unique("ada"), password=PASSWORD)
        await last_pupil.do("sign_out")
    await page.goto(f"{server.url}/sign-in#{card['code']}")
    await expect(page.get_by_text("You have been signed out.")).to_be_visible()
    await expect(page).to_have_url(f"{server.url}/sign-in")
    await button(page, "Sign in with this card").click()
    await link(page, "Not now").click()
    await page.locator(".game-tile").first.wait_for()

    clients = []

    async def connect(server, token=None):
        clients.append(await open_socket(server))
        return await clients[-1].hello("Olga", token)

    organiser = await organiser_of(connect, server)
    await organiser.do("ban", player=card["player"])
    await asyncio.gather(*(client.close() for client in clients))
    await expect(page.get_by_role("heading", level=1)).to_have_text("You are banned from this site")
    await button(page, "Sign out").click()
    await expect(page.get_by_label("Username")).to_be_visible()


async def test_a_player_can_be_reported_where_chat_is_forbidden(visit, rival):
    def forbid_chat(socket):
        def relay(text):
            frame = json.loads(text)
            socket.send(json.dumps(frame | {"forbidden": ["chat"]}) if "view" in frame else text)

        socket.connect_to_server().on_message(relay)

    ada = await visit(BLANK, before=lambda page: page.route_web_socket("**/ws", forbid_chat))
    await rival.do("join", room=(await create_room(ada, "kalah")).rpartition("/")[2])
    await button(ada, "Report a player").click()
    await expect(button(ada, "Mute Bo")).to_have_count(0)
    await button(ada, "Report Bo").click()
    await button(ada, "Send the report").click()
    await expect(ada.get_by_role("dialog")).to_have_count(0)
    await expect(ada.get_by_label("Messages")).to_have_count(0)
