"""Staying the same player, whatever the browser keeps."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.browser.players import plate, sit_down
from tests.support.browser import (
    BLANK,
    PHONE,
    assert_accessible,
    button,
    client_of,
    confirm,
    create_room,
    download,
    take_seat,
    token_of,
)
from tests.support.members import members_command, unique
from tests.support.processes import Process, free_port, program

COOKIE = "**/api/cookie"
SECRET_HASH = "$2b$04$o3LRPEZdVgwc2RvwYeoQq.f1TCDyRWO1L2ezHNOxFVhFFnamRU/We"
WARNING = "a reload loses your seats"
BLOCK_STORAGE = """for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, {get() { throw new DOMException('', 'SecurityError') }})"""


def block_storage(page):
    return page.context.add_init_script(BLOCK_STORAGE)


async def cookie_holds(page, value, field="token"):
    read = "fetch('api/cookie', {method: 'POST', body: '{}'}).then(r => r.json())"
    for _ in range(200):
        if (await page.evaluate(read)).get(field) == value:
            return
        await page.wait_for_timeout(100)
    pytest.fail(f"The cookie never got the {field}.")


async def test_a_seat_and_name_survive_purged_storage_even_if_the_first_recall_fails(visit):
    _, bo, _ = await sit_down(visit)
    token = await token_of(bo)
    await cookie_holds(bo, "Bo", "name")
    assert await bo.evaluate("localStorage.clear(), document.cookie") == ""
    await bo.route(COOKIE, lambda route: route.fulfill(status=503), times=2)
    await bo.reload()
    await expect(plate(bo, 1)).to_contain_text("you")
    assert await token_of(bo) == token
    assert await bo.evaluate("localStorage['parlour.name']") == '"Bo"'


async def test_without_storage_a_seat_survives_and_the_cookie_follows_a_private_link(visit):
    ada = await visit(BLANK)
    link, token = await create_room(ada, "kalah"), await token_of(ada)
    bo = await visit(link, before=block_storage)
    await take_seat(bo, "Bo")
    await bo.reload()
    await expect(plate(bo, 1)).to_contain_text("you")
    await expect(bo.get_by_text(WARNING)).to_have_count(0)
    await button(bo, "Settings").click()
    await expect(bo.get_by_label("Your name")).to_have_value("Bo")
    await button(bo, "Close").click()

    await bo.goto(f"{link}#name=Ada&token={token}).")
    await button(bo, "Use this identity").click()
    await cookie_holds(bo, token)
    await bo.reload()
    await expect(plate(bo, 0)).to_contain_text("you")


async def test_a_stored_token_wins_over_no_cookie_and_over_another(visit):
    page = await visit()
    await cookie_holds(page, await token_of(page))
    await page.context.clear_cookies()
    for token in ("a" * 43, "b" * 43):
        await page.evaluate("localStorage.clear()")
        await page.evaluate(f"localStorage.setItem('parlour.token', '\"{token}\"')")
        await page.reload()
        await cookie_holds(page, token)
        assert await token_of(page) == token


async def test_a_cookie_that_was_refused_is_asked_for_again(visit):
    page = await visit()
    await cookie_holds(page, token := await token_of(page))
    await page.route(COOKIE, lambda route: route.fulfill(status=403))
    await page.context.clear_cookies()
    async with page.expect_response(COOKIE):
        await page.reload()
    await page.unroute(COOKIE)
    await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await cookie_holds(page, token)


async def test_a_browser_that_keeps_neither_is_warned_and_shown_the_private_link(visit):
    async def keep_nothing(page):
        await block_storage(page)
        await page.route(COOKIE, lambda route: route.fulfill(json={"token": None}))

    page = await visit(before=keep_nothing, size=PHONE)
    await expect(page.get_by_text(WARNING)).to_be_visible()
    await assert_accessible(page)
    await button(page, "Keep them").click()
    await expect(button(page, "Show my private link")).to_be_enabled()


@pytest.fixture
def proxy(server, tmp_path):
    """The server at /, /a/ and /a/b/, and at /locked/ behind the password of ada:secret."""
    port, to_server = free_port(), f"reverse_proxy 127.0.0.1:{server.port}\n"
    lock = f"basicauth {{\n ada {SECRET_HASH}\n }}\n"
    places = {"/a/b/": "", "/a/": "", "/locked/": lock, "/": ""}
    paths = "".join(f"handle_path {at}* {{\n {more}{to_server} }}\n" for at, more in places.items())
    site = f"{{\n admin off\n }}\n http://127.0.0.1:{port} {{\n bind 127.0.0.1\n {paths} }}"
    (tmp_path / "Caddyfile").write_text(site)
    env = {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    with Process([program("caddy"), "run", "--config", tmp_path / "Caddyfile"], port, env) as proxy:
        yield proxy


async def test_each_sub_path_and_port_has_its_own_player(visit, server, proxy):
    async def player_at(root):
        await page.goto(root)
        await button(page, "Settings").click()
        await button(page, "Show my private link").click()
        link = await page.get_by_role("textbox", name="Private link").input_value()
        await cookie_holds(page, token := link.rpartition("=")[2])
        return token

    page, roots = await visit(BLANK), [f"{server.url}/", f"{proxy.url}/a/", f"{proxy.url}/a/b/"]
    players = [await player_at(root) for root in roots]
    assert len(set(players)) == 3
    await block_storage(page)
    assert [await player_at(root) for root in roots] == players


@pytest.mark.deep
async def test_two_clubs_inherit_what_version_1_stored_and_sign_out_apart(visit, server, proxy):
    page = await visit(f"{proxy.url}/{BLANK}")
    async with client_of(page) as guest:
        room = await guest.create()
    await page.goto(f"{proxy.url}/a/b/r/{room}")
    await expect(plate(page, 0)).to_contain_text("you")
    await page.goto(f"{proxy.url}/a/r/{room}")
    await expect(plate(page, 0)).to_contain_text("you")

    await page.goto(f"{proxy.url}/a/sign-in#{await code_for_new_member(server)}")
    await button(page, "Sign in with this card").click()
    await confirm(page, "Sign in anyway")
    await page.get_by_role("heading", name="Choose a password").wait_for()
    await page.goto(f"{proxy.url}/a/account")
    await button(page, "Sign out").click()
    await confirm(page, "Sign out")
    await page.get_by_text("You have been signed out.").wait_for()
    await page.goto(f"{proxy.url}/a/b/r/{room}")
    await expect(plate(page, 0)).to_contain_text("you")


async def code_for_new_member(server):
    return (await asyncio.to_thread(members_command, server, "add", unique("cy")))["code"]


@pytest.mark.deep
async def test_a_member_works_behind_a_proxys_password_and_without_cookies(visit, server, proxy):
    login = {"username": "ada", "password": "secret"}
    for root in (f"{proxy.url}/locked", server.url):
        link = f"{root}/sign-in#{await code_for_new_member(server)}"
        page = await visit(link, http_credentials=login)
        await button(page, "Sign in with this card").click()
        await page.get_by_role("heading", name="Choose a password").wait_for()
        await page.goto(f"{root}/account")
        if root == server.url:
            await cookie_holds(page, await token_of(page))
            await page.context.clear_cookies()
        assert b'"username":"cy-' in await download(page, "Download my data")
